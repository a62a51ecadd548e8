"""The one update that every rule makes: move an estimate part of the way to a target."""

from game.learn.memory import Flat, Mind, Run
from game.learn.reports import Kind, note_update

# Plain integers: looking up an enum member costs as much as the update itself.
MOVE, TWIN_A, _, TRACE, WALK_BACK, PLANNING, BACKUP = map(int, Kind)


def step_size(run: Run, updates: Flat, last_error: Flat, entry: int, error: float) -> float:
    """Kesten's rule: by default alpha starts at 1, and falls each time the error changes sign.

    Errors of one sign mean that the entry is still on its way; reversals mean that it is luck.
    """
    count, sign = updates[entry], 1 if error > 0.0 else -1
    if error != 0.0 or count == 0:
        # A sum and not a branch, which the processor would guess wrong half of the time.
        count = updates[entry] = count + (1 if sign != last_error[entry] else 0)
        last_error[entry] = sign
    alpha: float = run.patience / (run.patience + (count - 1)) if run.alpha < 0.0 else run.alpha
    return alpha


def towards(
    run: Run,
    kind: int,
    row: int,
    action: int,
    next_row: int,
    old: float,
    reward: float,
    ahead: float,
    alpha: float,
) -> float:
    target = reward + run.discount * ahead
    new = old + alpha * (target - old)
    if run.reporting:
        note_update(
            kind, row, action, next_row, old, reward, run.discount, ahead, target, target - old,
            alpha, new,
        )  # fmt: skip
    return new


def update_q(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, ahead: float
) -> None:
    """Q(s, a) += alpha * (reward + discount * ahead - Q(s, a))"""
    pair = row * run.n_actions + action
    old, target = mind.q[pair], reward + run.discount * ahead
    error = target - old
    alpha = step_size(run, mind.updates, mind.last_error, pair, error)
    new = old + alpha * error  # As `towards`, but here the call would cost a tenth of the step.
    if run.reporting:
        note_update(
            MOVE, row, action, next_row, old, reward, run.discount, ahead, target, error, alpha, new
        )
    if new != old:
        set_q(mind, run, row, pair, new)


def set_q(mind: Mind, run: Run, row: int, pair: int, new: float) -> None:
    """Keeps `mind.value` at the best of the row."""
    mind.q[pair] = new
    mind.value[row] = highest(mind.q, row * run.n_actions, run.n_actions)


def highest(values: Flat, first: int, count: int) -> float:
    """Of four or five. Written out, because a loop would cost a tenth of the whole step."""
    up, right, down, left = values[first], values[first + 1], values[first + 2], values[first + 3]
    one, other = up if up > right else right, down if down > left else left
    best: float = one if one > other else other
    return best if count == 4 or best > values[first + 4] else values[first + 4]
