"""Standard output and error that may be closed, or whose reader may leave."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


class _Stream:
    """Drops what nobody reads, so that the command runs on to its own exit status."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._dropped_on_failure():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._dropped_on_failure():
            self._stream.flush()

    @contextmanager
    def _dropped_on_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes the stream again on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if not isinstance(error, BrokenPipeError):
                raise


@contextmanager
def safe_streams() -> Iterator[None]:
    out, err = (
        cast(TextIO, _Stream(stream or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")))
        for stream in (sys.stdout, sys.stderr)
    )
    with redirect_stdout(out), redirect_stderr(err):
        yield
