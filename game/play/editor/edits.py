"""Changes to a level's grid. Each returns a new level."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from game.play.editor.legend import with_tile_like
from game.play.editor.patrols import shifted
from game.play.editor.shapes import Box
from game.world.level import MAX_SIDE, Cell, Level

FLOOR = "."
Edge = Literal["top", "right", "bottom", "left"]
EDGES: tuple[Edge, ...] = ("top", "right", "bottom", "left")


def painted(level: Level, cells: Iterable[Cell], char: str) -> Level:
    """Cells off the grid are skipped."""
    width, height = level.width, level.height
    touched: dict[int, list[str]] = {}
    for x, y in cells:
        if 0 <= x < width and 0 <= y < height:
            if y not in touched:
                touched[y] = list(level.grid[y])
            touched[y][x] = char
    rows = ("".join(touched[y]) if y in touched else row for y, row in enumerate(level.grid))
    return replace(level, grid=tuple(rows))


def resized(level: Level, edge: Edge, change: int) -> Level:
    """Adds floor at an edge, or cuts cells from it, as far as the limits on size allow."""
    sideways = edge in ("left", "right")
    length = level.width if sideways else level.height
    change = min(max(length + change, 1), MAX_SIDE) - length
    if not change:
        return level
    left, top = -change * (edge == "left"), -change * (edge == "top")
    width, height = level.width + change * sideways, level.height + change * (not sideways)
    blank = FLOOR * level.width
    rows = (level.grid[y] if 0 <= y < level.height else blank for y in range(top, top + height))
    margin = FLOOR * MAX_SIDE
    grid = tuple((margin + row + margin)[MAX_SIDE + left :][:width] for row in rows)
    patrols = shifted(level.patrols, (-left, -top), Box(0, 0, width, height))
    return replace(level, grid=grid, patrols=patrols)


def piece_of(level: Level, box: Box) -> Level:
    """The cells in the box, with their tiles' meanings and the patrols that stay inside it."""
    rows = level.grid[box.top : box.top + box.height]
    inside = [route for route in level.patrols if all(map(box.holds, route))]
    return Level(
        grid=tuple(row[box.left : box.left + box.width] for row in rows),
        legend=level.legend,
        patrols=shifted(inside, (-box.left, -box.top), Box(0, 0, box.width, box.height)),
    )


def cleared(level: Level, box: Box) -> Level:
    """Without all that `piece_of` would take."""
    others = tuple(route for route in level.patrols if not all(map(box.holds, route)))
    return replace(painted(level, box.cells(), FLOOR), patrols=others)


def stamped(level: Level, piece: Level, corner: Cell) -> Level:
    """A piece from another level keeps its meaning, if need be as new custom tiles."""
    spelling = {}
    for char in sorted(set("".join(piece.grid))):
        level, spelling[ord(char)] = with_tile_like(level, piece.tiles[char], char)
    left, top = corner
    grid = list(level.grid)
    for y, row in enumerate(piece.grid[: level.height - top], top):
        patched = grid[y][:left] + row.translate(spelling) + grid[y][left + piece.width :]
        grid[y] = patched[: level.width]
    arrivals = shifted(piece.patrols, corner, Box.around(level))
    new = tuple(route for route in arrivals if route not in level.patrols)
    return replace(level, grid=tuple(grid), patrols=level.patrols + new)
