"""What a single step did, with its real numbers."""

from contextvars import ContextVar
from enum import IntEnum
from typing import Any, NamedTuple

from game.world.episode import Move


class Kind(IntEnum):
    MOVE = 0  # From the move just made.
    TWIN_A = 1  # The same, in one of Double Q-learning's two tables.
    TWIN_B = 2
    TRACE = 3  # An earlier move shares this move's error; alpha includes its trace.
    WALK_BACK = 4  # When the episode ended.
    PLANNING = 5  # From the learned model.
    BACKUP = 6  # From the rules.


class Update(NamedTuple):
    """target = reward + discount * next_value, and new = old + alpha * error.

    The error is target - old, except in a TRACE, which borrows the move's own numbers.
    """

    kind: Kind
    state: int
    action: int | None  # None for a state value.
    next_state: int | None  # None where reward and next_value are means over the outcomes.
    old: float
    reward: float
    discount: float
    next_value: float
    target: float
    error: float
    alpha: float
    new: float


class Step(NamedTuple):
    state: int  # Where the move began, or the state that a planner backed up.
    move: Move | None  # None for a planner.
    explored: bool
    forced: bool
    updates: list[Update]
    episode_over: bool  # Or a planner's sweep.


class Notes(NamedTuple):
    moves: list[tuple[int, int, int, bool]]
    updates: list[tuple[Any, ...]]


listening: ContextVar[Notes] = ContextVar("listening")


def note_move(state: int, action: int, heading: int, explored: bool) -> None:
    listening.get().moves.append((state, action, heading, explored))


def note_update(*numbers: float) -> None:
    """`Update`'s fields, by row, and with NONE for None."""
    listening.get().updates.append(numbers)
