"""What running out of warmth costs perfect play, which the solver's values leave out."""

import numpy as np

from game.learn.solver import Solution
from game.play.race.scoring import Scoring
from game.world.jobs import stop_if_cancelled
from game.world.table import HEADINGS, Floats, outcome_chances

_NEGLIGIBLE = 1e-12


def mean_freezing_cost(scoring: Scoring, solution: Solution, warmth: int) -> float:
    """Follows the best moves for one go. A go that does not get out is followed by another."""
    table, values = scoring.table, solution.values
    states, got_out = table.starts, 0.0
    chances: Floats = np.ones(1)
    for _ in range(warmth):
        stop_if_cancelled()
        headings = np.array(HEADINGS)[solution.action_values[states].argmax(axis=1)]
        moves = states[:, None], headings
        onward = chances[:, None] * outcome_chances(table.slip[states]).T
        onward[scoring.restarts[moves]] = 0
        reached = table.successor[moves]
        got_out += onward[reached == table.end].sum()
        going = (reached != table.end) & (onward > _NEGLIGIBLE)
        if not going.any():
            return 0.0
        states, index = np.unique(reached[going], return_inverse=True)
        chances = np.asarray(np.bincount(index, onward[going]), float)
    lost = scoring.held[states] + values[states] - solution.start_value
    return float(chances @ lost / got_out)
