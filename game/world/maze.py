"""Draws a random level in a theme's style. It may be dull or impossible: the solver vets it."""

import random
from itertools import pairwise
from typing import Any

from game.world.level import Cell, Level, Rewards, Theme
from game.world.table import OFFSETS

_STEPS = OFFSETS[:4]
_WINDS = "^>v<"
_FIRST_WORDS = {
    "mansion": ("Creaky", "Cobwebbed", "Moonlit", "Howling", "Dusty", "Candlelit"),
    "lake": ("Frosty", "Glassy", "Shivering", "Snowy", "Crackling", "Bitter"),
    "yard": ("Muddy", "Sunny", "Overgrown", "Leafy", "Breezy", "Tangled"),
    "lab": ("Humming", "Rusty", "Sparking", "Sealed", "Blinking", "Secret"),
}
_SECOND_WORDS = {
    "mansion": ("Cellar", "Gallery", "Attic", "Crypt", "Library", "Ballroom"),
    "lake": ("Pond", "Floe", "Inlet", "Fjord", "Drift", "Crossing"),
    "yard": ("Garden", "Orchard", "Paddock", "Hedges", "Lawn", "Allotment"),
    "lab": ("Circuit", "Workshop", "Vault", "Testbed", "Reactor", "Hangar"),
}
# Treats, keys and timers each multiply the states, so large boards get fewer of them.
_STATE_BUDGET = 6_000
_PATROL_PERIOD, _MESS_PERIOD = 4, 12


def random_maze(
    theme: Theme, width: int, height: int, difficulty: int, rng: random.Random
) -> Level:
    maze = _Maze(width, height, rng)
    maze.open_loops(0.42 - 0.05 * difficulty)
    route = maze.place_start_and_exit()
    hazards = max(1, len(route) * difficulty // 22)
    fields: dict[str, Any] = {}

    if difficulty >= 4 and theme != "yard" and maze.affords(2):
        maze.lock_exit(route)
    if theme == "mansion":
        maze.scatter("G", route, hazards)
        if difficulty >= 3 and maze.affords(_PATROL_PERIOD):
            fields["patrols"] = maze.patrols(route, hazards)
    elif theme == "lake":
        maze.freeze(route, hazards)
    elif theme == "yard":
        maze.blow(route, hazards)
        if difficulty >= 3 and maze.affords(_MESS_PERIOD):
            fields |= {"mess_every": _MESS_PERIOD, "wait": True}
            maze.scatter("M", route[_MESS_PERIOD - 3 :: _MESS_PERIOD - 2], len(route))
    else:
        maze.blow(route, hazards)
        maze.sink_walls("X" if difficulty >= 3 else "O", route, 2 * hazards)

    detours = sorted(set(maze.floor()) - set(route))
    maze.scatter("T", detours, sum(maze.affords(2) for _ in range(1 + (difficulty + 1) // 2)))
    # The exit repays the walk, so that a hole is never the cheaper way out.
    rewards = Rewards(exit=10 * (len(route) // 5 + 2), pit=-10, cliff=-5, mess_ok=2, mess_bad=-8)
    name = f"{rng.choice(_FIRST_WORDS[theme])} {rng.choice(_SECOND_WORDS[theme])}"
    return Level(name=name, theme=theme, grid=maze.rows(), rewards=rewards, discount=1, **fields)


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in _STEPS]


class _Maze:
    def __init__(self, width: int, height: int, rng: random.Random) -> None:
        self._width, self._height, self._rng = width, height, rng
        carved = self._carve((width + 1) // 2, (height + 1) // 2)
        columns, rows = self._stretch(width), self._stretch(height)
        self._chars = {
            (x, y): "." if (column, row) in carved else "#"
            for y, row in enumerate(rows)
            for x, column in enumerate(columns)
        }
        self._states = len(self.floor())

    def _carve(self, across: int, down: int) -> set[Cell]:
        """A depth-first maze, with rooms on the even cells."""
        carved, trail = {(0, 0)}, [(0, 0)]
        while trail:
            x, y = trail[-1]
            ways = [
                (dx, dy)
                for dx, dy in _STEPS
                if 0 <= x // 2 + dx < across
                and 0 <= y // 2 + dy < down
                and (x + 2 * dx, y + 2 * dy) not in carved
            ]
            if not ways:
                trail.pop()
                continue
            dx, dy = self._rng.choice(ways)
            trail.append((x + 2 * dx, y + 2 * dy))
            carved |= {(x + dx, y + dy), trail[-1]}
        return carved

    def _stretch(self, size: int) -> list[int]:
        """A maze has an odd size, so an even one repeats a line of rooms."""
        if size % 2:
            return list(range(size))
        return sorted([*range(size - 1), self._rng.randrange(0, size, 2)])

    def rows(self) -> tuple[str, ...]:
        return tuple(
            "".join(self._chars[x, y] for x in range(self._width)) for y in range(self._height)
        )

    def floor(self) -> list[Cell]:
        return [cell for cell, char in self._chars.items() if char == "."]

    def affords(self, factor: int) -> bool:
        """Spends this factor of the state budget, if there is room for it."""
        if self._states * factor > max(_STATE_BUDGET, 3 * len(self._chars)):
            return False
        self._states *= factor
        return True

    def open_loops(self, share: float) -> None:
        """With only one way through, there would be nothing to choose."""
        for cell, char in self._chars.items():
            up, right, down, left = (self._chars.get(near) == "." for near in _beside(cell))
            divides = up == down != left == right
            if char == "#" and divides and self._rng.random() < share:
                self._chars[cell] = "."

    def _ways_from(self, origins: list[Cell]) -> dict[Cell, Cell]:
        """For each floor cell, nearest first, the next cell back towards an origin."""
        back, queue = {cell: cell for cell in origins}, list(origins)
        for cell in queue:
            for near in _beside(cell):
                if self._chars.get(near) == "." and near not in back:
                    back[near] = cell
                    queue.append(near)
        return back

    def place_start_and_exit(self) -> list[Cell]:
        """Gives a shortest way between them."""
        start = self._rng.choice([cell for cell in self.floor() if cell[0] == 0])
        back = self._ways_from([start])
        route = [next(reversed(back))]
        while route[-1] != start:
            route.append(back[route[-1]])
        self._chars[start], self._chars[route[0]] = "S", "E"
        return route[::-1]

    def scatter(self, char: str, cells: list[Cell], count: int, over: str = ".") -> list[Cell]:
        free = [cell for cell in dict.fromkeys(cells) if self._chars.get(cell) == over]
        chosen = self._rng.sample(free, min(count, len(free)))
        self._chars.update(dict.fromkeys(chosen, char))
        return chosen

    def lock_exit(self, route: list[Cell]) -> None:
        self.scatter("D", _beside(route[-1]), len(_STEPS))
        self.scatter("K", list(self._ways_from(route[:-2]))[-3:], 1)

    def sink_walls(self, char: str, cells: list[Cell], count: int) -> None:
        self.scatter(char, [near for cell in cells for near in _beside(cell)], count, over="#")

    def freeze(self, route: list[Cell], patches: int) -> None:
        """Patches of ice on the short way, each with a hole beside it."""
        for centre in self.scatter("~", route[2:], patches):
            self.scatter("~", _beside(centre), len(_STEPS))
            self.sink_walls("O", [centre], 1)
        self.sink_walls("O", self.floor(), 2 * patches)

    def blow(self, route: list[Cell], gusts: int) -> None:
        """A gust makes a corridor fast one way and shut the other: on the short way, it helps."""
        onward = dict(pairwise(route))
        for cell in self.scatter("^", route[1::2] + self.floor()[::7], 2 * gusts):
            ways = [
                wind
                for wind, near in zip(_WINDS, _beside(cell), strict=True)
                if self._chars.get(near) == "." and onward.get(cell, near) == near
            ]
            self._chars[cell] = self._rng.choice(ways or ["."])

    def patrols(self, route: list[Cell], count: int) -> tuple[tuple[Cell, ...], ...]:
        """Each steps in and out of the short way at a junction, so that timing gets past it."""
        on_route, beats = set(route), []
        for cell in self._rng.sample(route[2:-1], max(0, len(route) - 3)):
            sides = [n for n in _beside(cell) if self._chars.get(n) == "." and n not in on_route]
            if sides:
                beats.append((cell, cell, sides[0], sides[0]))
        return tuple(beats[:count])
