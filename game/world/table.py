"""The transition table that the player, the learners and the solver all step.

An action has three outcomes: straight on, or veering to either side. Veering left from "up" is
the same move as going straight from "left", so the table holds each move once, by
(state, heading), and `HEADINGS` maps (action, outcome) to the heading.
"""

from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.world.level import Cell, Level

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

UP, RIGHT, DOWN, LEFT, WAIT = range(5)
ACTION_NAMES = ("up", "right", "down", "left", "wait")
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0), (0, 0))
HEADINGS = (
    (UP, LEFT, RIGHT),
    (RIGHT, UP, DOWN),
    (DOWN, RIGHT, LEFT),
    (LEFT, DOWN, UP),
    (WAIT, WAIT, WAIT),
)

# A state's identity is one integer. From the lowest bit: cell, tick, key, one bit for each treat.
TICK_SHIFT, KEY_SHIFT, TREATS_SHIFT = 14, 24, 25
CELL_MASK = (1 << TICK_SHIFT) - 1
TICK_MASK = (1 << (KEY_SHIFT - TICK_SHIFT)) - 1


def veer(action: int, slip: float, roll: float) -> int:
    """The heading really taken, for a roll in [0, 1). Plain enough for numba to compile."""
    # A sum, as the processor would guess a branch wrong. Three turns right are one turn left.
    right_turns = (1 if roll < slip else 0) + (2 if roll + roll < slip else 0)
    return action if action == WAIT else (action + right_turns) % 4


def outcome_chances(slip: Floats) -> Floats:
    """The chance of each of `HEADINGS`' three outcomes, by (outcome, state)."""
    return np.stack([1 - slip, slip / 2, slip / 2])


class MoveEvent(IntFlag):
    """What happened in a move, so that scenes animate it and never work the rules out again."""

    SLIPPED = auto()
    BUMPED = auto()
    BLOWN = auto()
    PAID_STEP = auto()  # The cell reached paid the level's `step`, not a reward of its own.
    TREAT = auto()
    KEY = auto()
    DOOR = auto()
    GHOST = auto()
    PATROL = auto()
    BED = auto()
    MESS_OK = auto()
    MESS_BAD = auto()
    CLIFF = auto()
    PIT = auto()
    EXIT = auto()


class Situation(NamedTuple):
    """All of a state but its cell: one slice of the table, which one board can show."""

    taken: frozenset[Cell] = frozenset()
    has_key: bool = False
    tick: int = 0


@dataclass(frozen=True, eq=False)
class Table:
    """Reachable states are numbered from 0 in order of `codes`. State `end` is the terminal one."""

    level: Level  # With its random walls placed.
    codes: NDArray[np.int64]  # By state, ascending.
    starts: Ints
    slip: Floats  # By state.
    successor: NDArray[np.int32]  # By (state, heading), as are the three below.
    reward: Floats
    events: NDArray[np.uint16]
    landing: NDArray[np.int16]  # The cell reached, before a cliff returns the hero.
    treat_cells: tuple[Cell, ...]

    @property
    def n_states(self) -> int:
        return len(self.codes)

    @property
    def n_actions(self) -> int:
        return int(self.successor.shape[1])

    @property
    def end(self) -> int:
        return self.n_states

    @cached_property
    def cells(self) -> NDArray[np.int16]:
        """By state, the hero's cell as `y * width + x`."""
        return (self.codes & CELL_MASK).astype(np.int16)

    def cell_at(self, index: int) -> Cell:
        y, x = divmod(int(index), self.level.width)
        return x, y

    def cell_of(self, state: int) -> Cell:
        return self.cell_at(self.codes[state] & CELL_MASK)

    def situation_of(self, state: int) -> Situation:
        code = int(self.codes[state])
        treats = enumerate(self.treat_cells, TREATS_SHIFT)
        taken = frozenset(cell for bit, cell in treats if code >> bit & 1)
        return Situation(taken, bool(code >> KEY_SHIFT & 1), code >> TICK_SHIFT & TICK_MASK)

    def states_in(self, situation: Situation) -> range:
        """The reachable states of one slice, which are consecutive."""
        if not situation.taken.issubset(self.treat_cells) or situation.tick > TICK_MASK:
            return range(0)
        treats = enumerate(self.treat_cells, TREATS_SHIFT)
        code = sum(1 << bit for bit, cell in treats if cell in situation.taken)
        code |= situation.has_key << KEY_SHIFT | situation.tick << TICK_SHIFT
        return range(*np.searchsorted(self.codes, [code, code + CELL_MASK + 1]).tolist())

    def state_at(self, cell: Cell, situation: Situation) -> int | None:
        if not self.level.contains(cell):
            return None
        states = self.states_in(situation)
        index = cell[1] * self.level.width + cell[0]
        found = np.flatnonzero(self.cells[states.start : states.stop] == index)
        return states[found[0]] if found.size else None

    def has_event(self, event: MoveEvent) -> Bools:
        """By (state, heading), whether the move has any of these events."""
        return np.asarray(self.events & int(event) != 0)
