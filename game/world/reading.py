"""Reads a level file as people really type and save it."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import inspect
from msgspec.structs import replace

from game.world.fields import Pairs, conform, quoted
from game.world.level import FORMAT, MAX_SIDE, Level, LevelError, place_of
from game.world.tiles import BUILT_IN_TILES

MAX_FILE_BYTES = 1 << 20
T = TypeVar("T")


def read_level(path: Path) -> Level:
    """The level in a file, finished or not. Any LevelError starts with the path."""
    return read_file(path, "level", parse_level)


def read_file(path: Path, kind: str, parse: Callable[[bytes, str], T]) -> T:
    """`parse` gets the bytes, and the file's name as a default."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
        return parse(raw, path.stem.encode(errors="replace").decode())
    except OSError as error:
        raise LevelError(f"{path}: {error.strerror}; give a {kind} file that can be read") from None
    except LevelError as error:
        raise error.within(path) from None


def parse_level(raw: bytes, default_name: str = "") -> Level:
    return level_from(parse_json(raw, "level", '{"grid": ["S.E"]}'), default_name)


def level_from(document: Pairs, default_name: str) -> Level:
    refuse_newer_format(document, FORMAT)
    level: Level = conform(document, _level_model())
    for char in level.legend:
        if len(char) != 1 or char.isspace() or not char.isprintable():
            raise LevelError(f"field legend: {quoted(char)} cannot be a tile; use one character")
    return replace(level, name=level.name or default_name, grid=_clean_grid(level))


@cache
def _level_model() -> inspect.Type:
    return inspect.type_info(Level)


def parse_json(raw: bytes, kind: str, sample: str) -> Pairs:
    example = f"a {kind} looks like {sample}"
    if len(raw) > MAX_FILE_BYTES:
        raise LevelError(f"the file is over the limit of 1 MB; check that it is a {kind}")
    try:
        document = json.loads(raw, object_pairs_hook=Pairs)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise LevelError(f"the file is empty; {example}") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise LevelError(f"{place}: {_json_fault(error)}") from None
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise LevelError(f"line {line}: this is not Unicode text; save it as UTF-8") from None
    except RecursionError:
        raise LevelError(f"the brackets are past the limit of nesting; {example}") from None
    except ValueError:
        raise LevelError("a number has thousands of digits; shorten it") from None
    if not isinstance(document, Pairs):
        raise LevelError(f"line 1: found {quoted(document)}; {example}")
    return document


def _json_fault(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "the file stops too soon; close its quotes and brackets, or restore the rest"
    if "trailing comma" in error.msg or (
        rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(",")
    ):
        return "nothing follows the last comma; remove it"
    if rest[0] in "'‘’“”":
        return 'JSON has only straight double quotes; use "'
    if rest[0] in "/#":
        return "JSON has no comments; remove it, or put a grid row in quotes"
    fault = error.msg.removesuffix(" at").lower()
    return f"not valid JSON ({fault}); check the commas, quotes and brackets here"


def refuse_newer_format(document: Pairs, newest: int) -> None:
    """Comes first, since a newer format's fields would be reported as misspellings."""
    for name, value in document:
        if name.strip().lower() == "format":
            number = conform(value, inspect.IntType(), "format")
            if number > newest:
                raise LevelError(
                    f"field format: {quoted(number)} is newer than this game's format {newest}; "
                    "update the game"
                )


def _clean_grid(level: Level) -> tuple[str, ...]:
    # Rows keep the numbers that they have in the file, empty ones counted.
    rows = {y: row for y, typed in enumerate(level.grid) if (row := "".join(typed.split()))}
    if not rows:
        raise LevelError('field grid: it has no rows; add some, such as "S.E"')
    widths = [len(row) for row in rows.values()]
    if max(len(rows), *widths) > MAX_SIDE:
        raise LevelError(
            f"field grid: {max(widths)} x {len(rows)} cells is over the limit of "
            f"{MAX_SIDE} x {MAX_SIDE}; make it smaller"
        )
    width = max(widths, key=widths.count)
    spelling = {char.swapcase(): char for char in BUILT_IN_TILES} | {c: c for c in level.tiles}
    for y, row in rows.items():
        if len(row) != width:
            raise LevelError(
                f"grid row {y + 1}: it has {len(row)} tiles where others have {width}; "
                'make all rows the same length ("." is floor, and spaces do not count)'
            )
        for x, char in enumerate(row):
            if char not in spelling:
                raise LevelError(
                    f"grid {place_of((x, y))}: {quoted(char)} is not a tile; "
                    f"use one of {' '.join(list(level.tiles)[:40])} or add it to the legend"
                )
    return tuple("".join(spelling[char] for char in row) for row in rows.values())
