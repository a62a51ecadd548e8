"""Levels with their origin, and the folder of those that the user made."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.store.files import free_path, saving, write_atomic
from game.world.catalogue import BuiltIn, built_in_levels, find_level
from game.world.jobs import stop_if_cancelled
from game.world.level import Level, LevelError
from game.world.reading import read_level
from game.world.writing import level_text

if TYPE_CHECKING:
    from game.learn.solver import Solution


@dataclass(frozen=True)
class LevelEntry:
    """A level and where it came from. With no `path` it is unsaved, or generated."""

    level: Level
    path: Path | None = None
    built_in: str | None = None
    pack: str | None = None
    solved: "Solution | None" = field(default=None, compare=False, repr=False)
    """What the command line has already worked out."""

    @property
    def title(self) -> str:
        return self.level.name or "Untitled"


@dataclass(frozen=True)
class BrokenLevel:
    """A file that cannot be read as a level."""

    path: Path
    problem: str

    @property
    def title(self) -> str:
        return self.path.name


def built_in_entry(built_in: BuiltIn) -> LevelEntry:
    return LevelEntry(read_level(built_in.path), built_in.path, built_in.name, built_in.pack)


def open_entry(name_or_path: str | Path) -> LevelEntry:
    """A built-in level by its name, or any level file. It may be unfinished."""
    path = find_level(str(name_or_path))
    for built_in in built_in_levels():
        if built_in.path == path:
            return built_in_entry(built_in)
    return LevelEntry(read_level(path), path)


def solve_entry(entry: LevelEntry, seed: int) -> "Solution":
    """A refusal names the level's file."""
    from game.learn.solver import solve_level  # scipy is too slow to import on the way to the menu.

    # Random walls or an edit make it another level.
    if entry.solved and entry.solved.table.level is entry.level:
        return entry.solved
    try:
        return solve_level(entry.level, seed)
    except LevelError as error:
        raise error.within(entry.path or entry.title) from None


class UserLevels:
    """The user's own levels. Whatever writes may raise `SaveError`."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "levels"
        self._bin = data_folder / "deleted-levels"

    def all(self) -> list[LevelEntry | BrokenLevel]:
        """By title, broken ones last. This reads every file, so a scene calls it on a job."""
        return _read_folder(self.folder)

    def deleted(self) -> list[LevelEntry | BrokenLevel]:
        return _read_folder(self._bin)

    def owns(self, path: Path | None) -> bool:
        return path is not None and path.parent.resolve() == self.folder.resolve()

    def save(self, level: Level, path: Path | None = None) -> LevelEntry:
        """Overwrites `path`. With none, makes a new file named after the level."""
        path = path or free_path(self.folder, level.name, ".json")
        write_atomic(path, level_text(level))
        return LevelEntry(level, path)

    def rename(self, path: Path, name: str) -> LevelEntry:
        """The file keeps its own name, so that a text editor which has it open is not misled."""
        return self.save(replace(read_level(path), name=name), path)

    def delete(self, path: Path) -> Path:
        """Moves the file to the bin, and returns the path that `restore` takes."""
        return _move(path, self._bin)

    def restore(self, deleted: Path) -> Path:
        return _move(deleted, self.folder)


def _move(path: Path, folder: Path) -> Path:
    target = folder / path.name
    with saving(target):
        return path.rename(free_path(folder, path.stem, ".json") if target.exists() else target)


def _read_folder(folder: Path) -> list[LevelEntry | BrokenLevel]:
    found: list[LevelEntry | BrokenLevel] = []
    # macOS leaves a hidden "._name.json" beside each file on a memory stick.
    for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]")):
        stop_if_cancelled()
        try:
            found.append(LevelEntry(read_level(path), path))
        except (LevelError, OSError) as error:
            found.append(BrokenLevel(path, str(error)))
    return sorted(found, key=lambda entry: (isinstance(entry, BrokenLevel), entry.title.casefold()))
