"""Seeded 20x9 mazes full of candy and ghosts, and the player who fetches the nearest candy."""

import random

import numpy as np

from game.world.level import Level
from game.world.table import OFFSETS

WIDTH, HEIGHT = 20, 9


def candy_maze(seed, treats=(20, 100), ghosts=(1, 4), patrols=(0, 3)):
    """Corridors with loops. Each count is drawn from its range."""
    rng = random.Random(f"candy {seed}")
    floor, trail = {(0, 0)}, [(0, 0)]
    while trail:
        x, y = trail[-1]
        ways = [(dx, dy) for dx, dy in OFFSETS[:4] if _is_new((x + 2 * dx, y + 2 * dy), floor)]
        if not ways:
            trail.pop()
            continue
        dx, dy = rng.choice(ways)
        floor |= {(x + dx, y + dy), (x + 2 * dx, y + 2 * dy)}
        trail.append((x + 2 * dx, y + 2 * dy))
    gaps = [
        (x, y)
        for y in range(HEIGHT)
        for x in range(WIDTH)
        if (x + y) % 2 and _is_new((x, y), floor)
    ]
    floor |= set(rng.sample(gaps, rng.randint(10, 25)))

    cells = sorted(floor)
    # In a pocket of its own, so that the exit cuts no corridor.
    door = (WIDTH - 1, rng.randrange(0, HEIGHT, 2))
    cells = [cell for cell in cells if cell[0] < WIDTH - 1]
    marks = "S" + "G" * rng.randint(*ghosts) + "T" * rng.randint(*treats)
    chars = dict(zip(rng.sample(cells, len(cells)), marks.ljust(len(cells), "."), strict=False))
    chars[door] = "E"
    grid = tuple("".join(chars.get((x, y), "#") for x in range(WIDTH)) for y in range(HEIGHT))
    routes = tuple(_patrol(cells, rng) for _ in range(rng.randint(*patrols)))
    return Level(name=f"Candy maze {seed}", grid=grid, patrols=routes)


def fetch_nearest(world):
    """Marks the first steps of the shortest ways to a treat, or else the exit. Ghosts aside."""
    level = world.level

    def best_moves(state):
        taken, start = world.situation_of(state).taken, world.cell_of(state)
        wanted = "T" if len(taken) < len(world.treat_cells) else "E"
        frontier, seen = {start: set()}, {start}
        while frontier:
            reached = {}
            for (x, y), firsts in frontier.items():
                for action, (dx, dy) in enumerate(OFFSETS[:4]):
                    cell = x + dx, y + dy
                    if level.contains(cell) and cell not in seen and level.char_at(cell) != "#":
                        reached.setdefault(cell, set()).update(firsts or {action})
            goals = [c for c in reached if level.char_at(c) == wanted and c not in taken]
            if goals:
                return np.isin(range(world.n_actions), [a for c in goals for a in reached[c]])
            seen |= reached.keys()
            frontier = {c: firsts for c, firsts in reached.items() if level.char_at(c) != "E"}
        raise AssertionError("every treat of these mazes can be reached")

    return best_moves


def _is_new(cell, floor):
    return 0 <= cell[0] < WIDTH and 0 <= cell[1] < HEIGHT and cell not in floor


def _patrol(cells, rng):
    """Along a corridor and back."""
    out = [rng.choice(cells)]
    for _ in range(rng.randint(2, 7)):
        ahead = [(out[-1][0] + dx, out[-1][1] + dy) for dx, dy in OFFSETS[:4]]
        if ahead := [cell for cell in ahead if cell in cells and cell not in out]:
            out.append(rng.choice(ahead))
    return tuple(out + out[-2:0:-1])
