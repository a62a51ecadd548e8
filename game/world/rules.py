"""The rules of one move, written once. The same sums step one state, or an array of them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.world.level import Level
from game.world.state import ENDED, Code, Situation
from game.world.table import ACTION_NAMES, OFFSETS, WAIT, Bools, Ints
from game.world.tiles import BARE_KINDS, MoveEvent, TileEffect, TileKind
from game.world.world import World

_PATROL, _MESS_OK, _MESS_BAD = map(int, (MoveEvent.PATROL, MoveEvent.MESS_OK, MoveEvent.MESS_BAD))


class Rules(World):
    """Steps any state directly, so a level of any size plays. Cells are `y * width + x`."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._cells, self._headings = level.width * level.height, self.n_actions
        chars, self._tile_index = np.unique(list("".join(level.grid)), return_inverse=True)
        known = level.tiles
        self._tiles = tiles = [known[char] for char in chars]
        kinds = BARE_KINDS if level.random_start else (TileKind.START,)
        self.starts = np.flatnonzero(self.cells_that_are(*kinds))
        self._standing = np.flatnonzero(~self.cells_that_are(TileEffect.NO_STANDING))

        # By cell, and then by cell again for a treat or key that has already been taken.
        pays = np.array([level.reward_of(tile) for tile in tiles], float)[self._tile_index]
        events = np.array(
            [
                tile.tile.facts.event
                | MoveEvent.PAID_STEP * (tile.reward is None and tile.tile.facts.reward == "step")
                for tile in tiles
            ]
        )[self._tile_index]
        self._pays = self._lookup(np.append(pays, np.full_like(pays, level.rewards.step)))
        self._events = self._lookup(np.append(events, np.full_like(events, MoveEvent.PAID_STEP)))
        self._slip = self._lookup(
            np.array([level.slip_of(t) for t in tiles], float)[self._tile_index]
        )
        self._is_box = self._lookup(self.cells_that_are(TileKind.MESS))

        layout = self.layout
        pickup = self.cells_that_are(TileEffect.GIVES_KEY).astype(object) * layout.pack(key=1)
        for number, cell in enumerate(np.flatnonzero(self.cells_that_are(TileEffect.GIVES_TREAT))):
            pickup[cell] = layout.pack(treats=1 << number)
        arrival = np.arange(self._cells).astype(object) | pickup
        arrival[self.cells_that_are(TileEffect.SENDS_BACK)] = int(
            self.cells_that_are(TileKind.START).argmax()
        )
        arrival[self.cells_that_are(TileEffect.ENDS)] = ENDED
        self._pickup, self._arrival = self._lookup(pickup), self._lookup(arrival)

        walks = [self._walk(doors, exits) for exits in (False, True) for doors in (False, True)]
        stepped, self.landings = np.stack(walks, axis=1)
        """By gates (1 for open doors, plus 2 for open exits), cell and heading."""
        bumped = (stepped == np.arange(self._cells)[:, None]) & (np.arange(self._headings) != WAIT)
        mishaps = bumped * MoveEvent.BUMPED | (stepped != self.landings) * MoveEvent.BLOWN
        self._landing, self._mishaps = (self._lookup(a.ravel()) for a in (self.landings, mishaps))
        self._patrols = self._patrols_by_length()

    @property
    def end(self) -> int:
        return ENDED

    def code_of(self, state: int) -> int:
        return int(state)

    def slip_at(self, state: Code) -> Any:
        return self._slip[self.layout.cell(state)]

    def successor(self, state: Code, heading: Any) -> Code:
        cell, tick, key, treats = self.layout.unpack(state)
        landing = self._landing[self._way(cell, key, treats, heading)]
        carried = self.layout.pack(0, (tick + 1) % self.layout.period, key, treats)
        return self._arrival[landing] | carried

    def outcome(self, state: Code, heading: Any) -> tuple[Any, Any, Any, Any]:
        level = self.level
        cell, tick, key, treats = self.layout.unpack(state)
        way = self._way(cell, key, treats, heading)
        landing = self._landing[way]
        tile = landing + self._cells * (state & self._pickup[landing] != 0)
        reward, events = self._pays[tile], self._events[tile] | self._mishaps[way]
        if level.patrols:
            meets = self.meets_patrol(cell, landing, tick)
            reward, events = reward + meets * level.rewards.ghost, events | meets * _PATROL
        if level.mess_every:
            messes = (tick + 1) % level.mess_every == 0
            in_box = messes & self._is_box[landing]
            outside = messes ^ in_box
            reward = reward + (in_box * level.rewards.mess_ok + outside * level.rewards.mess_bad)
            events = events | in_box * _MESS_OK | outside * _MESS_BAD
        return self.successor(state, heading), reward, events, landing

    def meets_patrol(self, cell: Any, landing: Any, tick: Any) -> Any:
        """Whether a patrol steps on to the hero's new cell, or from there to its old one."""
        meets, cells = False, self._cells
        for length, arrivals, steps in self._patrols:
            place = tick % length * cells + landing
            meets = meets | self._holds(arrivals, place) | self._holds(steps, place * cells + cell)
        return meets

    def states_in(self, situation: Situation) -> Sequence[int]:
        codes = self.layout.codes_in(situation)
        return [codes[cell] for cell in self._standing.tolist()] if codes else []

    def cells_of(self, states: Sequence[int]) -> NDArray[np.int16]:
        return np.array([self.layout.cell(state) for state in states], np.int16)

    def cells_that_are(self, *wanted: TileKind | TileEffect) -> Bools:
        return np.array([tile.tile.is_any(*wanted) for tile in self._tiles])[self._tile_index]

    def _way(self, cell: Any, key: Any, treats: Any, heading: Any) -> Any:
        gates = key + 2 * (self._count(treats) >= self.level.treats_needed)
        return (gates * self._cells + cell) * self._headings + heading

    def _walk(self, doors_open: bool, exits_open: bool) -> tuple[Ints, Ints]:
        """By (cell, heading): where the step ends, and where the wind then leaves the hero."""
        width, height = self.level.width, self.level.height
        shut = [TileEffect.NEEDS_KEY] * (not doors_open) + [TileEffect.WINS] * (not exits_open)
        blocked = self.cells_that_are(TileEffect.BLOCKS, *shut)
        here = np.arange(width * height)[:, None]
        dx, dy = np.array(OFFSETS).T
        ahead = (here // width + dy).clip(0, height - 1) * width
        ahead += (here % width + dx).clip(0, width - 1)
        neighbour = np.where(blocked[ahead], here, ahead)

        stepped = neighbour[:, : self._headings]
        landed = stepped.copy()
        wind = np.array([ACTION_NAMES.index(t.wind or "wait") for t in self._tiles])
        strength = np.array([t.strength if t.wind else 0 for t in self._tiles])
        wind, strength = wind[self._tile_index], strength[self._tile_index]
        for gust in range(min(strength.max(), max(width, height))):
            blown = np.flatnonzero(strength > gust)
            landed[blown] = neighbour[landed[blown], wind[blown, None]]
        return stepped, landed

    def _patrols_by_length(self) -> list[tuple[int, Any, Any]]:
        """The (tick, cell) that each arrives at, and its (tick, cell, next cell), as numbers."""
        cells, width = self._cells, self.level.width
        found: dict[int, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
        for route in self.level.patrols:
            arrivals, steps = found[len(route)]
            stops = [y * width + x for x, y in route]
            for tick, (here, there) in enumerate(zip(stops, [*stops[1:], stops[0]], strict=True)):
                arrivals.add(tick * cells + there)
                steps.add((tick * cells + here) * cells + there)
        return [(length, self._set(a), self._set(s)) for length, (a, s) in found.items()]

    # Python is quickest at these with its own types. `ArrayRules` has numpy's in their place.
    _count: Any = staticmethod(int.bit_count)
    _set: Any = staticmethod(frozenset)
    _holds: Any = staticmethod(frozenset.__contains__)

    @staticmethod
    def _lookup(array: NDArray[Any]) -> Any:
        # The garbage collector skips a tuple of numbers. Going through long lists delays frames.
        return tuple(array.tolist())


class ArrayRules(Rules):
    """For making a table: takes arrays of states and of headings, whose codes fit 64 bits."""

    _count = staticmethod(np.bitwise_count)

    @staticmethod
    def _lookup(array: NDArray[Any]) -> NDArray[Any]:
        return array.astype(np.int64) if array.dtype == object else array

    @staticmethod
    def _set(numbers: set[int]) -> Ints:
        return np.array(sorted(numbers))

    @staticmethod
    def _holds(numbers: Ints, wanted: Ints) -> Any:
        return numbers.take(numbers.searchsorted(wanted), mode="clip") == wanted
