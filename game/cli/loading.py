"""A `LEVEL` argument, read and solved. A LevelError names the file."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from game.learn.solver import Solution, Unsolved, solve, solve_if_possible
from game.world.catalogue import find_level
from game.world.compile import compile_level, open_world
from game.world.level import Level, LevelError
from game.world.reading import read_level


def load_solved(name_or_path: str, seed: int) -> tuple[Solution, float]:
    """The solution, and the seconds that solving alone took."""
    with _level_named(name_or_path) as level:
        table = compile_level(level, seed)
        began = time.perf_counter()
        return solve(table), time.perf_counter() - began


def load_level(name_or_path: str, seed: int, *, needs_table: bool = False) -> Solution | Unsolved:
    """Solved, if it has a table."""
    with _level_named(name_or_path) as level:
        return solve_if_possible((compile_level if needs_table else open_world)(level, seed))


@contextmanager
def _level_named(name_or_path: str) -> Iterator[Level]:
    path = find_level(name_or_path)
    level = read_level(path)
    try:
        yield level
    except LevelError as error:
        raise error.within(path) from None
