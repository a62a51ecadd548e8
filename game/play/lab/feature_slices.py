"""Slices of a brain that keeps no table, where each state is slow to read.

A move's features do not change as the agent learns. So they are worked out once for the slice on
show, a few in each frame, and only the weighing of them is done afresh.
"""

import time
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from game.learn.features.moves import FEATURES, features_of
from game.learn.solver import Solution, Unsolved
from game.learn.training.feature_brain import FeatureBrain, best_moves
from game.play.lab.slices import Slice
from game.world.level import Cell
from game.world.state import Situation
from game.world.table import Bools, Floats, Ints, Table
from game.world.tiles import TileEffect
from game.world.world import World

_SECONDS_A_FRAME = 0.003
_NEAR = 3  # Cells this near to the hero are read before any others.


class FeatureSlice(Slice):
    def __init__(
        self,
        brain: FeatureBrain,
        solution: Solution | Unsolved,
        states: Sequence[int],
        cells: Ints,
        features: Floats,
    ) -> None:
        super().__init__(brain, solution, states)
        self.cells, self.visits = cells, brain.arrays["tries"][cells].sum(axis=1)
        if brain.has_weights:
            self._numbers = brain.values_of(features)
            self.tried = np.full(self._numbers.shape, brain.progress.steps > 0)
        else:
            self._numbers = brain.action_values(states)

    @cached_property
    def action_values(self) -> Floats:
        return np.where(self.tried & np.isfinite(self._numbers), self._numbers, np.nan)

    @cached_property
    def values(self) -> Floats:
        return np.asarray(self.action_values.max(axis=1))

    @cached_property
    def known(self) -> Bools:
        return np.isfinite(self.values)

    @cached_property
    def best(self) -> Bools:
        return best_moves(self._numbers) & self.known[:, None]


class SliceReader:
    """Until its turn comes, a cell keeps the features that it had in an earlier slice."""

    def __init__(self, world: World) -> None:
        self._world, self._features = world, copy(features_of(world))
        level = world.level
        self._by_cell = np.zeros((level.width * level.height, world.n_actions, len(FEATURES)))
        self._read_in = np.zeros(len(self._by_cell), int)  # The number of the slice, from 1.
        self._number = 0
        self._situation: Situation | None = None
        self._needs_key = [*level.find(TileEffect.GIVES_KEY), *level.find(TileEffect.NEEDS_KEY)]
        self._floor = world.cells_of(world.states_in(Situation()))
        self.frames_behind = 0
        """For how many frames on end some cell in view has been waiting to be read."""

    def reading(self, brain: FeatureBrain) -> FeatureBrain:
        """The same brain, quick to ask about this slice."""
        return replace(brain, own_features=self._features)

    def turn_to(self, situation: Situation) -> None:
        if situation == self._situation:
            return
        world, self._situation = self._world, situation
        self._number += 1
        if isinstance(world, Table):
            states = world.states_in(situation)
            self._cells = world.cells_of(states)
            self._states = np.arange(states.start, states.stop).astype(object)
            return
        # Nobody stands on a treat or a key without holding it.
        barred = [cell for cell in world.treat_cells if cell not in situation.taken]
        barred += self._needs_key * (not situation.has_key)
        numbers = [y * world.level.width + x for x, y in barred]
        self._cells = self._floor[~np.isin(self._floor, numbers)]
        self._states = self._cells.astype(object) + world.layout.codes_in(situation).start

    def state_at(self, cell: Cell) -> int | None:
        found = self._states[self._cells == cell[1] * self._world.level.width + cell[0]]
        return int(found[0]) if len(found) else None

    def read_some(self, columns: range, rows: range, hero: tuple[float, float]) -> bool:
        """Of the cells in view, those longest unread. Says whether there were any."""
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        read_in = self._read_in[self._cells]
        y, x = np.divmod(self._cells, self._world.level.width)
        in_view = (x >= columns.start) & (x < columns.stop) & (y >= rows.start) & (y < rows.stop)
        due = np.flatnonzero(in_view & (read_in < self._number))
        away = abs(x[due] - hero[0]) + abs(y[due] - hero[1])
        behind, self.frames_behind = self.frames_behind, 0
        for place in due[np.lexsort((away, (read_in[due] + 1) * (away > _NEAR)))]:
            cell = self._cells[place]
            self._by_cell[cell] = self._features.of(self._world.code_of(self._states[place]))
            self._read_in[cell] = self._number
            if time.perf_counter() > deadline:
                self.frames_behind = behind + 1
                break
        return bool(len(due))

    def slice_of(self, brain: FeatureBrain, solution: Solution | Unsolved) -> FeatureSlice:
        """Of the cells that have ever been read."""
        read = self._read_in[self._cells] > 0
        cells = self._cells[read]
        states = self._states[read].tolist()
        return FeatureSlice(brain, solution, states, cells, self._by_cell[cells])
