"""Reads a level file as people really type and save it."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import inspect
from msgspec.structs import replace

from game.world.files.fields import Pairs, conform, quoted
from game.world.files.grid import has_empty_cell, joined, with_clean_grid
from game.world.files.text_maps import level_from_text
from game.world.level import FORMAT, Level, LevelError
from game.world.tiles import Tile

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
        raise LevelError(f"{error.strerror}; give a {kind} file that can be read").within(
            path
        ) from None
    except LevelError as error:
        raise error.within(path) from None


def parse_level(raw: bytes, default_name: str = "") -> Level:
    if is_text_map(raw):
        return level_from_text(_decode(raw, "level"), default_name)
    return level_from(parse_json(raw, "level", '{"grid": ["S.E"]}'), default_name)


def is_text_map(raw: bytes) -> bool:
    """Told by what the file holds, since people name files freely."""
    text = _decode(raw, "level")
    return bool(text.strip()) and "{" not in text and '"grid"' not in text


def level_from(document: Pairs, default_name: str) -> Level:
    refuse_newer_format(document, FORMAT)
    fields, legend = [], {}
    for name, value in document:
        if name.strip().lower() == "grid" and isinstance(value, list):
            legend = {" ": Tile()} if has_empty_cell(value) else {}
            value = [joined(row, y) for y, row in enumerate(value)]
        fields.append((name, value))
    level: Level = conform(Pairs(fields), _level_model())
    for char in level.legend:
        if len(char) != 1 or not char.isprintable():
            raise LevelError(f"field legend: {quoted(char)} cannot be a tile; use one character")
    level = replace(level, name=level.name or default_name, legend=legend | level.legend)
    return with_clean_grid(level, "json")


@cache
def _level_model() -> inspect.Type:
    return inspect.type_info(Level)


def _decode(raw: bytes, kind: str) -> str:
    if len(raw) > MAX_FILE_BYTES:
        raise LevelError(f"the file is over the limit of 1 MB; check that it is a {kind}")
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise LevelError(f"line {line}: this is not Unicode text; save it as UTF-8") from None


def parse_json(raw: bytes, kind: str, sample: str) -> Pairs:
    example = f"a {kind} looks like {sample}"
    try:
        document = json.loads(_decode(raw, kind), object_pairs_hook=Pairs)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise LevelError(f"the file is empty; {example}") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise LevelError(f"{place}: {_json_fault(error)}") from None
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
    if "{" in rest and not error.doc[: error.pos].strip():
        return "text comes before the first {; remove all that is outside the braces"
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
