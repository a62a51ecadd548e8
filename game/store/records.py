"""One small JSON file, such as the settings, that survives damage, full disks and a second game."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.store.files import SaveError, saving, set_aside, write_atomic

LOCK_SECONDS = 3


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """What a file holds. Every field needs a default; a new layout raises that of `format`."""

    format: int = 1


R = TypeVar("R", bound=Record)


class Stored(Generic[R]):
    """A record and its file. Trouble with the file goes to `warn`, and never stops the game."""

    def __init__(self, path: Path, kind: type[R], warn: Callable[[str], None]) -> None:
        self.path = path
        self.value = kind()
        self._kind = kind
        self._warn = warn
        self._unsaved: list[Callable[[R], R]] = []
        try:
            self.value = self._load()
        except SaveError as error:
            warn(str(error))
        except OSError as error:
            warn(f"Cannot read {path}: {error.strerror}.")

    def change(self, edit: Callable[[R], R]) -> None:
        """Applies `edit` to what the file holds now, which another game may have added to.

        If that cannot be saved, `value` changes all the same, and the next change tries again.
        """
        self._unsaved.append(edit)
        try:
            with self._lock():
                value = self._read_or_set_aside()
                for unsaved in self._unsaved:
                    value = unsaved(value)
                write_atomic(self.path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
        except SaveError as error:
            self.value = edit(self.value)
            self._warn(str(error))
        else:
            self.value = value
            self._unsaved.clear()

    def _load(self) -> R:
        """A sound file needs no lock, so a folder that is read-only still loads."""
        if (value := self._read()) is not None:
            return value
        with self._lock():
            return self._read_or_set_aside()

    @contextmanager
    def _lock(self) -> Iterator[None]:
        from filelock import FileLock  # It imports asyncio, which would slow the launch.

        with saving(self.path), FileLock(self.path.with_suffix(".lock"), timeout=LOCK_SECONDS):
            yield

    def _read(self) -> R | None:
        """None if the file is damaged."""
        try:
            fields = json.loads(self.path.read_bytes())
            if msgspec.convert(fields, Record).format > self._kind().format:
                raise SaveError(
                    f"Cannot save {self.path.name}: a newer version of the game owns it."
                )
            # Through JSON again, so that whatever is read can also be written.
            return msgspec.json.decode(msgspec.json.encode(fields), type=self._kind)
        except (FileNotFoundError, NotADirectoryError):
            return self._kind()
        except (ValueError, RecursionError, msgspec.ValidationError):
            return None

    def _read_or_set_aside(self) -> R:
        if (value := self._read()) is not None:
            return value
        self._warn(f"{self.path.name} was damaged. It is kept as {set_aside(self.path).name}.")
        return self.value
