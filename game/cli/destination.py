"""Where a command writes. Every file that a command makes goes through a `Destination`."""

import argparse
import os
import struct
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from game.cli.output import plain
from game.store.files import check_writable, free_path, saving, write_atomic

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
# The sizes of a chart with two panels, and with three.
_CHART_STARTS = tuple(_PNG_START + struct.pack(">II", 1280, height) for height in (1040, 1320))
_STDOUT = 1


class FileKind(NamedTuple):
    """The files that a command may replace. None can be a level that it reads."""

    name: str
    includes: Callable[[Path], bool]


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1000)


NOTHING = FileKind("empty", lambda _: False)
PICTURE = FileKind("a PNG picture", lambda path: _start_of(path).startswith(_PNG_START))
# `compare` adds ".png" by itself, so being a picture is not enough.
CHART = FileKind("a chart made by compare", lambda path: _start_of(path).startswith(_CHART_STARTS))


def same_as(content: bytes, name: str) -> FileKind:
    return FileKind(
        name, lambda path: path.stat().st_size == len(content) and path.read_bytes() == content
    )


def results_sheet(header: Sequence[str]) -> FileKind:
    """A column that `compare` does not write is someone's work."""

    def includes(path: Path) -> bool:
        first_line = _start_of(path).decode("utf-8-sig", "replace").partition("\n")[0]
        return {"agent", "seed", "optimal_value"} <= {*first_line.strip().split(",")} <= {*header}

    return FileKind("a table made by compare", includes)


class Destination:
    """Make it before the work, so that a slip of the hand loses neither the work nor a file.

    A file is written whole or not at all, and a pipe or a terminal is simply written to.
    """

    def __init__(self, args: argparse.Namespace, path: Path, kind: FileKind) -> None:
        self.path, self._kind = path, kind
        self._stream: BinaryIO | None = None
        with saving(path):
            if _is_stdout(path):
                if getattr(args, "json", False):
                    args.usage_error(f"--json needs {self} for itself; name a file")
                self._stream = os.fdopen(os.dup(_STDOUT), "wb")
                sys.stdout = sys.stderr  # The command's report must not get into the file.
            elif is_stream(path):
                self._stream = path.open("wb")
            elif self._is_taken():
                args.usage_error(
                    f"{self} already exists and is not {kind.name}; "
                    "choose another name, or delete it first"
                )
            else:
                check_writable(path)

    def __str__(self) -> str:
        return plain(str(self.path))

    def write(self, content: bytes) -> None:
        """If some other file has taken the name meanwhile, `path` becomes a free one beside it."""
        with saving(self.path):
            if self._stream:
                with suppress(BrokenPipeError), self._stream:
                    self._stream.write(content)
                return
            if self._is_taken():
                self.path = free_path(self.path.parent, self.path.stem, self.path.suffix)
            write_atomic(self.path, content)

    def _is_taken(self) -> bool:
        """An empty file, as `mktemp` makes, holds no work."""
        path = self.path
        if not path.is_file():
            return path.exists()
        return path.stat().st_size > 0 and not self._kind.includes(path)


def is_stream(path: Path) -> bool:
    return path.is_fifo() or path.is_char_device() or _is_stdout(path)


def _is_stdout(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(_STDOUT)) and not path.samefile(os.devnull)
    except OSError:
        return False
