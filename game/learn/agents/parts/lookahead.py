"""Reading the rules: what an action is worth, given the values of the states that it may reach."""

from typing import Any

import numpy as np

from game.learn.agents.traits import Numbers
from game.world.table import HEADINGS, Floats, Ints, Table


class Lookahead:
    constant = ("successor", "reward", "slip", "seen_as")

    def __init__(self, table: Table, seen_as: Ints) -> None:
        self.n_actions = table.n_actions
        self.successor, self.reward = table.successor.ravel(), table.reward.ravel()
        self.slip, self.seen_as = table.slip, seen_as

    def outcome(self, state: Any, action: int, values: Numbers) -> tuple[Any, Any]:
        """The mean reward and the mean next value, for one state or an array of them."""
        straight, left, right = HEADINGS[action]
        first, slip = state * self.n_actions, self.slip[state]
        straight, left, right = first + straight, first + left, first + right
        reward, successor, seen_as = self.reward, self.successor, self.seen_as
        aside = values[seen_as[successor[left]]] + values[seen_as[successor[right]]]
        return (
            (1 - slip) * reward[straight] + slip / 2 * (reward[left] + reward[right]),
            (1 - slip) * values[seen_as[successor[straight]]] + slip / 2 * aside,
        )

    def outcomes(self, states: Any, values: Numbers) -> tuple[Floats, Floats]:
        """As `outcome`, for every action. Both are by (action, state)."""
        rewards, aheads = np.stack(
            [self.outcome(states, action, values) for action in range(self.n_actions)], axis=1
        )
        return rewards, aheads
