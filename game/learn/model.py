"""The model that Dyna-Q and prioritised sweeping learn from their own moves.

Like a player, the agent notices which way it really went. Counting those headings for each square
and action teaches it the slips, and it remembers what came of each heading in each state.
"""

import numpy as np

from game.learn.memory import NONE, Flat, Mind, Run
from game.learn.updating import PLANNING, set_q, towards


def model_arrays(run: Run) -> dict[str, Flat]:
    moves = run.end_row * run.n_actions
    return {
        "headings_seen": np.zeros(run.n_cells * run.n_actions**2),
        "outcomes_seen": np.zeros(moves),
        "outcome_row": np.zeros(moves, np.int32),
        "outcome_reward": np.zeros(moves),
    }


def record(mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int) -> bool:
    """Says whether it has never gone this way from this state before."""
    n_actions = run.n_actions
    mind.headings_seen[(mind.cell[row] * n_actions + action) * n_actions + run.heading] += 1
    move = row * n_actions + run.heading
    seen: float = mind.outcomes_seen[move] + 1
    mind.outcomes_seen[move], mind.outcome_row[move] = seen, next_row
    # Rewards vary only for an agent that sees its position alone.
    mind.outcome_reward[move] += (reward - mind.outcome_reward[move]) / seen
    return seen == 1


def replan(mind: Mind, run: Run, row: int, action: int) -> None:
    """Q(s, a) = the model's mean of reward + discount * max Q(s')."""
    n_actions, headings_seen = run.n_actions, mind.headings_seen
    counts, first = (mind.cell[row] * n_actions + action) * n_actions, row * n_actions
    known = unknown = reward = ahead = 0.0
    for heading in range(n_actions):
        count = headings_seen[counts + heading]
        if not count:
            continue
        if mind.outcomes_seen[first + heading]:
            known += count
            reward += count * mind.outcome_reward[first + heading]
            ahead += count * mind.value[mind.outcome_row[first + heading]]
        else:
            unknown += count
    if known:
        # A slip whose result it has not seen here is hoped to be good.
        reward, ahead = (reward + unknown * run.hope) / (known + unknown), ahead / (known + unknown)
        pair = first + action
        new = towards(run, PLANNING, row, action, NONE, mind.q[pair], reward, ahead, 1.0)
        set_q(mind, run, row, pair, new)
