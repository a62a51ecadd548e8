"""Turns rows as they were typed into a rectangle of known tiles, or says what stops it."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from game.world.files.fields import quoted
from game.world.files.spaces import Rows, settle_spaces, with_spaces_as_floor
from game.world.level import MAX_SIDE, Level, LevelError, free_char, place_of
from game.world.tiles import BUILT_IN_TILES, Tile, TileKind

Source = Literal["json", "list", "lines", "sheet"]
"""A level's `grid`, or a text map: a list in brackets, bare lines, or a spreadsheet's cells."""

_MOST_NAMED = 26
_LINES_AND_BLOCKS = "[\u2500-\u2590\u2593■]"
_USUAL_MEANINGS = {"H": TileKind.PIT, "0": TileKind.FLOOR} | dict.fromkeys("1W*%+|=", TileKind.WALL)


def joined(row: object, y: int) -> object:
    """A row that is a list of characters as one text, with a space for each empty cell."""
    if not isinstance(row, list):
        return row
    cells = [str(cell).strip() or " " if isinstance(cell, str | int) else "" for cell in row]
    for x, cell in enumerate(cells):
        if len(cell) != 1:
            raise LevelError(
                f"grid {place_of((x, y))}: found {quoted(row[x])}; write one character a cell"
            )
    return "".join(cells)


def has_empty_cell(rows: Sequence[object]) -> bool:
    return any(not str(cell).strip() for row in rows if isinstance(row, list) for cell in row)


def drawn_walls(chars: Collection[str]) -> set[str]:
    """Those that can only be a picture of a wall. A dash with no corners is as often floor."""
    lines = {"+", "-", "|"} if all(char in chars for char in "+-|") else set()
    return lines | {char for char in chars if re.match(_LINES_AND_BLOCKS, char)}


def with_clean_grid(level: Level, source: Source) -> Level:
    """No space is left in the grid or the legend, so nothing else has to know of them."""
    legend = dict(level.legend)
    space = legend.pop(" ", None)
    level = replace(level, legend=legend)
    rows = _spelled(level)
    _refuse_unknown_tiles(level, rows, source)
    if space:
        rows = {y: row for y, row in rows.items() if row}
    elif source == "sheet":
        rows = with_spaces_as_floor(rows, level.tiles)
    else:
        rows = settle_spaces(rows, level.tiles, in_quotes=source != "lines")
    _refuse_bad_shape(rows)

    floor = "."
    if level.tiles[floor] != (space or Tile()) and " " in "".join(rows.values()):
        floor = free_char(level)
        legend = legend | {floor: space or Tile()}
    grid = tuple(row.replace(" ", floor) for row in rows.values())
    return replace(level, grid=grid, legend=legend)


def _spelled(level: Level) -> Rows:
    """With the built-in letters in their own case, and one kind of space."""
    if not "".join(level.grid).strip():
        raise LevelError('field grid: it has no rows; add some, such as "S.E"')
    widths = [width for row in level.grid if (width := len("".join(row.split())))]
    _refuse_too_large(max(widths), len(widths))
    spelling = {char.swapcase(): char for char in BUILT_IN_TILES} | {c: c for c in level.tiles}
    table = {ord(typed): char for typed, char in spelling.items()}
    return {y: re.sub(r"[^\S\t]", " ", row).translate(table) for y, row in enumerate(level.grid)}


def _refuse_too_large(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise LevelError(
            f"field grid: {width} x {height} cells is over the limit of "
            f"{MAX_SIDE} x {MAX_SIDE}; make it smaller"
        )


def _refuse_bad_shape(rows: Rows) -> None:
    widths = [len(row) for row in rows.values()]
    _refuse_too_large(max(widths), len(rows))
    width = max(widths, key=widths.count)
    spaces = "count as tiles here" if " " in "".join(rows.values()) else "do not count here"
    for y, row in rows.items():
        if "\t" in row:
            raise LevelError(f'grid row {y + 1}: a tab has no fixed width; write "." for floor')
        if len(row) != width:
            raise LevelError(
                f"grid row {y + 1}: it has {len(row)} tiles where others have {width}; "
                f'make all rows the same length ("." is floor, and spaces {spaces})'
            )


def _refuse_unknown_tiles(level: Level, rows: Rows, source: Source) -> None:
    counts, tiles = Counter("".join("".join(rows.values()).split())), level.tiles
    unknown = [char for char in counts if char not in tiles]
    if not unknown:
        return
    y = next(y for y, row in rows.items() if unknown[0] in row)
    place = f"grid {place_of((rows[y].index(unknown[0]), y))}"
    if len(unknown) > _MOST_NAMED:
        raise LevelError(
            f"{place}: {len(unknown)} different characters are not tiles; "
            f"check that this is a level, drawn with {' '.join(BUILT_IN_TILES)}"
        )
    if "_" in unknown and "|" in unknown:
        raise LevelError(
            f'{place}: "_" and "|" draw walls between cells, but here a wall fills a cell; '
            'redraw the maze with "#" for wall and "." for floor'
        )
    *others, last = map(quoted, unknown)
    fault = f"{', '.join(others)} and {last} are not tiles" if others else f"{last} is not a tile"
    raise LevelError(f"{place}: {fault}; {_fix(level, counts, source)}")


def _fix(level: Level, counts: Counter[str], source: Source) -> str:
    """Covers a missing start or exit as well, so that one round of edits is enough."""
    tiles = level.tiles
    present = {tiles[char].tile for char in counts if char in tiles}
    missing = [kind for kind in (TileKind.START, TileKind.EXIT) if kind not in present]
    # Elsewhere G is the goal, and a maze may run from A to B.
    goals = [
        c for c in "GB" if c in counts and c not in level.legend and (c == "G" or "A" in counts)
    ]
    goal = dict.fromkeys(goals[:1] if TileKind.EXIT in missing else (), TileKind.EXIT)
    if goal or (TileKind.EXIT in missing and (level.mess_every or TileKind.BED in present)):
        missing.remove(TileKind.EXIT)
    usual = _USUAL_MEANINGS | dict.fromkeys(drawn_walls(counts), TileKind.WALL)
    if not (corner := next(iter(counts))).isascii() and counts[corner] > 1:
        usual[corner.upper()] = TileKind.WALL
    meanings = {}
    for char in (char for char in counts if char not in tiles):
        # A character that appears once is likely to be the start or the exit.
        otherwise = missing if counts[char] == 1 and missing else [TileKind.FLOOR]
        meanings[char] = usual.get(char.upper()) or otherwise.pop(0)
    meanings |= goal

    letters = {tile.tile: char for char, tile in reversed(BUILT_IN_TILES.items())}
    entries = {char: {"tile": kind} for char, kind in meanings.items()}
    legend = json.dumps(entries, ensure_ascii=not "".join(entries).isprintable())
    if source == "json":
        fix = f"add {legend[1:-1]} to the legend" if level.legend else f'add "legend": {legend}'
    else:
        swaps = ", ".join(f'{quoted(c)} with "{letters[k]}" ({k})' for c, k in meanings.items())
        fix = f'replace {swaps}, or make it a JSON level with "legend": {legend}'
    if missing:
        fix += ", and put " + " and ".join(f"an {letters[k]} at the {k}" for k in missing)
    if set(counts) <= set("SFHG"):
        fix += "; or, for FrozenLake's slip and rewards too, keep the rows alone in a text file"
    return f"if this is what you mean, {fix}"
