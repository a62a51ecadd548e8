"""Scouting episodes, which head for the moves that have been tried least, wherever they are.

Random moves almost never find a prize that is thirty moves away. A scout has a table of its own,
learned like Q but from counts and not from rewards, so the agent's values stay untouched.
"""

import numpy as np

from game.learn.agents.parts.exploration import best_action
from game.learn.agents.task import Task
from game.learn.agents.traits import Traits

FIRST_SHARE = 0.5  # Of all steps.

_HALF_LIFE = 120  # Of that share, in steps for each (state, action).
_DISCOUNT = 0.99
# On a large slippery table, samples are too scarce to spend far from the best route.
_SLIP_COST = 20  # In steps of scouting, for each whole thousand (state, action) pairs.


class Scout:
    def __init__(self, task: Task, traits: Traits, seed: int) -> None:
        self.rng = np.random.default_rng([seed, 1])
        self.novelty = np.zeros((task.n_states if traits.scouts else 0, task.n_actions))
        self.terminal = len(self.novelty) - 1
        self.pairs = self.terminal * task.n_actions
        # A model pools what it sees of slips, and so loses nothing by them.
        self.slip_cost = 0 if traits.planning_steps else self.pairs // 1_000 * _SLIP_COST
        self.restart(FIRST_SHARE * ("scouting" in task.aids))

    def restart(self, share: float) -> None:
        self.share = share
        self.steps_owed = 0.0
        self.active = False  # Whether this episode is a scouting one.

    def act(self, state: int) -> int:
        return best_action(self.novelty[state], self.rng)

    def learn(self, state: int, action: int, next_state: int, tries: int, slipped: bool) -> None:
        """A move costs more the more often it has been tried, so an untried one, at 0, is best."""
        ahead = -1.0 / (1.0 - _DISCOUNT)  # Nothing is new once the episode has ended.
        if next_state != self.terminal:
            ahead = max(self.novelty[next_state])
        self.novelty[state][action] = 1.0 / (tries + 1) - 1.0 + _DISCOUNT * ahead
        self.steps_owed -= 1 + slipped * self.slip_cost

    def end_episode(self, moves: int) -> None:
        """Every step earns a falling share of a step of scouting."""
        earned = self.share * moves
        self.steps_owed += earned
        self.share /= 1.0 + earned / (FIRST_SHARE * _HALF_LIFE * self.pairs)
        self.active = self.steps_owed > 0.0
