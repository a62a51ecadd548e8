"""The level being edited, its file, and its history."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.world.level import Level

STARTER = Level(
    name="My level",
    grid=(
        "...........",
        ".S.#.......",
        "...#....T..",
        "...#.......",
        "......#....",
        "..T...#.G..",
        "......#..E.",
        "...........",
    ),
)


class UndoStep(NamedTuple):
    level: Level
    label: str


class Document:
    """Levels are frozen and share their unchanged rows, so history is a list of them."""

    def __init__(self, level: Level, path: Path | None, saved: Level | None) -> None:
        self.path = path
        self.saved = saved
        """The level that is safe elsewhere, in `path` if there is one. Any other is unsaved."""
        self.on_change: Callable[[], None] = lambda: None
        self._steps = [UndoStep(level, "")]
        self._index = 0

    @property
    def level(self) -> Level:
        return self._steps[self._index].level

    @property
    def unsaved(self) -> bool:
        return self.level != self.saved

    @property
    def undo_label(self) -> str:
        """What undo would take back; empty if nothing."""
        return self._steps[self._index].label

    @property
    def redo_label(self) -> str:
        return self._steps[self._index + 1].label if self._index + 1 < len(self._steps) else ""

    def apply(self, level: Level, label: str, *, amend: bool = False) -> bool:
        """Makes a step unless nothing changes. With `amend`, it replaces the last step."""
        if level == self.level:
            return False
        if amend and self._index:
            self._index -= 1
        del self._steps[self._index + 1 :]
        if level != self.level:
            self._steps.append(UndoStep(level, label))
        self._go_to(len(self._steps) - 1)
        return True

    def undo(self) -> None:
        self._go_to(max(self._index - 1, 0))

    def redo(self) -> None:
        self._go_to(min(self._index + 1, len(self._steps) - 1))

    def mark_saved(self, level: Level | None, path: Path | None) -> None:
        self.saved, self.path = level, path
        self.on_change()

    def _go_to(self, index: int) -> None:
        self._index = index
        self.on_change()
