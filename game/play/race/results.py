"""What a race earns, and what is new in that. The menus import it, so it imports no solver."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

MEDALS = ("", "bronze", "silver", "gold")
RIVALS = 4


class SavedRun(Struct, frozen=True):
    """A finished race, with all that it takes to replay it as a ghost."""

    score: Annotated[float, Meta(ge=-1e18, le=1e18)]
    seed: Annotated[int, Meta(ge=0)]
    moves: str


class Result(Struct, frozen=True):
    """What one race earned or, field by field, the best that any race has."""

    medal: Annotated[int, Meta(ge=0, lt=len(MEDALS))] = 0
    rival_beaten: Annotated[int, Meta(ge=0, le=RIVALS)] = 0
    """Counted from 1 for the clumsiest."""
    run: SavedRun | None = None

    @property
    def clears(self) -> bool:
        return bool(self.medal or self.rival_beaten)

    def merged(self, other: "Result") -> "Result":
        runs = [run for run in (self.run, other.run) if run]
        return Result(
            max(self.medal, other.medal),
            max(self.rival_beaten, other.rival_beaten),
            max(runs, key=lambda run: run.score, default=None),
        )


class Standing(NamedTuple):
    """How the player stands with one level."""

    best: SavedRun | None
    next_is_locked: bool
    worlds_left: int


def news(
    result: Result, before: Standing, after: Standing, show: Callable[[float], str]
) -> list[str]:
    """The lines for the result screen. `show` writes a score."""
    lines = []
    if result.run and before.best and result.run.score <= before.best.score:
        lines.append(f"Your best is {show(before.best.score)}")
    elif result.run and after.best != before.best and (before.best or result.clears):
        lines.append("New personal best!")
    if after.next_is_locked:
        lines.append("Win or earn a medal to open the next level")
    elif before.next_is_locked:
        lines.append("Next level unlocked!")
    if after.worlds_left < before.worlds_left:
        lines.append("World cleared!" if after.worlds_left else "All three worlds cleared!")
    return lines
