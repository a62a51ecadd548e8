"""Saved brains: a zip of one JSON header and raw little-endian arrays. Loading runs no code."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.learn.agents.registry import traits_of
from game.learn.settings import Settings, with_agent
from game.learn.trainer import Trainer
from game.learn.training.brain import Brain, TrainingProgress
from game.learn.training.feature_brain import FeatureBrain
from game.store.brain_format_1 import upgraded_arrays, upgraded_header
from game.store.files import data_folder, free_path, newest_first, write_atomic
from game.world.compile import open_world
from game.world.files.writing import level_text
from game.world.level import Level, LevelError
from game.world.reading import parse_level
from game.world.world import World

FORMAT = 2
SUFFIX = ".brain"

_HEADER, _LEVEL = "brain.json", "level.json"
_LARGEST_FILE = 1 << 30
_LONGEST_TEXT, _LONGEST_NAME = 2_000_000, 300
_LARGEST_NUMBER = 1e100
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    TypeError,
    ValueError,
    RuntimeError,
    LevelError,
)


class BrainError(OSError):
    """Why a brain could not be loaded, as one line."""


class ChangedLevelError(BrainError):
    """The brain is sound, but it learned some other level."""

    def __init__(self, path: Path, difference: str) -> None:
        super().__init__(f"{path}: {difference}; use the same level and seed")
        self.difference = difference


class Label(NamedTuple):
    """What a brain file says about itself."""

    level: Level  # With its random walls placed.
    settings: Settings
    progress: TrainingProgress
    format: int

    def fits(self, level: Level) -> bool:
        """Whether the rules are the same. Names, hints and looks may differ."""
        return _rules_of(self.level) == _rules_of(level)

    def plays(self, level: Level) -> bool:
        """Weights mean the same on every level, and a table only on its own."""
        return traits_of(self.settings).keeps == "weights" or self.fits(level)


class _Version(msgspec.Struct):
    format: int


class _Header(_Version):
    settings: Settings
    progress: TrainingProgress


def brains_folder() -> Path:
    return data_folder() / "brains"


def saved_brains() -> list[Path]:
    """Those in the user's folder, the newest first."""
    return newest_first(brains_folder(), f"*{SUFFIX}")


def save_brain(brain: Brain, path: Path | None = None) -> Path:
    """With no path, a new file in the user's folder, named after the level and the agent."""
    level = brain.world.level
    path = path or free_path(brains_folder(), f"{level.name[:24]} {short_name(brain)}", SUFFIX)
    write_atomic(path, brain_bytes(brain))
    return path


def brain_bytes(brain: Brain) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # Of a user's agent, only the file's name is kept, to be shown.
        settings = with_agent(brain.settings, Settings(short_name(brain)))
        header = _Header(FORMAT, settings, brain.progress)
        archive.writestr(_HEADER, msgspec.json.encode(header))
        archive.writestr(_LEVEL, level_text(brain.world.level))
        for name, array in brain.arrays.items():
            if array.size:
                stored = array.astype(array.dtype.newbyteorder("<"), copy=False)
                archive.writestr(name, stored.ravel().view(np.uint8).data)
    return content.getvalue()


def read_label(path: Path) -> Label:
    """Quick, whatever the size of the brain."""
    with _opened(path) as archive:
        text = _read_text(archive, _HEADER)
        version = msgspec.json.decode(text, type=_Version).format
        if version > FORMAT:
            raise BrainError(f"{path}: brain format {version} is too new; update the game")
        fields = msgspec.json.decode(text, type=dict)
        header = msgspec.convert(upgraded_header(fields) if version == 1 else fields, _Header)
        _require(len(traits_of(header.settings).title) <= _LONGEST_NAME)
        level = parse_level(_read_text(archive, _LEVEL))
        return Label(level, header.settings, header.progress, version)


def load_brain(path: Path, world: World | None = None) -> Brain:
    """On the level given, if it can play there. With none, on its own level."""
    label = read_label(path)
    if world and not label.plays(world.level):
        raise ChangedLevelError(path, _what_changed(label.level, world.level))
    with _opened(path) as archive:
        # The level alone decides how much is allocated, never a size that the file claims.
        blank = Trainer(world or open_world(label.level), label.settings).brain
        read, progress = partial(_read_array, archive), label.progress
        # Counts of tries are of its own level's cells.
        left_blank = {} if label.fits(blank.world.level) else {"tries": blank.arrays["tries"]}
        wanted = {n: array for n, array in blank.arrays.items() if n not in left_blank}
        found = (
            upgraded_arrays(read, blank)
            if label.format == 1
            else {n: read(n, array.dtype.type, array.size) for n, array in wanted.items()}
        )
        arrays = {n: _filled(blank.arrays[n], a) for n, a in found.items() if a is not None}
        arrays |= left_blank
        _require(arrays.keys() >= blank.needed_arrays)
        # Compiled loops follow these numbers without checking them.
        _require(np.max(arrays.get("model.next_state", 0)) <= blank.row_of[-1])
        _require(progress.exploration <= 1 or label.settings.selection == "softmax")
        _require(max(abs(progress.first_guess), abs(progress.best_reward)) < _LARGEST_NUMBER)
        if left_blank and isinstance(blank, FeatureBrain):
            blank = replace(blank, came_from=label.level.name or "Untitled")
        return replace(blank, progress=progress, arrays=arrays)


def short_name(brain: Brain) -> str:
    return brain.agent.title if brain.agent.own else brain.agent.name


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if path.stat().st_size > _LARGEST_FILE:
        raise BrainError(f"{path}: the file is over the limit of 1 GB; check that it is a brain")
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                yield archive
        except BrainError:
            raise
        except (*_DAMAGE, OSError, msgspec.DecodeError) as error:
            message = f"{path}: this is not a brain file, or it is damaged; train and save it again"
            raise BrainError(message) from error


def _require(sound: object) -> None:
    if not sound:
        raise ValueError


def _read_text(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(_LONGEST_TEXT)


def _read_array(archive: zipfile.ZipFile, name: str, dtype: type, size: int) -> NDArray[Any] | None:
    if name not in archive.namelist():
        return None
    stored = np.dtype(dtype).newbyteorder("<")
    _require(archive.getinfo(name).file_size == size * stored.itemsize)
    with archive.open(name) as member:
        return np.frombuffer(member.read(size * stored.itemsize), stored)


def _filled(array: NDArray[Any], numbers: NDArray[Any]) -> NDArray[Any]:
    """Whole numbers are counts and places, but for those of one byte, which are signs."""
    low, high = float(numbers.min()), float(numbers.max())
    if array.dtype.kind == "f":
        _require(low > -_LARGEST_NUMBER and high < _LARGEST_NUMBER)
    else:
        least, most = (-1, 1) if array.itemsize == 1 else (0, 2**60)
        _require(low >= least and high <= most and (numbers % 1 == 0).all())
    array[:] = numbers.reshape(array.shape)
    return array


def _rules_of(level: Level) -> Level:
    return msgspec.structs.replace(
        level, schema="", name="", author="", hint="", theme="lab", rival_paces=None
    )


def _what_changed(learned: Level, level: Level) -> str:
    old, new = (msgspec.structs.asdict(_rules_of(each)) for each in (learned, level))
    changed = ", ".join(name for name in old if old[name] != new[name])
    return f"this brain learned {learned.name!r}, and this level differs from that in its {changed}"
