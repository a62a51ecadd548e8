"""Action selection: epsilon-greedy (greedy is epsilon 0) and softmax."""

import math

from game.learn.memory import Flat, Mind, Run, World


def choose_by_q(world: World, mind: Mind, run: Run, state: int, die: float) -> int:
    row = world.row_of[state]
    return pick(run, mind.q, row * run.n_actions, mind.value[row], die)


def pick(run: Run, values: Flat, first: int, best: float, die: float) -> int:
    """An action, by the values that begin at `first`. One die in [0, 1) decides all."""
    if run.softmax:
        return _pick_softly(run, values, first, best, die)
    epsilon, n_actions = run.exploration, run.n_actions
    run.explored = die < epsilon
    if die < epsilon:
        return int(die / epsilon * n_actions) % n_actions
    ties = chosen = 0
    for action in range(n_actions):
        if values[first + action] == best:
            ties += 1
            chosen = action
    if ties > 1:
        # Always taking the first of equals would walk into a wall for ever.
        skip = int((die - epsilon) / (1 - epsilon) * ties)
        for action in range(n_actions):
            if values[first + action] == best:
                if skip == 0:
                    return action
                skip -= 1
    return chosen


def expected_q(mind: Mind, run: Run, row: int) -> float:
    """The mean of a row's Q, weighted by the chance that `pick` gives each action."""
    best: float = mind.value[row]
    shortfall = weights = 0.0
    for pair in range(row * run.n_actions, (row + 1) * run.n_actions):
        weight = _weight(run, mind.q[pair] - best) if run.softmax else 1.0
        shortfall += weight * (best - mind.q[pair])
        weights += weight
    return best - shortfall / weights * (1.0 if run.softmax else run.exploration)


def _pick_softly(run: Run, values: Flat, first: int, best: float, die: float) -> int:
    weights = 0.0
    for action in range(run.n_actions):
        weights += _weight(run, values[first + action] - best)
    left = die * weights
    for action in range(run.n_actions):
        left -= _weight(run, values[first + action] - best)
        if left < 0:
            break
    run.explored = values[first + action] < best
    return action


def _weight(run: Run, gap: float) -> float:
    # A decaying temperature reaches 0 in the end.
    return math.exp(gap / max(run.exploration, 1e-200))
