"""Compile, solve, train and draw from a thousand states to a million, each in a fresh process."""

import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from game.learn.solver import solve
from game.learn.trainer import Trainer
from game.world.compile import compile_level
from game.world.level import Level

# The side of the board, and its treats, each of which doubles the states.
SIZES = [(12, 3), (26, 4), (59, 5), (93, 7)]
STEPS, FRAMES = 500_000, 120


def slippery_level(side, treats):
    rng = random.Random(0)
    rows = [rng.choices(".#O", (89, 10, 1), k=side) for _ in range(side)]
    for y in rng.sample(range(1, side - 1), treats):
        rows[y][rng.randrange(side)] = "T"
    rows[0][:3], rows[-1][-3:] = "S..", "..E"
    return Level(name=f"{side}x{side}", grid=tuple(map("".join, rows)), slip=0.2, wait=True)


def peak_megabytes():
    import resource  # POSIX only, and counted in bytes on macOS.

    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def timed(work, *args):
    began = time.perf_counter()
    return work(*args), time.perf_counter() - began


def engine_row(level):
    table, compiling = timed(compile_level, level)
    _, solving = timed(solve, table)
    _, training = timed(Trainer(table).advance, STEPS)
    return (
        f"{table.n_states:>9,} states: compile {compiling * 1e3:6.0f} ms, solve "
        f"{solving * 1e3:6.0f} ms, {STEPS / training / 1e6:.2f} M plain steps a second"
    )


def screen_row(level):
    from tests.driver import FRAME, Driver

    with tempfile.TemporaryDirectory() as home:
        game = Driver(Path(home))
        game.open("train", level)
        game.scene.run.train(60, STEPS, None)
        game.press("c", "3", "4")
        for _ in range(5 * FRAMES):
            game.frames()
            time.sleep(FRAME)
        _, drawing = timed(lambda: [game.app.draw() for _ in range(FRAMES)])
        game.stop()
    return f"draw {drawing / FRAMES * 1e3:.1f} ms, {peak_megabytes():.0f} MB on the training screen"


def main():
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for size in SIZES:
            level = slippery_level(*size)
            print(*(pool.submit(row, level).result() for row in (engine_row, screen_row)), sep=", ")


if __name__ == "__main__":
    main()
