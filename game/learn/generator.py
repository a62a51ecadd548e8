"""Random levels that the solver has vetted."""

import random
from functools import reduce
from itertools import pairwise
from operator import or_

from game.learn.exact.problems import find_problems
from game.learn.solver import solve_level
from game.world.generate.maze import random_maze
from game.world.level import MAX_SIDE, Level, LevelError, Theme
from game.world.tiles import MoveEvent

MIN_SIDE = 5
DIFFICULTIES = range(1, 6)
_FEWEST_TURNS = 3
_ATTEMPTS = 500
_MISHAPS = MoveEvent.PATROL | MoveEvent.MESS_BAD


def generate_level(theme: Theme, width: int, height: int, difficulty: int, seed: int) -> Level:
    """The same arguments give the same level."""
    if not (min(width, height) >= MIN_SIDE and max(width, height) <= MAX_SIDE):
        raise LevelError(
            f"cannot generate {width} x {height}; use sides of {MIN_SIDE} to {MAX_SIDE}"
        )
    rng = random.Random(f"{theme} {width} {height} {difficulty} {seed}")
    for _ in range(_ATTEMPTS):
        level = random_maze(theme, width, height, difficulty, rng)
        if _worth_playing(level):
            return level
    raise LevelError("no level of this size was worth playing; try another seed, or a larger size")


def _worth_playing(level: Level) -> bool:
    """It can be won with no warning, and the best route is long, winding and clean."""
    try:
        solution = solve_level(level)
    except LevelError:
        return False
    route = solution.route()
    turns = sum(move.action != after.action for move, after in pairwise(route))
    events = reduce(or_, (move.events for move in route))
    return (
        MoveEvent.EXIT in route[-1].events
        and len(route) >= 0.8 * (level.width + level.height)
        and turns >= _FEWEST_TURNS
        and MoveEvent.TREAT in events
        and not events & _MISHAPS
        and not find_problems(solution)
    )
