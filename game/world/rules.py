"""The rules of one move, written once, as array operations over many states."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from game.world.level import Cell, Level
from game.world.table import (
    ACTION_NAMES,
    CELL_MASK,
    KEY_SHIFT,
    OFFSETS,
    TICK_MASK,
    TICK_SHIFT,
    TREATS_SHIFT,
    WAIT,
    Bools,
    Floats,
    Ints,
    MoveEvent,
)
from game.world.tiles import TileKind

Codes = NDArray[np.int64]

# Every bit is set, so it stays the same whatever else is added to the code.
ENDED = -1

_EVENT_OF_KIND = {
    TileKind.TREAT: MoveEvent.TREAT,
    TileKind.KEY: MoveEvent.KEY,
    TileKind.DOOR: MoveEvent.DOOR,
    TileKind.GHOST: MoveEvent.GHOST,
    TileKind.BED: MoveEvent.BED,
    TileKind.CLIFF: MoveEvent.CLIFF,
    TileKind.PIT: MoveEvent.PIT,
    TileKind.EXIT: MoveEvent.EXIT,
}


class Rules:
    """Cells are `y * width + x`. Each method takes state codes and answers by (state, heading)."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._period = level.period
        self._headings = 5 if level.wait else 4
        chars, self._tile_index = np.unique(list("".join(level.grid)), return_inverse=True)
        known = level.tiles
        self._tiles = tiles = [known[char] for char in chars]

        self._slip = np.array([level.slip_of(t) for t in tiles], float)[self._tile_index]
        self._pays = np.array([level.reward_of(t) for t in tiles], float)[self._tile_index]
        tile_events = [
            _EVENT_OF_KIND.get(t.tile, 0)
            | MoveEvent.PAID_STEP * (t.reward is None and not hasattr(level.rewards, t.tile))
            for t in tiles
        ]
        self._events = np.array(tile_events, np.uint16)[self._tile_index]

        treats = np.flatnonzero(self._is(TileKind.TREAT))
        self._pickup = self._is(TileKind.KEY).astype(np.int64) << KEY_SHIFT
        self._pickup[treats] = 1 << (TREATS_SHIFT + np.arange(len(treats)))

        # By gates (1 for open doors, plus 2 for open exits), cell and heading.
        moves = [self._walk(doors, exits) for exits in (False, True) for doors in (False, True)]
        self._stepped = np.stack([stepped for stepped, _ in moves]).astype(np.int16)
        self._landing = np.stack([landed for _, landed in moves]).astype(np.int16)

        effect = np.arange(len(self._pickup)) | self._pickup
        effect[self._is(TileKind.CLIFF)] = np.argmax(self._is(TileKind.START))
        effect[self._is(TileKind.EXIT, TileKind.PIT)] = ENDED
        self._arrival = effect[self._landing]

    def start_codes(self) -> Codes:
        kinds = (TileKind.START, TileKind.FLOOR) if self._level.random_start else (TileKind.START,)
        return np.flatnonzero(self._is(*kinds)).astype(np.int64)

    def slip(self, codes: Codes) -> Floats:
        return self._slip.take(codes & CELL_MASK)

    def successors(self, codes: Codes) -> Codes:
        carried = codes >> KEY_SHIFT << KEY_SHIFT
        if self._period > 1:
            carried |= self._next_tick(codes) << TICK_SHIFT
        return np.asarray(self._arrival[self._gates(codes), codes & CELL_MASK] | carried[:, None])

    def consequences(self, codes: Codes) -> tuple[Ints, Floats, Ints]:
        """The cell reached, the reward, and the events."""
        level, rewards = self._level, self._level.rewards
        gates, cell = self._gates(codes), codes & CELL_MASK
        stepped, landing = self._stepped[gates, cell], self._landing[gates, cell]

        already_taken = codes[:, None] & self._pickup[landing] != 0
        reward = np.where(already_taken, rewards.step, self._pays[landing])
        events = np.where(already_taken, np.uint16(MoveEvent.PAID_STEP), self._events[landing])

        def happens(where: Bools, event: MoveEvent, pays: float = 0) -> None:
            np.bitwise_or(events, int(event), out=events, where=where)
            np.add(reward, pays, out=reward, where=where)

        happens((stepped == cell[:, None]) & (np.arange(self._headings) != WAIT), MoveEvent.BUMPED)
        happens(stepped != landing, MoveEvent.BLOWN)
        if level.patrols:
            happens(self._meets_patrol(codes, landing), MoveEvent.PATROL, rewards.ghost)
        if level.mess_every:
            messes = (self._next_tick(codes) % level.mess_every == 0)[:, None]
            on_box = self._is(TileKind.MESS)[landing]
            happens(messes & on_box, MoveEvent.MESS_OK, rewards.mess_ok)
            happens(messes & ~on_box, MoveEvent.MESS_BAD, rewards.mess_bad)
        return landing, reward, events

    def _is(self, *kinds: TileKind) -> Bools:
        return np.array([tile.tile in kinds for tile in self._tiles])[self._tile_index]

    def _gates(self, codes: Codes) -> Ints:
        gates = codes >> KEY_SHIFT & 1
        if not self._level.treats_needed:
            return gates + 2
        held = np.bitwise_count(codes >> TREATS_SHIFT)
        return np.asarray(gates + 2 * (held >= self._level.treats_needed))

    def _next_tick(self, codes: Codes) -> Ints:
        return ((codes >> TICK_SHIFT & TICK_MASK) + 1) % self._period

    def _walk(self, doors_open: bool, exits_open: bool) -> tuple[Ints, Ints]:
        """By (cell, heading): where the step ends, and where the wind then leaves the hero."""
        width, height = self._level.width, self._level.height
        blocked = self._is(TileKind.WALL)
        blocked |= self._is(TileKind.DOOR) & (not doors_open) | self._is(TileKind.EXIT) & (
            not exits_open
        )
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

    def _meets_patrol(self, codes: Codes, landing: Ints) -> Bools:
        cell, tick = codes & CELL_MASK, codes >> TICK_SHIFT & TICK_MASK
        next_tick = self._next_tick(codes)
        haunted = np.zeros((self._period, len(self._pays)), bool)
        strides: dict[int, list[int]] = defaultdict(list)
        for route in set(self._level.patrols):
            cells = [self._index(stop) for stop in route]
            for phase, here in enumerate(cells):
                haunted[phase :: len(cells), here] = True
                there = cells[(phase + 1) % len(cells)]
                strides[len(cells)].append((phase << TICK_SHIFT | here) << TICK_SHIFT | there)
        meets = haunted[next_tick[:, None], landing]

        # A swap needs one and the same patrol to go from the hero's new cell to the old one.
        may_swap = haunted[tick[:, None], landing] & haunted[next_tick, cell][:, None] & ~meets
        state, heading = np.nonzero(may_swap)
        for length, taken in strides.items():
            origin = tick[state] % length << TICK_SHIFT | landing[state, heading]
            meets[state, heading] |= np.isin(origin << TICK_SHIFT | cell[state], taken)
        return np.asarray(meets)

    def _index(self, cell: Cell) -> int:
        return cell[1] * self._level.width + cell[0]
