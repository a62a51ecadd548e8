"""Action selection: epsilon-greedy (greedy is epsilon 0) and softmax."""

import math

from game.learn.memory import Flat, Mind, Run


def pick(run: Run, values: Flat, first: int, best: float, die: float) -> int:
    """An action, by the values that begin at `first`. One die in [0, 1) decides all."""
    if run.softmax:
        return _pick_softly(run, values, first, best, die)
    epsilon, n_actions = run.exploration, run.n_actions
    if die < epsilon:
        run.explored = True
        action = int(die / epsilon * n_actions)
        return action if action < n_actions else 0
    run.explored = False
    # How many of the best there are, up to and including each action.
    up = 1 if values[first] == best else 0
    right = up + 1 if values[first + 1] == best else up
    down = right + 1 if values[first + 2] == best else right
    left = down + 1 if values[first + 3] == best else down
    ties = left + 1 if n_actions == 5 and values[first + 4] == best else left
    # Always taking the first of equals would walk into a wall for ever.
    skip = int((die - epsilon) / (1.0 - epsilon) * ties) % ties if ties > 1 else 0
    if skip < right:
        return 0 if skip < up else 1
    return 2 if skip < down else 3 if skip < left or n_actions == 4 else 4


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
