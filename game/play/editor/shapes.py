"""The sets of cells that the tools work on."""

from collections.abc import Iterator
from typing import NamedTuple

from game.world.level import Cell, Level


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def between(cls, one: Cell, other: Cell) -> "Box":
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return cls(left, top, right - left + 1, bottom - top + 1)

    @classmethod
    def around(cls, level: Level) -> "Box":
        return cls(0, 0, level.width, level.height)

    @property
    def corner(self) -> Cell:
        return self.left, self.top

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < self.width and 0 <= cell[1] - self.top < self.height

    def nearest(self, cell: Cell) -> Cell:
        x = min(max(cell[0], self.left), self.left + self.width - 1)
        return x, min(max(cell[1], self.top), self.top + self.height - 1)

    def moved_within(self, level: Level, corner: Cell) -> "Box":
        """At this corner, or as near as leaves none of it outside. If too big, at the top left."""
        across, down = level.width - self.width + 1, level.height - self.height + 1
        left, top = Box(0, 0, max(across, 1), max(down, 1)).nearest(corner)
        return Box(left, top, min(self.width, level.width), min(self.height, level.height))

    def cells(self) -> Iterator[Cell]:
        columns = range(self.left, self.left + self.width)
        return ((x, y) for y in range(self.top, self.top + self.height) for x in columns)

    def outline(self) -> Iterator[Cell]:
        inside = Box(self.left + 1, self.top + 1, self.width - 2, self.height - 2)
        return (cell for cell in self.cells() if not inside.holds(cell))


def line(start: Cell, end: Cell) -> list[Cell]:
    """From one to the other with no diagonal step, so that a drawn corridor can be walked."""
    x, y = start
    across, down = abs(end[0] - x), abs(end[1] - y)
    cells = [start]
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * down < (2 * abs(y - start[1]) + 1) * across:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        cells.append((x, y))
    return cells


def region(level: Level, start: Cell) -> set[Cell]:
    """The cells of the same tile that are joined to this one by their sides."""
    char = level.char_at(start)
    alike = {(x, y) for y, row in enumerate(level.grid) for x, c in enumerate(row) if c == char}
    alike.remove(start)
    found = [start]
    for x, y in found:
        for near in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if near in alike:
                alike.remove(near)
                found.append(near)
    return set(found)
