"""Which weights a four-in-a-row position uses. Saved brains depend on every detail here.

An n-tuple is a few cells, with a table that has a weight for each way they can be filled. A cell
is X's, O's, the next to be filled in its column, or higher than that. A position is worth the sum
of one weight from each tuple.

A column is coded in binary as a 1 and then its discs from the bottom up, 0 for X and 1 for O. So
an empty column is 1, and a disc turns `code` into `2 * code + side`.
"""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.learn.board_games.rules import FOUR_IN_A_ROW

WIDTH, HEIGHT = FOUR_IN_A_ROW.width, FOUR_IN_A_ROW.height
CODES = 2 << HEIGHT
_NEXT, _HIGHER = 2, 3

Cells = list[tuple[int, int]]  # Each is a column, and a row counted from the bottom.

# Forty random walks of ten cells. With fewer or shorter ones, it loses to perfect play.
_SHAPES = """
....###  ...#...  ...##..  ....#..  .#.....  #..##..  ..##..#  .......  .......  .......
...####  ....#..  ....#..  .####..  #......  ##.#.#.  ...####  .....#.  .......  .......
....#.#  ..###..  ....#..  .#.##..  ##.....  .##....  ...###.  ....###  .....#.  .....##
......#  ...#.#.  ...##..  #......  ##.....  .#.....  .......  ....##.  ..#.###  ....##.
.......  .....##  ..##...  .#.....  ##.....  .......  .......  ...###.  ...####  ....##.
.......  .....#.  .#.#...  .......  .##....  .......  .......  ....#..  .....#.  ...####

.....#.  .......  .......  .......  .......  ..#..##  .......  ..#....  .......  #......
...####  .......  .......  ...#...  ...##..  ..##.##  .####..  ..##...  ...#...  ##.....
...###.  ..#....  .....#.  ....#..  ..##...  ....###  ####...  ...#...  ..#.#..  ####...
..##...  ...##..  ....#.#  ####...  ...##..  .......  ##.....  .###...  ..###..  #......
.......  .####..  ..#.###  ##.....  ...##..  .......  .......  .##....  .#.#...  .#.....
.......  .###...  ...##.#  ##.....  ..##...  .......  .......  .#.....  ..##...  #......

####...  .......  .......  ....##.  .#.....  ...#...  .....##  ....#..  ..##...  ...##..
###....  .......  #.#...#  ...####  ###....  ...#...  .....##  ....##.  .##....  ....#..
.#.....  ....##.  .#.####  ...####  ####...  .##....  .....#.  ....###  .#.....  ...####
.##....  ...####  ....#.#  .......  .##....  .###...  ..###..  ...##.#  ##.....  ...###.
.......  ...####  .......  .......  .......  #.#....  ...#...  ...#...  .#.....  .......
.......  .......  .......  .......  .......  #......  ..#....  .......  ##.....  .......

...####  .#.....  ###....  .......  .......  ..#####  .##....  .......  .......  ...###.
...####  .#.....  .#.....  ...#...  .##....  .#.####  ###....  .......  ....##.  ...###.
....#..  ##.....  ..###..  ..##...  ...#.##  .......  .#.....  ..#....  ...#.##  ....#..
.....#.  ###....  ..##...  .#..#..  ..#.##.  .......  ..###..  ###..#.  ...#.##  ....#..
.......  ###....  ..#....  .###...  ...##..  .......  ...#...  #.#.#..  ......#  ....#..
.......  .......  .......  ##.....  .......  .......  .......  .#.#...  ......#  ....#..
"""


class Layout(NamedTuple):
    """All the tables lie end to end in one array, and each tuple has a place in it.

    A disc is numbered as `column * CODES + code`, with the code that it gives its column.
    """

    size: int  # of the array
    start: NDArray[np.int32]  # each tuple's place on the empty board
    counts: NDArray[np.int32]  # [disc]: how many tuples it changes
    tuples: NDArray[np.int32]  # [disc][n]: which, with those that it changes first
    shifts: NDArray[np.int32]  # [disc][n]: how far that tuple's place moves


@cache
def layout() -> Layout:
    starts, by_column, size = [], [], 0
    for tuples in _tuples_by_table():
        for cells in tuples:
            numbers, entries = _numbering(cells)
            starts.append(size)
            by_column.append(numbers)
        size += entries
    places = np.stack(by_column, axis=-1)
    start = np.array(starts, np.int32) + places[:, 1].sum(axis=0, dtype=np.int32)
    shifts = (places - places[:, np.arange(CODES) // 2]).reshape(WIDTH * CODES, -1)
    counts = np.count_nonzero(shifts, axis=1).astype(np.int32)
    order = np.argsort(shifts == 0, axis=1)[:, : counts.max()].astype(np.int32)
    return Layout(size, start, counts, order, np.take_along_axis(shifts, order, axis=1))


def _tuples_by_table() -> list[list[Cells]]:
    """Tuples that share a table learn from each other. Each shares with its mirror image."""
    # The winning lines teach it the basics quickly, as those on the same rows share a table too.
    lines: dict[tuple[int, int], list[Cells]] = defaultdict(list)
    for line in FOUR_IN_A_ROW.lines:
        cells = [(cell % WIDTH, HEIGHT - 1 - cell // WIDTH) for cell in line]
        if not any(set(cells) == set(each) for table in lines.values() for each in table):
            lines[line.start // WIDTH, line.step] += _with_mirror_image(cells)
    return [*map(_with_mirror_image, _shapes()), *lines.values()]


def _shapes() -> list[Cells]:
    return [
        [(x, y) for x in range(WIDTH) for y in range(HEIGHT) if picture[-1 - y][x] == "#"]
        for band in _SHAPES.strip().split("\n\n")
        for picture in zip(*map(str.split, band.splitlines()), strict=True)
    ]


def _with_mirror_image(cells: Cells) -> list[Cells]:
    image = [(WIDTH - 1 - column, row) for column, row in cells]
    return [cells] if image == cells else [cells, image]


def _numbering(cells: Cells) -> tuple[NDArray[np.int32], int]:
    """What each code of each column adds to the tuple's place, and the size of its table.

    Only fillings that gravity allows are numbered, which saves 97% of the table.
    """
    numbers, entries = np.zeros((WIDTH, CODES), np.int32), 1
    for column in dict.fromkeys(column for column, _ in cells):
        fillings = _fillings(tuple(row for each, row in cells if each == column))
        numbers[column, 1:] = np.multiply(fillings, entries)
        entries *= max(fillings) + 1
    return numbers, entries


@cache
def _fillings(rows: tuple[int, ...]) -> list[int]:
    """For each code from 1 up, a number for what these rows hold."""
    known: dict[tuple[int, ...], int] = {}
    numbers = []
    for code in range(1, CODES):
        column = [*map(int, f"{code:b}"[1:]), _NEXT, *[_HIGHER] * HEIGHT]
        numbers.append(known.setdefault(tuple(column[row] for row in rows), len(known)))
    return numbers
