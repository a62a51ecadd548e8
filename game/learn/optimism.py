"""What an agent assumes of the actions that it has never tried."""

import numpy as np

from game.learn.memory import Mind, Run

_ROWS_AT_A_TIME = 4_096


def raise_hope(run: Run) -> None:
    """By default they are taken to be as good as the best reward that it has met."""
    if run.optimism and run.optimism * run.best_reward > run.hope:
        set_hope(run, run.optimism * run.best_reward)


def set_hope(run: Run, hope: float) -> None:
    run.hope, run.rows_to_refresh = float(hope), run.end_row


def refresh_untried(mind: Mind, run: Run) -> None:
    """Writes the new hope into some of the rows, so that a large table never holds up a frame."""
    stop = run.rows_to_refresh
    start = run.rows_to_refresh = max(stop - _ROWS_AT_A_TIME, 0)
    if not len(mind.q):
        mind.value[start:stop][mind.updates[start:stop] == 0] = run.hope
        return
    first, last = start * run.n_actions, stop * run.n_actions
    untried, q = mind.updates[first:last] == 0, mind.q[first:last]
    q[untried] = run.hope
    by_action = [q[action :: run.n_actions] for action in range(run.n_actions)]
    mind.value[start:stop] = np.max(by_action, axis=0)
    if len(mind.twins):
        mind.twins[2 * first : 2 * last][untried.repeat(2)] = run.hope
