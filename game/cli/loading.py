"""A `LEVEL` argument, read and solved."""

import time

from game.learn.solver import Solution, solve
from game.world.catalogue import find_level
from game.world.compile import compile_level
from game.world.level import LevelError
from game.world.reading import read_level


def load_solved(name_or_path: str, seed: int) -> tuple[Solution, float]:
    """The solution, and the seconds that solving alone took. A LevelError names the file."""
    path = find_level(name_or_path)
    level = read_level(path)
    try:
        table = compile_level(level, seed)
        began = time.perf_counter()
        return solve(table), time.perf_counter() - began
    except LevelError as error:
        raise error.within(path) from None
