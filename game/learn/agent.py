"""What the rest of the game knows about an agent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.learn.episodes import Loop
from game.learn.memory import Flat, Mind, Run
from game.world.table import Table

LEARNER_OPTIONS = frozenset(
    {"alpha", "epsilon", "decay", "discount", "initial_value"}
    | {"selection", "temperature", "position_only"}
)
PLANNER_OPTIONS = frozenset({"discount", "initial_value"})

_LONGEST_TRAIL = 65_536
_FOR_SLIPS = 4


@dataclass(frozen=True)
class Agent:
    name: str
    title: str
    summary: str
    rule: str
    loop: Loop
    keeps: Literal["V", "Q", "nothing"] = "Q"
    reads_rules: bool = False
    planner: bool = False  # It never walks the level: a step is a backup, an episode a sweep.
    vectorised: bool = False  # Its loop is numpy already, and gains nothing from numba.
    options: frozenset[str] = LEARNER_OPTIONS  # The fields of `Settings` that it uses.
    # Its own arrays, and the work that brings them into line with knowledge from elsewhere.
    arrays: Callable[[Run], dict[str, Flat]] = lambda run: {}
    restore: Callable[[Mind, Run], None] = lambda mind, run: None

    # Defaults, which docs/agents.md explains.
    epsilon: float = 0.5  # At first.
    least_epsilon: float = 0.1
    half_life: float = 300.0  # Of epsilon, in steps for each (state, action).
    patience: float = 4.0  # The reversals of an entry's error that halve its step size.
    optimism: float = 1.0  # An untried action's value, in best rewards met so far.
    scouts: bool = False  # Only a rule that learns off its own policy can.
    planning_steps: int = 0
    steps_a_pair: int = 400
    least_steps: int = 200_000
    most_steps: int = 20_000_000

    def default_steps(self, table: Table) -> int:
        """How long to train when nobody says: longer for a larger table, and for luck."""
        steps = max(self.steps_a_pair * table.n_states * table.n_actions, self.least_steps)
        return min(steps * (_FOR_SLIPS if table.slip.any() else 1), self.most_steps)


def trail_arrays(run: Run) -> dict[str, Flat]:
    length = min(run.step_limit, _LONGEST_TRAIL)
    return {"trail_pair": np.zeros(length, np.int32), "trail_number": np.zeros(length)}
