"""Unsaved editor work, kept on disk so that it outlives a crash.

Each open editor has a slot: a file of its own, and a lock that the system frees when the game
dies. So a draft whose lock is free was left behind, and two games never share one.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.store.files import SaveError, free_path, newest_first, saving, set_aside, write_atomic
from game.store.levels import UserLevels
from game.store.records import Record
from game.world.files.writing import level_text
from game.world.level import Level, LevelError
from game.world.reading import parse_level


class Draft(NamedTuple):
    level: Level
    path: Path | None = None
    saved: Level | None = None
    """What `path` held, so that a later change to that file is not overwritten unasked."""


class _DraftFile(Record, frozen=True, kw_only=True):
    level: str = ""
    path: bytes = b""
    saved: str = ""


class DraftSlot:
    """Writes on a thread of its own, because waiting for the disk would stutter a stroke."""

    def __init__(self, data_folder: Path, name: str = "") -> None:
        from filelock import FileLock  # It imports asyncio, which would slow the launch.

        self.path = data_folder / "drafts" / f"{name or os.urandom(8).hex()}.json"
        self.trouble = ""
        """Why the draft could not be written or read."""
        self._lock = FileLock(self.path.with_suffix(".lock"), timeout=0, thread_local=False)
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._wanted: Draft | None = None
        self._written: Draft | None = None

    def keep(self, draft: Draft | None) -> None:
        """With None, there is nothing left to lose and the file goes."""
        self._wanted = draft
        self._writer.submit(self._write_latest)

    def flush(self) -> None:
        self._writer.submit(self._write_latest).result()

    def close(self) -> None:
        """A draft that is still kept is left for the next game to find."""
        self._writer.shutdown()
        if self._lock.is_locked:
            self._lock.release(force=True)
            if not self.path.exists():
                with suppress(OSError):
                    self.path.with_suffix(".lock").unlink()

    def claim(self) -> Draft | None:
        """Takes over a draft that was left behind. None if it is in use, gone or unreadable."""
        try:
            self._lock.acquire()
            self._wanted = self._written = self._read()
        except OSError:
            return None
        return self._written

    def _read(self) -> Draft | None:
        raw = self.path.read_bytes()
        try:
            if msgspec.json.decode(raw, type=Record).format <= _DraftFile().format:
                return _decoded(raw)
            self.trouble = "An unsaved level is waiting for a newer version of the game."
        except (msgspec.DecodeError, UnicodeError, RecursionError, LevelError):
            self.trouble = f"An unsaved level was damaged. It is kept as {set_aside(self.path)}."
        return None

    def _write_latest(self) -> None:
        draft = self._wanted
        if draft is self._written:
            return
        try:
            with saving(self.path):
                if not self._lock.is_locked:
                    self._lock.acquire()
                if draft:
                    write_atomic(self.path, _encoded(draft))
                else:
                    self.path.unlink(missing_ok=True)
        except SaveError as error:
            self.trouble = str(error)
        else:
            self._written, self.trouble = draft, ""


def left_behind(
    data_folder: Path, warn: Callable[[str], None] | None = None
) -> Iterator[tuple[str, Draft]]:
    """The name and the draft of each slot that no running game holds, the newest first."""
    for path in newest_first(data_folder / "drafts", "[!.]*.json"):
        with closing(DraftSlot(data_folder, path.stem)) as slot:
            draft = slot.claim()
        if draft:
            yield path.stem, draft
        elif warn and slot.trouble:
            warn(slot.trouble)


def move_to_bin(data_folder: Path, name: str) -> None:
    """Turns a draft that was left behind into a deleted level, which can be brought back."""
    with closing(DraftSlot(data_folder, name)) as slot:
        if draft := slot.claim():
            levels = UserLevels(data_folder)
            path = free_path(levels.folder, draft.level.name, ".json")
            levels.save(draft.level, path)
            levels.delete(path)
            slot.keep(None)


def _encoded(draft: Draft) -> bytes:
    record = _DraftFile(
        level=level_text(draft.level),
        path=os.fsencode(draft.path or ""),
        saved=level_text(draft.saved) if draft.saved else "",
    )
    return msgspec.json.encode(record)


def _decoded(raw: bytes) -> Draft:
    record = msgspec.json.decode(raw, type=_DraftFile)
    return Draft(
        parse_level(record.level.encode()),
        Path(os.fsdecode(record.path)) if record.path else None,
        parse_level(record.saved.encode()) if record.saved else None,
    )
