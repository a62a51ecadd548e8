"""Scouting episodes, which head for the moves that have been tried least, wherever they are.

Random moves almost never find a prize that is thirty moves away. A scout has a table of its own,
learned like Q but from counts and not from rewards, so the values that are shown stay untouched.
"""

from game.learn.choosing import pick
from game.learn.memory import Mind, Run
from game.learn.updating import highest

FIRST_SHARE = 0.5  # Of all steps.

_HALF_LIFE = 120  # Of that share, in steps for each (state, action).
_REACH = 0.99
# On a large slippery table, samples are too scarce to spend far from the best route.
_SLIP_COST = 20  # In steps of scouting, for each whole thousand (state, action) pairs.


def scout(mind: Mind, run: Run, row: int, die: float) -> int:
    first, epsilon = row * run.n_actions, run.exploration
    best = highest(mind.novelty, first, run.n_actions)
    action = pick(run, mind.novelty, first, best, epsilon + die * (1.0 - epsilon))
    run.explored = True
    return action


def learn_novelty(mind: Mind, run: Run, row: int, action: int, next_row: int) -> None:
    """A move costs more the more often it has been tried, so an untried one, at 0, is the best."""
    n_actions = run.n_actions
    ahead = -1.0 / (1.0 - _REACH)  # Nothing is new once the episode has ended.
    if next_row != run.end_row:
        ahead = highest(mind.novelty, next_row * n_actions, n_actions)
    pair = row * n_actions + action
    mind.novelty[pair] = 1.0 / (mind.tries[pair] + 1) - 1.0 + _REACH * ahead
    run.scouting_credit -= 1.0
    # A model pools what it sees of slips, and so loses nothing by them.
    if run.heading != action and not len(mind.headings_seen):
        run.scouting_credit -= run.end_row * n_actions // 1_000 * _SLIP_COST


def plan_scouting(run: Run) -> None:
    """Between episodes. Every step earns a falling share of a step of scouting."""
    earned = run.scouting_share * run.moves
    run.scouting_credit += earned
    run.scouting_share /= 1.0 + earned / (FIRST_SHARE * _HALF_LIFE * run.end_row * run.n_actions)
    run.scouting = run.scouting_credit > 0.0
