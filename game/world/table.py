"""The transition table: every move of the rules, worked out once, for a level that fits.

An action has three outcomes: straight on, or veering to either side. Veering left from "up" is
the same move as going straight from "left", so the table holds each move once, by
(state, heading), and `HEADINGS` maps (action, outcome) to the heading.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.world.level import Level
from game.world.state import Situation
from game.world.tiles import MoveEvent
from game.world.world import World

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


def veer(action: int, slip: float, roll: float) -> int:
    """The heading really taken, for a roll in [0, 1). Plain enough for numba to compile."""
    # A sum, as the processor would guess a branch wrong. Three turns right are one turn left.
    right_turns = (1 if roll < slip else 0) + (2 if roll + roll < slip else 0)
    return action if action == WAIT else (action + right_turns) % 4


def outcome_chances(slip: Floats) -> Floats:
    """The chance of each of `HEADINGS`' three outcomes, by (outcome, state)."""
    return np.stack([1 - slip, slip / 2, slip / 2])


@dataclass(frozen=True, eq=False)
class Table(World):
    """Reachable states are numbered from 0 in order of `codes`. State `end` is the terminal one."""

    level: Level  # With its random walls placed.
    codes: NDArray[np.int64]  # By state, ascending.
    starts: Ints
    slip: Floats  # By state.
    successor: NDArray[np.int32]  # By (state, heading), as are the three below.
    reward: Floats
    events: NDArray[np.uint32]
    landing: NDArray[np.int16]  # The cell reached, before a cliff returns the hero.

    @property
    def n_states(self) -> int:
        return len(self.codes)

    @property
    def end(self) -> int:
        return self.n_states

    @cached_property
    def cells(self) -> NDArray[np.int16]:
        """By state, the hero's cell as `y * width + x`."""
        return np.asarray(self.layout.cell(self.codes)).astype(np.int16)

    def code_of(self, state: int) -> int:
        return self.codes.item(state)

    def slip_at(self, state: int) -> float:
        return self.slip.item(state)

    def outcome(self, state: int, heading: int) -> tuple[int, float, int, int]:
        move = state, heading
        reward, events = self.reward.item(move), self.events.item(move)
        return self.successor.item(move), reward, events, self.landing.item(move)

    def states_in(self, situation: Situation) -> range:
        """They are consecutive."""
        codes = self.layout.codes_in(situation)
        return range(*np.searchsorted(self.codes, [codes.start, codes.stop]).tolist())

    def cells_of(self, states: Sequence[int]) -> NDArray[np.int16]:
        return self.cells[states[0] : states[-1] + 1] if len(states) else self.cells[:0]

    def has_event(self, event: MoveEvent) -> Bools:
        """By (state, heading), whether the move has any of these events."""
        return np.asarray(self.events & int(event) != 0)
