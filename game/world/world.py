"""A level that can be stepped: through its table where one fits, or else through its rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.world.level import Cell, Level
from game.world.state import Situation, StateLayout


class World(ABC):
    """A state is a whole number: its place in the table or, with no table, its code.

    A code can be longer than 64 bits, so many states are held in a list, and not in an array.
    """

    level: Level  # With its random walls placed.
    starts: NDArray[np.integer[Any]]

    @property
    @abstractmethod
    def end(self) -> int:
        """The terminal state."""

    @abstractmethod
    def code_of(self, state: int) -> int: ...

    @abstractmethod
    def slip_at(self, state: int) -> float: ...

    @abstractmethod
    def outcome(self, state: int, heading: int) -> tuple[int, float, int, int]:
        """The next state, the reward, the events, and the cell reached before any cliff."""

    @abstractmethod
    def states_in(self, situation: Situation) -> Sequence[int]:
        """The states of one slice, in reading order. A table has only those that can be reached."""

    @abstractmethod
    def cells_of(self, states: Sequence[int]) -> NDArray[np.int16]:
        """For the states of one slice, each cell as `y * width + x`."""

    @cached_property
    def layout(self) -> StateLayout:
        return StateLayout(self.level)

    @property
    def n_actions(self) -> int:
        return 5 if self.level.wait else 4

    @cached_property
    def has_slips(self) -> bool:
        level = self.level
        return any(level.slip_of(level.tiles[char]) for char in set("".join(level.grid)))

    @property
    def treat_cells(self) -> tuple[Cell, ...]:
        return self.layout.treat_cells

    def cell_at(self, index: int) -> Cell:
        y, x = divmod(int(index), self.level.width)
        return x, y

    def cell_of(self, state: int) -> Cell:
        return self.cell_at(self.layout.cell(self.code_of(state)))

    def situation_of(self, state: int) -> Situation:
        return self.layout.situation_of(self.code_of(state))

    def state_at(self, cell: Cell, situation: Situation) -> int | None:
        if not self.level.contains(cell):
            return None
        states = self.states_in(situation)
        found = np.flatnonzero(self.cells_of(states) == cell[1] * self.level.width + cell[0])
        return states[found[0]] if found.size else None
