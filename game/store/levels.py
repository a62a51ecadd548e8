"""Levels with their origin, and the folder of those that the user made."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.store.files import SaveError, free_path, safe_stem, saving, write_atomic
from game.world.catalogue import BuiltIn, built_in_levels, find_level
from game.world.files.writing import level_text
from game.world.jobs import stop_if_cancelled
from game.world.level import Level, LevelError
from game.world.reading import is_text_map, read_file, read_level

if TYPE_CHECKING:
    from game.learn.solver import Solution, Unsolved

LEVEL_SUFFIXES = (".json", ".txt", ".csv", ".tsv", ".map", ".maze")


@dataclass(frozen=True)
class LevelEntry:
    """A level and where it came from. With no `path` it is unsaved, or generated."""

    level: Level
    path: Path | None = None
    built_in: str | None = None
    pack: str | None = None
    solved: "Solution | Unsolved | None" = field(default=None, compare=False, repr=False)
    """What the command line has already worked out."""
    folder: str = field(default="", compare=False)
    """The subfolder of the user's levels that it is listed under."""

    @property
    def title(self) -> str:
        return self.level.name or "Untitled"


@dataclass(frozen=True)
class BrokenLevel:
    """A file that cannot be read as a level."""

    path: Path
    problem: str
    folder: str = ""

    @property
    def title(self) -> str:
        return self.path.name


Listing = list[LevelEntry | BrokenLevel]


def built_in_entry(built_in: BuiltIn) -> LevelEntry:
    return LevelEntry(read_level(built_in.path), built_in.path, built_in.name, built_in.pack)


def open_entry(name_or_path: str | Path) -> LevelEntry:
    """A built-in level by its name, or any level file. It may be unfinished."""
    path = find_level(str(name_or_path))
    for built_in in built_in_levels():
        if built_in.path == path:
            return built_in_entry(built_in)
    return LevelEntry(read_level(path), path)


def solve_entry(
    entry: LevelEntry, seed: int, *, needs_table: bool = False
) -> "Solution | Unsolved":
    """A refusal names the level's file."""
    # scipy is too slow to import on the way to the menu.
    from game.learn.solver import solve_if_possible
    from game.world.compile import compile_level, open_world

    # Random walls or an edit make it another level.
    if entry.solved and entry.solved.world.level is entry.level:
        return entry.solved
    try:
        return solve_if_possible((compile_level if needs_table else open_world)(entry.level, seed))
    except LevelError as error:
        raise error.within(entry.path or entry.title) from None


def takes_json(path: Path) -> bool:
    """False for a text map, which cannot hold a level's settings and so is never written to."""
    try:
        read_level(path)
        return not read_file(path, "level", lambda raw, _: is_text_map(raw))
    except LevelError:
        return path.suffix.lower() == ".json"


class UserLevels:
    """The user's own levels. Whatever writes may raise `SaveError`."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "levels"
        self._bin = data_folder / "deleted-levels"

    def all(self) -> Listing:
        """By folder and title, broken ones last. This reads every file, so call it on a job."""
        return _read_folder(self.folder)

    def deleted(self) -> Listing:
        return _read_folder(self._bin)

    def owns(self, path: Path | None) -> bool:
        return path is not None and path.parent.resolve().is_relative_to(self.folder.resolve())

    def save(self, level: Level, path: Path | None = None) -> LevelEntry:
        """Overwrites `path`. With none, makes a new file named after the level."""
        if path and not takes_json(path):
            raise SaveError(f"{path.name} is a text map, which cannot hold a level's settings.")
        path = path or free_path(self.folder, level.name, ".json")
        write_atomic(path, level_text(level))
        return LevelEntry(level, path)

    def rename(self, path: Path, name: str) -> LevelEntry:
        """A JSON file keeps its own name, so that a text editor which has it open is not misled."""
        level = read_level(path)
        if takes_json(path):
            return self.save(replace(level, name=name), path)
        if safe_stem(name) != path.stem:  # A text map has no name but its file's.
            with saving(path):
                path = path.rename(free_path(path.parent, name, path.suffix))
        return LevelEntry(read_level(path), path)

    def delete(self, path: Path) -> Path:
        """Moves the file to the bin, and returns the path that `restore` takes."""
        return _move(path, self.folder, self._bin)

    def restore(self, deleted: Path) -> Path:
        return _move(deleted, self._bin, self.folder)


def _move(path: Path, source: Path, destination: Path) -> Path:
    """The file keeps its subfolder."""
    if not path.is_relative_to(source):  # The editor knows a file by its resolved path.
        source = source.resolve()
    folder = destination / path.parent.relative_to(source)
    target = folder / path.name
    with saving(target):
        return path.rename(free_path(folder, path.stem, path.suffix) if target.exists() else target)


def _read_folder(root: Path) -> Listing:
    found: Listing = []
    for path in _files_under(root):
        stop_if_cancelled()
        folder = "/".join(path.relative_to(root).parts[:-1])
        try:
            found.append(LevelEntry(read_level(path), path, folder=folder))
        except (LevelError, OSError) as error:
            found.append(BrokenLevel(path, str(error), folder))
    return sorted(
        found, key=lambda e: (e.folder.casefold(), isinstance(e, BrokenLevel), e.title.casefold())
    )


def _files_under(root: Path) -> Iterator[Path]:
    seen = set()
    for folder, subfolders, names in os.walk(root, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            subfolders.clear()
            continue
        seen.add(real)
        # Hidden names are skipped: macOS leaves a "._name.json" beside each file on a memory stick.
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and name.lower().endswith(LEVEL_SUFFIXES):
                yield Path(folder, name)
