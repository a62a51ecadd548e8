"""Seeded random 8x6 levels that mix the mechanics, for tuning and for testing the defaults."""

import random
from itertools import count

from game.learn.exact.problems import find_problems
from game.learn.solver import solve_level
from game.world.level import Level, LevelError, Rewards

WIDTH, HEIGHT = 8, 6


def mixed_level(seed, share=1.0):
    """A solved level. Each mechanic is in it with chance `share`.

    Levels whose best play is to jump in a hole are drawn again, as they are too easy.
    """
    for attempt in count():
        try:
            solution = solve_level(_draw(random.Random(f"{seed} {share} {attempt}"), share))
        except LevelError:
            continue
        if all(problem.topic != "hole" for problem in find_problems(solution)):
            return solution
    raise AssertionError


def _draw(rng, share):
    slip, wind, treats, keys, patrols, mess = (rng.random() < share for _ in range(6))
    treats *= rng.randint(1, 3)
    tiles = "SE" + "#" * rng.randint(3, 8) + "O" * rng.randint(0, 3) + "G" * rng.randint(0, 2)
    tiles += "X" * rng.randint(0, 1) + "T" * treats + "KD" * keys + "M" * mess
    tiles += "~" * slip * rng.randint(0, 5)
    tiles += "".join(rng.choices("^>v<", k=wind * rng.randint(1, 4)))
    cells = rng.sample(tiles.ljust(WIDTH * HEIGHT, "."), WIDTH * HEIGHT)
    return Level(
        grid=tuple("".join(cells[y * WIDTH : (y + 1) * WIDTH]) for y in range(HEIGHT)),
        rewards=Rewards(
            step=rng.choice([-1.0, -1.0, -1.0, -0.1, 0.0]),
            mess_bad=rng.choice([-100.0, -20.0, -5.0]),
            mess_ok=rng.choice([10.0, 2.0, 0.0]),
        ),
        discount=rng.choice([0.9, 0.95, 0.99, 0.99, 1.0]),
        slip=slip * rng.choice([0.05, 0.1, 0.2, 0.3]),
        wait=rng.random() < 0.5,
        random_start=rng.random() < 0.2,
        treats_needed=rng.randint(0, treats),
        patrols=tuple(_patrol(rng) for _ in range(patrols * rng.randint(1, 2))),
        mess_every=mess * rng.choice([4, 6, 8, 12]),
    )


def _patrol(rng):
    """Along a row or a column and back."""
    length = rng.randint(2, 4)
    dx, dy = rng.choice([(1, 0), (0, 1)])
    x, y = rng.randrange(WIDTH - dx * (length - 1)), rng.randrange(HEIGHT - dy * (length - 1))
    out = [(x + dx * step, y + dy * step) for step in range(length)]
    return tuple(out + out[-2:0:-1])
