"""The built-in lessons and a teacher's own, and which of them the user has completed."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from game.play.lessons.lesson import Lesson
from game.play.lessons.reading import read_lesson
from game.store.records import Record, Stored
from game.world.bundled import bundled
from game.world.jobs import stop_if_cancelled
from game.world.level import LevelError


@dataclass(frozen=True)
class LessonEntry:
    lesson: Lesson
    path: Path
    built_in: bool = False

    @property
    def key(self) -> str:
        return f"{'built-in' if self.built_in else 'added'}/{self.path.name}"


@dataclass(frozen=True)
class BrokenLesson:
    path: Path
    problem: str


class Completed(Record, frozen=True, kw_only=True):
    lessons: tuple[str, ...] = ()


class Lessons:
    def __init__(self, data_folder: Path, warn: Callable[[str], None]) -> None:
        self.folder = data_folder / "lessons"
        self._completed = Stored(data_folder / "completed-lessons.json", Completed, warn)

    def all(self) -> list[LessonEntry | BrokenLesson]:
        """Ours and then the teacher's, each by file name. It reads them, so call it on a job."""
        return _read_folder(bundled("assets") / "lessons", True) + _read_folder(self.folder, False)

    def is_completed(self, entry: LessonEntry) -> bool:
        return entry.key in self._completed.value.lessons

    def complete(self, entry: LessonEntry) -> None:
        self._completed.change(
            lambda old: replace(old, lessons=tuple(sorted({*old.lessons, entry.key})))
        )


def _read_folder(folder: Path, built_in: bool) -> list[LessonEntry | BrokenLesson]:
    found: list[LessonEntry | BrokenLesson] = []
    for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]"), key=lambda p: p.name.casefold()):
        stop_if_cancelled()
        try:
            if lesson := read_lesson(path):
                found.append(LessonEntry(lesson, path, built_in))
        except LevelError as error:
            found.append(BrokenLesson(path, str(error)))
    return found
