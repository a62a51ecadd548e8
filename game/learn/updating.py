"""The one update that every rule makes: move an estimate part of the way to a target."""

from game.learn.memory import NONE, Flat, Mind, Run
from game.learn.reports import Kind, note_update

# Plain integers: looking up an enum member costs as much as the update itself.
MOVE, TWIN_A, _, TRACE, WALK_BACK, PLANNING, BACKUP = map(int, Kind)


def step_size(mind: Mind, run: Run, entry: int, error: float) -> float:
    """Kesten's rule: by default alpha starts at 1, and falls each time the error changes sign.

    Errors of one sign mean that the entry is still on its way; reversals mean that it is luck.
    """
    last = mind.last_error[entry]
    if error * last < 0 or mind.updates[entry] == 0:
        mind.updates[entry] += 1
    if error:
        mind.last_error[entry] = 1 if error > 0 else -1
    if run.alpha != NONE:
        return run.alpha
    falling: float = run.patience / (run.patience + mind.updates[entry] - 1)
    return falling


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
    old = mind.q[pair]
    alpha = step_size(mind, run, pair, reward + run.discount * ahead - old)
    new = towards(run, MOVE, row, action, next_row, old, reward, ahead, alpha)
    set_q(mind, run, row, pair, new)


def set_q(mind: Mind, run: Run, row: int, pair: int, new: float) -> None:
    """Keeps `mind.value` at the best of the row."""
    q, best = mind.q, mind.value[row]
    old = q[pair]
    q[pair] = new
    if new >= best:
        mind.value[row] = new
    elif old == best:
        mind.value[row] = highest(q, row * run.n_actions, run.n_actions)


def highest(values: Flat, first: int, count: int) -> float:
    best: float = values[first]
    for index in range(first + 1, first + count):
        if values[index] > best:
            best = values[index]
    return best
