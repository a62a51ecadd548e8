"""What every command needs in order to print."""

import json
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Event

import msgspec


def print_json(result: Mapping[str, object]) -> None:
    """Strict, ASCII-only JSON: msgspec writes null for NaN and the infinities."""
    print(json.dumps(msgspec.json.decode(msgspec.json.encode(result))))


def plain(text: str) -> str:
    """A user's text with nothing in it that a terminal would obey."""
    return "".join(char if char.isprintable() else " " for char in text)


def columns(rows: Sequence[Sequence[str]], *, left: int = 1) -> str:
    """A table whose first `left` columns are flush left, and the rest flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            text.ljust(width) if i < left else text.rjust(width)
            for i, (text, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each amount done. Shows only on a terminal, after a second."""
    from tqdm import tqdm

    with tqdm(
        total=total, unit=unit, unit_scale=True, delay=1, leave=False, disable=None, file=sys.stderr
    ) as bar:
        yield bar.update


@contextmanager
def ctrl_c() -> Iterator[Event]:
    """Ctrl+C sets the event instead of raising, so that work stops between two whole steps."""
    pressed = Event()
    previous = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, previous)
