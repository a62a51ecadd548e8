"""What an agent has learned, read by table state."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.learn.agent import Agent
from game.learn.agents.registry import AGENTS
from game.learn.evaluation import policy_value
from game.learn.lookahead import look_ahead
from game.learn.memory import Mind, Run, World
from game.learn.settings import Settings
from game.learn.solver import best_of
from game.world.table import Bools, Floats, Ints, Table

# One state, a range or an array of them, or None for all. Answers have the same leading shape.
States = int | range | Ints | None

CORE_ARRAYS = ("value", "q", "tries", "updates")

_Count = Annotated[int, Meta(ge=0, le=2**60)]


class Progress(Struct, frozen=True, forbid_unknown_fields=True):
    """The numbers of a run that outlast an episode. They are named as in `Run`."""

    steps: _Count
    episodes: _Count
    exits: _Count
    falls: _Count
    discount: Annotated[float, Meta(ge=0, le=1)]
    exploration: Annotated[float, Meta(ge=0)]
    hope: float
    best_reward: float
    scouting_share: Annotated[float, Meta(ge=0, le=1)]


@dataclass(frozen=True, eq=False)
class Brain:
    table: Table
    settings: Settings
    progress: Progress
    arrays: Mapping[str, NDArray[Any]]  # Named as in `Mind`.
    row_of: Ints

    @property
    def agent(self) -> Agent:
        return AGENTS[self.settings.agent]

    @property
    def size(self) -> int:
        """How many numbers the agent's table holds."""
        by_row = {"Q": self.table.n_actions, "V": 1, "nothing": 0}[self.agent.keeps]
        return int(self.row_of[-1]) * by_row

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())

    def copy(self, names: tuple[str, ...] | None = None) -> "Brain":
        return replace(self, arrays={n: self.arrays[n].copy() for n in names or self.arrays})

    def action_values(self, states: States = None) -> Floats:
        """By (state, action). An agent that keeps V looks one move ahead."""
        if self.agent.keeps != "V":
            return self._by_pair("q", states)
        table, discount = self.table, self.progress.discount
        world = World(table.successor.ravel(), table.reward.ravel(), table.slip, self.row_of)
        run = Run(table.n_actions, table.n_states, end_row=0, step_limit=0)
        index, values = self._index(states), self.arrays["value"]
        looks = (look_ahead(world, run, values, index, a) for a in range(table.n_actions))
        return np.stack([reward + discount * ahead for reward, ahead in looks], axis=-1)

    def state_values(self, states: States = None) -> Floats:
        """V, or the best Q among the actions tried."""
        if self.agent.keeps == "V":
            return np.asarray(self.arrays["value"][self._rows(states)])
        return np.asarray(self._trusted_values(states).max(axis=-1))

    def tries(self, states: States = None) -> Ints:
        """By (state, action), how often it was taken. A planner takes none."""
        return self._by_pair("tries", states)

    def visits(self, states: States = None) -> Ints:
        """Moves made from each state, or a planner's backups of it."""
        if self.agent.planner:
            return np.asarray(self.arrays["updates"][self._rows(states)])
        return np.asarray(self.tries(states).sum(axis=-1))

    def tried(self, states: States = None) -> Bools:
        """By (state, action), whether its value has been learned at all."""
        if self.agent.keeps != "V":
            return self._by_pair("updates" if self.agent.keeps == "Q" else "tries", states) > 0
        updated = np.asarray(self.arrays["updates"][self._rows(states)] > 0)
        return np.repeat(updated[..., None], self.table.n_actions, axis=-1)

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
        if self.settings.selection == "softmax" and "selection" in self.agent.options:
            weights, exploration = np.exp(gaps / max(exploration, 1e-200)), 0.0
        else:
            weights = gaps == 0
        shares = weights / weights.sum(axis=-1, keepdims=True)
        return np.asarray((1 - exploration) * shares + exploration / self.table.n_actions)

    def _trusted_values(self, states: States) -> Floats:
        """An untried action's value is only a guess, so it counts only where all are untried."""
        values = self.action_values(states)
        if self.agent.keeps == "Q":
            tried = self.tried(states)
            values[~tried & tried.any(axis=-1, keepdims=True)] = -np.inf
        return values

    def _index(self, states: States) -> int | Ints:
        if states is None:
            return np.arange(self.table.n_states)
        if isinstance(states, range):
            return np.arange(states.start, states.stop, states.step)
        return states

    def _rows(self, states: States) -> Any:
        return self.row_of[self._index(states)]

    def _by_pair(self, name: str, states: States) -> NDArray[Any]:
        rows = self.arrays[name].reshape(-1, self.table.n_actions)
        return np.asarray(rows.take(self._rows(states), axis=0))


def blank_mind(agent: Agent, run: Run) -> Mind:
    """Every value is `run.hope`, but for the terminal state's 0."""
    rows, n_actions = run.end_row + 1, run.n_actions
    value, q = np.zeros(rows), np.zeros(0 if agent.keeps == "V" else rows * n_actions)
    if run.hope:
        value[:-1] = q[:-n_actions] = run.hope
    tries = np.zeros(rows * n_actions, np.int64)
    updates, last_error = (np.zeros(len(q) or rows, dtype) for dtype in (np.int64, np.int8))
    novelty = np.zeros(len(q) * agent.scouts)
    return Mind(value, q, tries, updates, last_error, novelty, **agent.arrays(run))
