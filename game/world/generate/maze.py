"""Draws a random level in a theme's style. It may be dull or impossible: the solver vets it.

It is drawn for a person holding a key down. Every ghost, gust and risky patch of ice has a way
round it, and no hole lies at the end of a straight.
"""

import random
from collections.abc import Iterable
from typing import Any

from game.world.jobs import stop_if_cancelled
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
# By grid characters, and P for a patrol. The first that applies is given.
_HINTS = {
    "K": "Fetch the key on your way.",
    "M": "Wait on a box as the timer runs out.",
    "P": "The green ghosts move when you do.",
    "G": "There is a way round every ghost.",
    "~": "Ice beside a hole is a gamble.",
    "OX": "Turn too soon, and you may fall.",
    _WINDS: "A gust blows one way only.",
}
# Treats, keys and timers each multiply the states. This many can be learned in a countdown.
_STATE_BUDGET = 3_000
_PATROL_PERIOD, _MESS_PERIOD = 4, 12
# A box comes early enough to leave time for a fumble.
_BOX_EVERY = _MESS_PERIOD - 2
_SPACING = 4
# In extra moves. A treat pays 10, so the first kind is worth fetching and the second is bait.
_BARGAIN, _BAIT = range(2, 9), range(12, 19)
_KEY_DETOUR = range(8, 25)


def random_maze(
    theme: Theme, width: int, height: int, difficulty: int, rng: random.Random
) -> Level:
    maze = _Maze(width, height, rng)
    maze.open_loops(0.42 - 0.04 * difficulty)
    maze.place_start_and_exit()
    hazards = max(1, (width + height) * (difficulty + 2) // 36)
    fields: dict[str, Any] = {}
    # One twist at most: two at once are more than anybody can plan for at speed.
    twist = difficulty >= 3 and (difficulty == 3 or rng.random() < 0.5)

    if theme == "mansion":
        maze.haunt(hazards)
        if twist and maze.affords(_PATROL_PERIOD, sparing=2):
            fields |= {"patrols": maze.patrols(hazards), "wait": True}
    elif theme == "lake":
        maze.freeze(hazards)
    elif theme == "yard" and twist and maze.affords(_MESS_PERIOD, sparing=2):
        fields |= {"mess_every": _MESS_PERIOD, "wait": True}
        maze.place_boxes()
    else:
        maze.blow(hazards + 1)
    if difficulty >= 4 and not fields and maze.affords(2, sparing=2):
        maze.lock_exit()
    if theme in ("lake", "lab"):
        hole = "X" if theme == "lab" and difficulty >= 3 else "O"
        maze.sink_walls(hole, maze.route(), hazards if theme == "lab" else 0)
        maze.sink_walls(hole, maze.floor(), hazards)
    maze.place_treats(sum(maze.affords(2) for _ in range(3 + difficulty // 2)))

    # The exit repays the walk, so that a hole is never the cheaper way out.
    prize = 10 * (len(maze.route()) // 5 + 2)
    rewards = Rewards(exit=prize, pit=-10, cliff=-5, mess_ok=2, mess_bad=-8)
    name = f"{rng.choice(_FIRST_WORDS[theme])} {rng.choice(_SECOND_WORDS[theme])}"
    grid = maze.rows()
    marks = "".join(grid) + "P" * len(fields.get("patrols", ()))
    hint = next((hint for chars, hint in _HINTS.items() if set(chars) & set(marks)), "")
    return Level(
        name=name, hint=hint, theme=theme, grid=grid, rewards=rewards, discount=1, **fields
    )


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in _STEPS]


def _beyond(cell: Cell, near: Cell) -> Cell:
    """Where the line from `cell` through `near` goes next."""
    return 2 * near[0] - cell[0], 2 * near[1] - cell[1]


def _is_apart(cell: Cell, others: Iterable[Cell]) -> bool:
    return all(abs(cell[0] - x) + abs(cell[1] - y) >= _SPACING for x, y in others)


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
        self._start = self._exit = (0, 0)
        self._stops: list[Cell] = []
        """What has to be fetched on the way."""
        self._reserved: set[Cell] = set()
        """Floor that must stay bare."""
        self._shunned: set[Cell] = set()
        """Floor that nobody should be made to cross."""
        self._factor = 1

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

    def affords(self, factor: int, sparing: int = 1) -> bool:
        """Spends this factor of the state budget, if that leaves a factor of `sparing`."""
        floor = len(self.floor())
        if floor * self._factor * factor * sparing > max(_STATE_BUDGET, 4 * floor):
            return False
        self._factor *= factor
        return True

    def open_loops(self, share: float) -> None:
        """With only one way through, there would be nothing to choose."""
        for cell, char in self._chars.items():
            up, right, down, left = (self._chars.get(near) == "." for near in _beside(cell))
            divides = up == down != left == right
            if char == "#" and divides and self._rng.random() < share:
                self._chars[cell] = "."

    def _is_open(self, cell: Cell) -> bool:
        return self._chars.get(cell, "#") not in "#OX"

    def _distances(self, origins: list[Cell]) -> dict[Cell, int]:
        """Nearest first, by ways that cross nothing shunned."""
        stop_if_cancelled()
        distances, queue = dict.fromkeys(origins, 0), list(origins)
        for cell in queue:
            if cell == self._exit and distances[cell]:
                continue
            for near in _beside(cell):
                if near not in distances and near not in self._shunned and self._is_open(near):
                    distances[near] = distances[cell] + 1
                    queue.append(near)
        return distances

    def route(self) -> list[Cell]:
        """A shortest safe way from the start to the exit."""
        route = [self._start]
        for stop in (*self._stops, self._exit):
            left = self._distances([stop])
            while route[-1] != stop:
                route.append(
                    min(filter(left.__contains__, _beside(route[-1])), key=left.__getitem__)
                )
        return route

    def _bare(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those with nothing on them, shuffled."""
        bare = [
            c for c in dict.fromkeys(cells) if self._chars[c] == "." and c not in self._reserved
        ]
        return self._rng.sample(bare, len(bare))

    def _shun(self, *cells: Cell) -> bool:
        """Does nothing, and says so, if that would cut any other floor off."""
        reached = len(self._distances([self._start]))
        self._shunned.update(cells)
        if len(self._distances([self._start])) == reached - len(cells):
            return True
        self._shunned.difference_update(cells)
        return False

    def place_start_and_exit(self) -> None:
        """Left to right, so that the eye knows where to look."""
        self._start = self._exit = self._rng.choice([c for c in self.floor() if c[0] == 0])
        self._exit = [c for c in self._distances([self._start]) if c[0] == self._width - 1][-1]
        self._chars[self._start], self._chars[self._exit] = "S", "E"

    def haunt(self, count: int) -> None:
        """Each ghost stands on what was the best way until it came."""
        ghosts = [self._start]
        for _ in range(count):
            for cell in self._bare(self.route()[:-2]):
                if _is_apart(cell, ghosts) and self._shun(cell):
                    self._chars[cell] = "G"
                    ghosts.append(cell)
                    break

    def patrols(self, count: int) -> tuple[tuple[Cell, ...], ...]:
        """Each steps in and out of the best way at a junction, so that timing gets past it."""
        route = self.route()
        posts = [self._start, *self._shunned]
        beats: list[tuple[Cell, ...]] = []
        for cell in self._bare(route[:-2]):
            sides = self._bare(n for n in _beside(cell) if self._is_open(n) and n not in route)
            if sides and len(beats) < count and _is_apart(cell, posts):
                posts.append(cell)
                self._reserved |= {cell, sides[0]}
                # It is aside for a racer who comes straight here, and in the way two moves later.
                beat = (sides[0], sides[0], cell, cell)
                arrival = route.index(cell)
                beats.append(tuple(beat[(move - arrival) % len(beat)] for move in range(len(beat))))
        return tuple(beats)

    def _straights(self, route: list[Cell]) -> list[tuple[Cell, Cell, Cell]]:
        """Bare runs of three cells along the route, shuffled."""
        bare = set(self._bare(route))
        runs = zip(route, route[1:], route[2:], strict=False)
        found = [(a, b, c) for a, b, c in runs if _beyond(a, b) == c and bare >= {a, b, c}]
        return self._rng.sample(found, len(found))

    def freeze(self, count: int) -> None:
        """Slides along the best way. Every other one is a gamble, with a hole beside it."""
        centres = [self._start]
        for number in range(count + 1):
            for run in self._straights(self.route()):
                holes = [near for near in _beside(run[1]) if self._may_sink(near)]
                gamble = number % 2 == 0
                if _is_apart(run[1], centres) and (not gamble or (holes and self._shun(*run))):
                    self._chars.update(dict.fromkeys(run, "~") | dict.fromkeys(holes[:gamble], "O"))
                    centres.append(run[1])
                    break

    def blow(self, count: int) -> None:
        """A gust makes a corridor fast one way and shut the other. Every third is a headwind."""
        gusts = [self._start]
        for number in range(count):
            for run in self._straights(self.route()):
                cell, ahead, _ = run[::-1] if number % 3 == 2 else run
                is_corridor = all(sum(map(self._is_open, _beside(c))) == 2 for c in (cell, ahead))
                if is_corridor and _is_apart(cell, gusts) and self._shun(cell):
                    self._chars[cell] = _WINDS[_beside(cell).index(ahead)]
                    # Whatever lay on the next cell would be blown past.
                    self._reserved.add(ahead)
                    gusts.append(cell)
                    break

    def place_boxes(self) -> None:
        for cell in self._bare(self.route()[_BOX_EVERY::_BOX_EVERY]):
            self._chars[cell] = "M"

    def _may_sink(self, wall: Cell) -> bool:
        """Not where a racer who misses a turn would run into it, nor where ice slides into it."""
        return self._chars.get(wall) == "#" and not any(
            self._chars[near] in "~S" or self._is_open(_beyond(wall, near))
            for near in filter(self._is_open, _beside(wall))
        )

    def sink_walls(self, char: str, beside: list[Cell], count: int) -> None:
        holes = [cell for cell, found in self._chars.items() if found == char]
        wanted = len(holes) + count
        for wall in (near for cell in self._bare(beside) for near in _beside(cell)):
            if len(holes) < wanted and self._may_sink(wall) and _is_apart(wall, holes):
                self._chars[wall] = char
                holes.append(wall)

    def _detours(self) -> dict[Cell, int]:
        """For bare cells off the best way, the extra moves that a visit takes."""
        route = self.route()
        ends = [self._start, *self._stops, self._exit]
        distances = [self._distances([end]) for end in ends]
        legs = list(zip(distances, distances[1:], ends[1:], strict=False))
        return {
            cell: min(there[cell] + back[cell] - there[end] for there, back, end in legs)
            for cell in self._bare(sorted(set(distances[0]) - set(route)))
        }

    def lock_exit(self) -> None:
        doors = [near for near in _beside(self._exit) if self._is_open(near)]
        keys = [
            cell
            for cell, detour in self._detours().items()
            if detour in _KEY_DETOUR and self._width // 4 < cell[0] < self._width * 3 // 4
        ]
        if keys and len(self._bare(doors)) == len(doors):
            self._chars.update(dict.fromkeys(doors, "D") | {keys[0]: "K"})
            self._stops.append(keys[0])

    def place_treats(self, count: int) -> None:
        detours, treats = self._detours(), [self._start, self._exit]
        for number in range(count):
            wanted = _BAIT if number % 3 == 2 else _BARGAIN
            spaced = [cell for cell in detours if _is_apart(cell, treats)]
            for cell in [c for c in spaced if detours[c] in wanted][:1] or spaced[:1]:
                self._chars[cell] = "T"
                treats.append(cell)
