"""Places a level's random walls without cutting any open cell off."""

import heapq
import random
from collections import Counter, deque

from msgspec.structs import replace

from game.world.level import Cause, Cell, Level, UnplayableError
from game.world.tiles import Tile, TileEffect, TileKind

# These must stay within reach, but are no way through to anything else.
_DEAD_ENDS = TileEffect.ENDS | TileEffect.SENDS_BACK | TileEffect.NEEDS_KEY
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def with_random_walls(level: Level, rng: random.Random) -> Level:
    if not level.random_walls:
        return level
    patrolled = {cell for route in level.patrols for cell in route}
    free = [cell for cell in level.cells() if level.char_at(cell) == "." and cell not in patrolled]
    rng.shuffle(free)
    walls = _Floor(level).wall_up(free, level.random_walls)
    if len(walls) < level.random_walls:
        # An early wall can force a long way round, so keep short ways open and try again.
        floor = _Floor(level)
        kept = floor.short_ways(set(free))
        walls = floor.wall_up([cell for cell in free if cell not in kept], level.random_walls)
    if len(walls) < level.random_walls:
        raise UnplayableError(
            Cause.TOO_MANY_WALLS,
            f"field random_walls: {level.random_walls} is too many, as they would cut cells off; "
            f'use at most {len(walls)}, or add more "." cells',
            most=len(walls),
        )
    char, legend = _wall_char(level)
    grid = tuple(
        "".join(char if (x, y) in walls else old for x, old in enumerate(row))
        for y, row in enumerate(level.grid)
    )
    return replace(level, grid=grid, legend=legend, random_walls=0)


def _wall_char(level: Level) -> tuple[str, dict[str, Tile]]:
    tiles = level.tiles
    if tiles["#"].tile == TileKind.WALL:
        return "#", level.legend
    spare = next(char for char in map(chr, range(ord("█"), 0x110000)) if char not in tiles)
    return spare, level.legend | {spare: Tile(TileKind.WALL)}


def _around(cell: Cell, stride: int = 1) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in _RING[::stride]]


def _beside(cell: Cell) -> list[Cell]:
    return _around(cell, 2)


class _Floor:
    """The walkable cells. A new wall splits them just when it closes a loop of barriers."""

    def __init__(self, level: Level) -> None:
        self._dead_ends = set(level.find(_DEAD_ENDS))
        self._open = set(level.cells()) - self._dead_ends - set(level.find(TileEffect.BLOCKS))
        self._room = self._label_rooms()
        self._approaches = Counter(pair for cell in self._open for pair in self._serves(cell))
        self._barrier: dict[Cell, Cell] = {}
        for y in range(-1, level.height + 1):
            for x in range(-1, level.width + 1):
                if (x, y) not in self._open:
                    self._add_barrier((x, y))

    def wall_up(self, candidates: list[Cell], count: int) -> set[Cell]:
        walls: set[Cell] = set()
        queue, refused = deque(candidates), set()
        while queue and len(walls) < count:
            cell = queue.popleft()
            if self._splits(cell) or any(self._approaches[p] == 1 for p in self._serves(cell)):
                refused.add(cell)
                continue
            walls.add(cell)
            self._open.discard(cell)
            self._approaches.subtract(self._serves(cell))
            self._add_barrier(cell)
            queue.extend(near for near in _around(cell) if near in refused)
            refused.difference_update(_around(cell))
        return walls

    def short_ways(self, free: set[Cell]) -> set[Cell]:
        """Few cells that join all that must stay joined: Prim's algorithm over shortest paths."""
        kept: set[Cell] = set()
        unserved = set(self._approaches)
        cost: dict[Cell, int] = {}
        came_from: dict[Cell, Cell] = {}
        needed = [cell for cell in self._open if cell not in free or self._serves(cell)]
        for root in sorted(needed, key=lambda cell: (cell in free, cell)):
            frontier = [] if root in cost else [(0, root)]
            while frontier:
                spent, cell = heapq.heappop(frontier)
                if cell not in free or unserved.intersection(self._serves(cell)):
                    unserved.difference_update(self._serves(cell))
                    spent, step = 0, cell
                    while step not in kept:
                        kept.add(step)
                        cost[step] = 0
                        heapq.heappush(frontier, (0, step))
                        step = came_from.get(step, step)
                for near in _beside(cell):
                    price = spent + (near in free)
                    if near in self._open and price < cost.get(near, len(self._open) + 1):
                        cost[near], came_from[near] = price, cell
                        heapq.heappush(frontier, (price, near))
        return kept

    def _label_rooms(self) -> dict[Cell, Cell]:
        room: dict[Cell, Cell] = {}
        for corner in self._open:
            queue = [corner]
            for cell in queue:
                if cell in self._open and cell not in room:
                    room[cell] = corner
                    queue += _beside(cell)
        return room

    def _serves(self, cell: Cell) -> list[tuple[Cell, Cell]]:
        """The (dead end, room) pairs that this cell links."""
        return [(near, self._room[cell]) for near in _beside(cell) if near in self._dead_ends]

    def _root(self, cell: Cell) -> Cell:
        while (parent := self._barrier[cell]) != cell:
            self._barrier[cell] = cell = self._barrier[parent]
        return cell

    def _add_barrier(self, cell: Cell) -> None:
        self._barrier[cell] = cell
        for near in _around(cell):
            if near in self._barrier:
                self._barrier[self._root(cell)] = self._root(near)

    def _splits(self, cell: Cell) -> bool:
        ring = _around(cell)
        ways_in = [i for i in range(0, 8, 2) if ring[i] in self._open]
        barriers = []
        for start, stop in zip(ways_in, ways_in[1:] + [i + 8 for i in ways_in[:1]], strict=True):
            between = [near for near in (ring + ring)[start + 1 : stop] if near not in self._open]
            barriers += [self._root(near) for near in between[:1]]
        return len(set(barriers)) < len(barriers)
