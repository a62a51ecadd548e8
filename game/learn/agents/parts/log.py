"""Where an agent writes down an update's numbers, for the screen to show."""

import math
from enum import Enum, auto
from typing import Any, NamedTuple


class UpdateKind(Enum):
    MOVE = auto()  # From the move just made.
    TRACE = auto()  # An earlier move shares this move's error; alpha includes its trace.
    WALK_BACK = auto()  # When the episode ended.
    PLANNING = auto()  # From a learned model.
    BACKUP = auto()  # From the rules.
    FIT = auto()  # Each weight moved by alpha * error * its feature, which gave the new value.
    OBSERVED = auto()  # A change seen in a user's agent, whose working is not known.


class Update(NamedTuple):
    """target = reward + discount * next_value, and new = old + alpha * error.

    The error is target - old, except in a TRACE, which borrows the move's own numbers.
    """

    kind: UpdateKind
    state: int
    action: int | None  # None for a state value.
    next_state: int | None  # None where reward and next_value are means over the outcomes.
    old: float
    reward: float
    discount: float
    new: float
    next_value: float = math.nan
    target: float = math.nan
    error: float = math.nan
    alpha: float = math.nan
    table: str = "Q"


class Log:
    """It is on only for a step that is being shown. Nothing is learned from it."""

    def __init__(self) -> None:
        self.on = False
        self.discount = 1.0
        self.updates: list[Update] = []

    def move(
        self,
        state: int,
        action: int | None,
        next_state: int | None,
        old: float,
        reward: float,
        next_value: float,
        alpha: float,
        table: str = "Q",
        kind: UpdateKind = UpdateKind.MOVE,
    ) -> None:
        target = reward + self.discount * next_value
        new, working = old + alpha * (target - old), (next_value, target, target - old, alpha)
        self.updates.append(
            Update(
                kind, state, action, next_state, old, reward, self.discount, new, *working, table
            )
        )

    def fit(self, state: int, action: int, next_state: int, *numbers: Any) -> None:
        old, reward, next_value, alpha, new = map(float, numbers)
        self.move(state, action, next_state, old, reward, next_value, alpha, "Q", UpdateKind.FIT)
        self.updates[-1] = self.updates[-1]._replace(new=new)

    def walk_back(self, state: int, action: int | None, next_state: int, *numbers: float) -> None:
        old, reward, next_value, alpha = numbers
        table, kind = "V" if action is None else "Q", UpdateKind.WALK_BACK
        self.move(state, action, next_state, old, reward, next_value, alpha, table, kind)

    def planning(self, state: int, action: int, *numbers: float) -> None:
        old, reward, next_value, alpha = numbers
        self.move(state, action, None, old, reward, next_value, alpha, "Q", UpdateKind.PLANNING)

    def backup(self, state: int, *numbers: float) -> None:
        old, reward, next_value = map(float, numbers)
        self.move(state, None, None, old, reward, next_value, 1.0, "V", UpdateKind.BACKUP)

    def trace(self, state: int, action: int, old: float, alpha: float) -> None:
        move = self.updates[0]._replace(kind=UpdateKind.TRACE, state=state, action=action)
        self.updates.append(move._replace(old=old, alpha=alpha, new=old + alpha * move.error))
