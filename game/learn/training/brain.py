"""What an agent has learned, read by table state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.learn.agents.parts.exploration import COLDEST
from game.learn.agents.parts.lookahead import Lookahead
from game.learn.agents.registry import traits_of
from game.learn.agents.traits import Traits
from game.learn.exact.evaluation import policy_value
from game.learn.settings import Settings
from game.learn.solver import best_of
from game.world.table import Bools, Floats, Ints, Table
from game.world.world import World

# One state, several, or None for all of a table. Answers have the same leading shape.
States = int | Sequence[int] | Ints | None

# All that is needed to read a brain. Its other arrays only serve further training.
CORE_ARRAYS = ("q", "v", "tries", "handed", "backups")

_Count = Annotated[int, Meta(ge=0, le=2**60)]


class TrainingProgress(Struct, frozen=True, forbid_unknown_fields=True):
    """The numbers of a run that outlast an episode."""

    steps: _Count
    episodes: _Count
    exits: _Count
    falls: _Count
    discount: Annotated[float, Meta(ge=0, le=1)]
    exploration: Annotated[float, Meta(ge=0)]
    first_guess: float
    best_reward: float
    scouting_share: Annotated[float, Meta(ge=0, le=1)]
    # With aids, an untried action's value is no estimate. The textbook's table has no such notion.
    doubts_untried: bool


@dataclass(frozen=True, eq=False)
class Brain:
    world: World
    settings: Settings
    progress: TrainingProgress
    arrays: Mapping[str, NDArray[Any]]  # Named after the agent's fields. The last row is terminal.
    row_of: Ints  # By state, if there is a table.

    @property
    def table(self) -> Table:
        """Only where there is one."""
        assert isinstance(self.world, Table)
        return self.world

    @cached_property
    def agent(self) -> Traits:
        return traits_of(self.settings)

    @property
    def size(self) -> int:
        """How many numbers the agent's table holds."""
        by_row = {"Q": self.world.n_actions, "V": 1}.get(self.agent.keeps, 0)
        return int(self.row_of[-1]) * by_row

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())

    @property
    def needed_arrays(self) -> set[str]:
        """The names of those that it cannot be read without."""
        return self.arrays.keys() & CORE_ARRAYS

    def copy(self) -> Self:
        """To keep. It is without what only serves training, such as a learned model."""
        return replace(
            self, arrays={n: a.copy() for n, a in self.arrays.items() if n in self.needed_arrays}
        )

    def action_values(self, states: States = None) -> Floats:
        """By (state, action). An agent that keeps V looks one move ahead."""
        if self.agent.keeps == "Q":
            return self._by_action("q", states)
        if self.agent.keeps == "nothing":
            return np.zeros(self.tries(states).shape)
        rules = Lookahead(self.table, self.row_of)
        rewards, aheads = rules.outcomes(self._index(states), self.arrays["v"])
        return np.ascontiguousarray((rewards + self.progress.discount * aheads).T)

    def state_values(self, states: States = None) -> Floats:
        """V, or the best Q among the actions tried."""
        if self.agent.keeps == "V":
            return np.asarray(self.arrays["v"][self._rows(states)])
        return np.asarray(self._trusted_values(states).max(axis=-1))

    def tries(self, states: States = None) -> Ints:
        """By (state, action), how often it was taken. A planner takes none."""
        return self._by_action("tries", states)

    def visits(self, states: States = None) -> Ints:
        """Moves made from each state, or a planner's backups of it."""
        if self.agent.planner:
            return np.asarray(self.arrays["backups"][self._rows(states)])
        return np.asarray(self.tries(states).sum(axis=-1))

    def tried(self, states: States = None) -> Bools:
        """By (state, action), whether its value has been learned at all."""
        tried: Bools = (self.tries(states) > 0) | (self._by_action("handed", states) > 0)
        if self.agent.own:  # It may give values to states that it has never been in.
            tried |= self.action_values(states) != 0
        if self.agent.keeps == "Q" and self.progress.doubts_untried:
            return tried
        some = tried.any(axis=-1) | (self.visits(states) > 0)
        return np.repeat(np.asarray(some)[..., None], self.table.n_actions, axis=-1)

    def known(self, states: States = None) -> Bools:
        """False where the agent has learned nothing: draw "never tried", not arrows."""
        return np.asarray(self.tried(states).any(axis=-1))

    def greedy(self, states: States = None) -> Bools:
        """By (state, action), the tied best moves: the policy that is watched and measured."""
        best = best_of(self._trusted_values(states), 1e-12)
        if self.agent.keeps == "Q":
            # Values may lead here for the sake of an untried action. Barring it would make a loop.
            values = self.action_values(states)
            best |= values == values.max(axis=-1, keepdims=True)
        return best

    def greedy_value(self) -> float | None:
        """The exact start value of `greedy` at the level's discount; None if it is not finite."""
        return policy_value(self.table, self.greedy())

    def chances(self, states: States = None) -> Floats:
        """By (state, action), the chance of choosing it while training, scouting aside."""
        values, exploration = self.action_values(states), self.progress.exploration
        gaps = values - values.max(axis=-1, keepdims=True)
        if self.agent.gives_preferences:
            weights, exploration = np.exp(gaps), 0.0
        elif self.settings.selection == "softmax" and "selection" in self.agent.options:
            weights, exploration = np.exp(gaps / max(exploration, COLDEST)), 0.0
        else:
            weights = gaps == 0
        shares = weights / weights.sum(axis=-1, keepdims=True)
        return np.asarray((1 - exploration) * shares + exploration / self.world.n_actions)

    def _trusted_values(self, states: States) -> Floats:
        """An untried action's value is only a guess, so it counts only where all are untried."""
        values = self.action_values(states)
        if self.agent.keeps == "Q" and self.progress.doubts_untried:
            tried = self.tried(states)
            values[~tried & tried.any(axis=-1, keepdims=True)] = -np.inf
        return values

    def _index(self, states: States) -> int | Ints:
        if states is None:
            return np.arange(self.table.n_states)
        if isinstance(states, range):
            return np.arange(states.start, states.stop, states.step)
        return states if isinstance(states, int) else np.asarray(states)

    def _rows(self, states: States) -> Any:
        return self.row_of[self._index(states)]

    def _by_action(self, name: str, states: States) -> NDArray[Any]:
        return np.asarray(self.arrays[name].take(self._rows(states), axis=0))
