"""Tells spaces that are floor from spaces that only separate or pad tiles."""

import math
import re
from collections.abc import Iterable

from game.world.level import MAX_SIDE, LevelError
from game.world.tiles import Tile, TileKind

Rows = dict[int, str]
"""By their place in the file, so that a message can name it."""


def settle_spaces(rows: Rows, tiles: dict[str, Tile], *, in_quotes: bool) -> Rows:
    """The rows in which each space that is left is floor. They may differ in length.

    Without quotes the end of a row cannot be seen, and editors trim it.
    """
    tight = {y: "".join(row.split()) for y, row in rows.items() if row.strip()}
    drawn = _trimmed({y: rows[y] for y in tight})
    has_floor = _has_floor(rows, tiles)
    may_be_trimmed = not (in_quotes or has_floor or _is_walled(drawn, tiles))
    if may_be_trimmed and " " in "".join(drawn.values()) and _width(drawn) <= MAX_SIDE:
        drawn = {y: row.ljust(_width(drawn)) for y, row in drawn.items()}
    if _all_equal(map(len, tight.values())):
        if _could_be_floor(rows, drawn, has_floor):
            raise _ambiguous(_width(tight), _width(drawn), in_quotes)
        return tight

    is_even = _all_equal(map(len, drawn.values()))
    pitch = _pitch(drawn)
    if has_floor and (not _gaps(drawn) or (pitch > 1 and not is_even)):
        return tight  # A tile is missing, which the caller reports.
    if _is_walled(drawn, tiles):
        return {y: row[::pitch] for y, row in drawn.items()}
    if pitch > 1:
        raise _ambiguous(len(range(0, _width(drawn), pitch)), _width(drawn), in_quotes)
    typed = {len(rows[y]) for y in drawn}
    if in_quotes and len(typed) == 1 and max(typed) > _width(drawn):
        raise _ambiguous(_width(drawn), max(typed), in_quotes)
    return with_spaces_as_floor(rows, tiles) | drawn


def with_spaces_as_floor(rows: Rows, tiles: dict[str, Tile]) -> Rows:
    """Leaves out the margins, and the empty rows that cannot be rows of floor."""
    drawn = _trimmed({y: row for y, row in rows.items() if row.strip()})
    if _has_floor(rows, tiles) or _is_walled(drawn, tiles) or " " not in "".join(drawn.values()):
        return drawn
    width, first, last = _width(drawn), min(drawn), max(drawn)
    for y in sorted(rows.keys() - drawn.keys()):
        if len(rows[y]) >= width:
            drawn[y] = " " * width
        elif first < y < last:
            raise LevelError(
                f"grid row {y + 1}: it is empty, in a map whose spaces are floor; "
                'remove it, or write "." for every floor cell of the map'
            )
    return dict(sorted(drawn.items()))


def _could_be_floor(rows: Rows, drawn: Rows, has_floor: bool) -> bool:
    """For rows that make a grid without their spaces."""
    if any("\t" in row.strip() for row in drawn.values()):
        return False
    is_even, gaps = _all_equal(map(len, drawn.values())), _gaps(drawn)
    layouts = {re.sub(r"\S", "x", row.rstrip()) for row in drawn.values()}
    if has_floor:
        if _all_equal(layout.strip() for layout in layouts):
            return False
        # A doubled space among single ones is a slip of the thumb.
        separated = max(gaps) <= 2 and not any("xx" in layout for layout in layouts)
        return min(gaps) > 1 or (is_even and not separated)
    if _all_equal(map(len, rows.values())) and len(rows) > len(drawn):
        return True  # A whole row of spaces.
    return is_even and not (len(layouts) == 1 and re.fullmatch("x+|x( x)+", min(layouts)))


def _trimmed(rows: Rows) -> Rows:
    """Without the columns at either side that hold no tile."""
    left = min(len(row) - len(row.lstrip()) for row in rows.values())
    right = _width(rows)
    return {y: row[left:right] for y, row in rows.items()}


def _width(rows: Rows) -> int:
    return max(len(row.rstrip()) for row in rows.values())


def _gaps(rows: Rows) -> list[int]:
    return [len(gap) for row in rows.values() for gap in re.findall(r"\s+", row.strip())]


def _pitch(rows: Rows) -> int:
    """2 for a map drawn as "# # #", whose tiles stand in every second column."""
    columns = [[tile.start() for tile in re.finditer(r"\S", row)] for row in rows.values()]
    pitch = math.gcd(*(x for row in columns for x in row)) or 1
    fullest = max(map(len, columns))
    return pitch if fullest == len(range(0, _width(rows), pitch)) > 2 else 1


def _has_floor(rows: Rows, tiles: dict[str, Tile]) -> bool:
    """Whether a character stands for plain floor, so that the spaces need not."""
    used = [tiles[char] for char in set("".join(rows.values())) if not char.isspace()]
    return any(tile.tile is TileKind.FLOOR and not (tile.wind or tile.slip) for tile in used)


def _is_walled(rows: Rows, tiles: dict[str, Tile]) -> bool:
    top, bottom = rows[min(rows)], rows[max(rows)]
    corners = top[0] + top[-1] + bottom[0] + bottom[-1]
    return all(char in tiles and tiles[char].tile is TileKind.WALL for char in corners)


def _all_equal(values: Iterable[object]) -> bool:
    return len(set(values)) == 1


def _ambiguous(narrow: int, wide: int, in_quotes: bool) -> LevelError:
    sizes = f" ({wide} columns or {narrow})" if wide != narrow else ""
    legend = ', or make each space floor with "legend": {" ": {"tile": "floor"}}' * in_quotes
    return LevelError(
        f"field grid: its spaces could be floor or could only separate the tiles{sizes}; "
        f'write "." for each floor cell and remove the other spaces{legend}'
    )
