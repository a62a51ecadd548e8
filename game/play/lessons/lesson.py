"""What a lesson is: pages, each an experiment with words before it, tasks, and words after."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.learn.settings import Settings
from game.world.level import Cell, Level

Overlay = Literal["arrows", "colours", "wedges", "visits", "route", "wrong", "table", "curves"]
Amount = Annotated[int, Meta(ge=1, le=1_000_000_000)]
Speed = Annotated[float, Meta(ge=1, le=1_000_000_000)]

TERM = re.compile(r"\*([^*\s](?:[^*\n]*[^*\s])?)\*")
"""A word between stars is one that the text explains."""


class LessonTask(Struct, frozen=True):
    """Words, and one goal. Counts are of this many more."""

    say: Annotated[str, Meta(max_length=110)]
    speed: Speed | None = None
    episodes: Amount | None = None
    steps: Amount | None = None
    steer: Amount | None = None
    learned: bool = False
    show: Overlay | None = None
    point_at: Cell | None = None
    tick: Annotated[int, Meta(ge=0, le=999)] | None = None
    # Some fields of `Settings` and of `Rewards`, by name, once the file has been read.
    set: Any = None
    pay: Any = None

    @property
    def is_change(self) -> bool:
        return bool(self.set or self.pay)

    @property
    def needs_moves(self) -> bool:
        return bool(self.episodes or self.steps or self.steer or self.learned)


@dataclass(frozen=True)
class Page:
    """It needs nothing from the page before, so any page can be skipped or begun again."""

    text: str
    tasks: tuple[LessonTask, ...]
    result: str
    level: Level
    agents: tuple[Settings, ...]
    seed: int
    show: tuple[Overlay, ...]
    trained: int

    @property
    def change(self) -> LessonTask | None:
        return next((task for task in self.tasks if task.is_change), None)


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    pages: tuple[Page, ...]

    @property
    def terms(self) -> list[str]:
        texts = (text for page in self.pages for text in (page.text, page.result))
        return list(dict.fromkeys(term for text in texts for term in TERM.findall(text)))
