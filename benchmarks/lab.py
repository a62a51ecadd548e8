"""The training screen's frame time, and its flat-out rate against the command line's.

Frames are timed on this thread's CPU clock, with no display. Rates are by the wall clock, with
the game's own 60 frames a second. Set TRICK_OR_RETREAT_TURBO=0 for the plain engine.
"""

import os
import random
import tempfile
import time
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import pygame

from game.cli.process import make_way_for_jobs
from game.learn.agents.registry import AGENTS
from game.learn.engines import turbo
from game.learn.trainer import Trainer
from game.play.lab.pace import FLAT_OUT
from game.scenes.app import FRAME_RATE
from game.world.level import Level
from tests.driver import Driver

EVERY_OVERLAY = {"arrows", "wedges", "visits", "route", "wrong", "curves"}
SECONDS = 4


def large_lake():
    dice = random.Random(1)
    rows = ["".join(dice.choices(".#", (9, 1), k=100)) for _ in range(100)]
    rows[0], rows[-1] = "S" + "." * 99, "." * 99 + "E"
    return Level(name="100x100", theme="lake", grid=tuple(rows), slip=0.1)


def play(game, seconds):
    """Each frame's CPU time in milliseconds, and the wall time of them all."""
    clock, costs, start = pygame.Clock(), [], time.perf_counter()
    while time.perf_counter() - start < seconds:
        dt = clock.tick(FRAME_RATE) / 1000
        began = time.thread_time()
        game.app.frame(dt)
        costs.append(1000 * (time.thread_time() - began))
    return np.array(costs), time.perf_counter() - start


def frame_times(game, name, level):
    screen = game.open("train", level)
    screen.run.train(60, 200_000, None)
    camera = screen.boards.pane.view.camera
    views = {"first view": {"arrows"}, "every overlay": EVERY_OVERLAY}
    views["table"] = EVERY_OVERLAY | {"table"}
    if camera.scrolls:
        views |= {
            "every overlay, whole board": EVERY_OVERLAY,
            "every overlay, 48 px": EVERY_OVERLAY,
        }
    for view, layers in views.items():
        screen.boards.layers = frozenset(layers)
        game.frames()
        if "whole" in view:
            camera.show_all()
        elif "48" in view:
            camera.set_cell_size(48)
        screen.session.set_speed(30)
        costs, _ = play(game, SECONDS / 2)
        print(f"{name:8} {view:27} mean {costs.mean():5.2f} ms, worst {costs.max():5.1f} ms")
    game.app.stack.pop().removed()


def flat_out(game, name, level, layers):
    screen = game.open("train", level)
    screen.boards.layers = frozenset(layers)
    screen.session.set_speed(FLAT_OUT)
    costs, seconds = play(game, SECONDS)
    steps = screen.run.trainer.steps
    game.app.stack.pop().removed()
    alone, began = (
        Trainer(screen.session.solution.table, screen.run.trainer.settings),
        time.perf_counter(),
    )
    alone.advance(steps)
    share = (time.perf_counter() - began) / seconds
    print(
        f"{name:8} flat out, {len(layers)} overlays, {alone.engine}: {steps / seconds:12,.0f} "
        f"steps a second, {share:.0%} of the command line's; {len(costs) / seconds:.0f} frames a "
        f"second, worst {costs.max():.0f} ms"
    )


def main():
    make_way_for_jobs()
    turbo.load([AGENTS["q-learning"].traits])
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRICK_OR_RETREAT_HOME"] = home
        game = Driver(Path(home))
        for name, level in (("5x5", "mansion"), ("100x100", large_lake())):
            frame_times(game, name, level)
            for layers in ({"arrows"}, EVERY_OVERLAY):
                flat_out(game, name, level, layers)


if __name__ == "__main__":
    main()
