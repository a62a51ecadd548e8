"""A level that is only its rows: bare lines, a spreadsheet's cells, or a pasted list."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase, digits
from textwrap import dedent

from msgspec import inspect
from msgspec.structs import replace

from game.world.files.fields import conform, quoted
from game.world.files.grid import Source, drawn_walls, has_empty_cell, joined, with_clean_grid
from game.world.level import Level, LevelError, Rewards
from game.world.tiles import BUILT_IN_TILES, Tile

_FROZEN_LAKE = Level(grid=(), theme="lake", rewards=Rewards(step=0, exit=1, pit=0), slip=2 / 3)
_LAKE_TILES = str.maketrans("FHG", ".OE")
_LIST_PART = re.compile(r"""b?"([^"\n]*)"|b?'([^'\n]*)'|(#.*)|([\[\]]|[^\s,\[\]]+)""")


def level_from_text(text: str, name: str) -> Level:
    text = "\n".join(text.splitlines())
    if block := re.search(r"""("{3}|'{3}|```)(?:\\|[a-z]+\n)?(.+)\1""", text, re.S):
        text = block[2]
    if re.match(r"\s*(\w+\s*=\s*)?\(", text):
        text = text.replace("(", "[").replace(")", "]")
    if "[" in text:
        return level_from_rows(_listed_rows(text), name)
    lines = text.splitlines()
    _refuse_notes(lines)
    separator = next((s for s in ",;\t" if any(s in line.strip() for line in lines)), None)
    quote = "'" if text.lstrip().startswith("'") else '"'
    if separator is None and not text.lstrip().startswith(quote):
        return _level(lines, name, "lines")
    try:
        lines = dedent(text).splitlines()
        cells = list(
            csv.reader(lines, delimiter=separator or ",", quotechar=quote, skipinitialspace=True)
        )
    except csv.Error:
        raise LevelError("a cell is far too long; write one character a cell") from None
    if all(not "".join(row[1:]).strip() for row in cells):
        return _level(["".join(row[:1]) for row in cells], name, "lines")
    labels = "".join(cells[0]).strip()
    if len(labels) > 2 and labels[:9] in f"{digits} {ascii_uppercase}":
        raise LevelError("line 1: it numbers the columns; save the map with no header or index")
    return _level(cells, name, "sheet")


def level_from_rows(rows: Sequence[object], name: str = "") -> Level:
    """Each row is a text, or a list of characters."""
    return _level(rows, name, "list")


def _level(rows: Sequence[object], name: str, source: Source) -> Level:
    texts = [joined(row, y) for y, row in enumerate(rows)]
    grid: tuple[str, ...] = conform(texts, inspect.VarTupleType(inspect.StrType()), "grid")
    used = set("".join("".join(grid).upper().split()))
    if used <= set("SFHG") and used & set("FHG"):
        if "G" not in used:
            raise LevelError("this FrozenLake map has no goal; add a G")
        level = replace(_FROZEN_LAKE, grid=tuple(r.upper().translate(_LAKE_TILES) for r in grid))
    else:
        walls = dict.fromkeys(map(ord, drawn_walls(used)), "#")
        level = Level(grid=tuple(row.translate(walls) for row in grid))
    legend = {" ": Tile()} if source == "list" and has_empty_cell(rows) else {}
    level = with_clean_grid(replace(level, name=name, legend=legend), source)
    _refuse_borrowed_letters(level, used)
    return level


def _refuse_borrowed_letters(level: Level, used: set[str]) -> None:
    """Other mazes write X for a wall and O for open floor. Here they would play, but wrongly."""
    top, bottom, cells = level.grid[0], level.grid[-1], set("".join(level.grid))
    walled = top[0] + top[-1] + bottom[0] + bottom[-1] == "XXXX"
    swaps = []
    if "X" in used and "#" not in cells and (walled or "." not in used):
        swaps.append('"X" with "#"')
    if "O" in used and cells <= set("SEGOX#"):
        swaps.append('"O" with "."')
    if swaps:
        raise LevelError(
            f"X is a cliff here, and O a pit; for a maze, replace {' and '.join(swaps)}, "
            'or keep them by making it a JSON level: {"grid": [the rows in quotes]}'
        )


def _refuse_notes(lines: list[str]) -> None:
    """A title or a comment would otherwise be reported as a dozen unknown tiles."""
    lengths = Counter(len(line.rstrip()) for line in reversed(lines) if line.strip())
    usual = max(lengths, key=lengths.__getitem__, default=0)
    rows = "".join(line for line in lines if len(line.rstrip()) == usual)
    known = set(f"{rows}{''.join(BUILT_IN_TILES)}".upper())
    for number, line in enumerate(lines, 1):
        if sum(char.isalnum() and char not in known for char in line.upper()) > 1:
            raise LevelError(
                f"line {number}: {quoted(line.strip())} is not a row like the others; "
                "remove titles and notes, so that the file holds only the map"
            )


def _listed_rows(text: str) -> list[object]:
    """Reads the brackets as Python, JSON or numpy print them. Nothing is evaluated."""
    rows: list[object] = []
    lists, unquoted = [rows], False
    fix = 'write the rows as ["S..", "..E"], or one a line with no brackets'
    for part in _LIST_PART.finditer(text, text.index("["), text.rfind("]") + 1):
        double, single, comment, bare = part.groups()
        if bare == "[" and len(lists) < 3:
            lists[-1].append(inner := list[object]())
            lists.append(inner)
        elif bare == "]" and len(lists) > 1:
            lists.pop()
        elif bare in ("[", "]") or (len(lists) == 1 and not comment):
            line = text.count("\n", 0, part.start()) + 1
            raise LevelError(f"line {line}: {quoted(part[0])} is out of place in a list; {fix}")
        elif not comment:
            unquoted |= bool(bare)
            lists[-1].append(bare or double or single or "")
    if len(lists) > 1 or not rows:
        raise LevelError(f"a bracket is never closed; {fix}")
    rows = rows[0] if len(rows) == 1 and isinstance(rows[0], list) else rows
    if unquoted and not all(isinstance(row, list) for row in rows):
        raise LevelError(f"the list does not show where its rows end; {fix}")
    return rows
