"""The editor under a mouse: frame times, and the wait from a stroke's end to its verdict."""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the game's own command does.

import pygame
from msgspec.structs import replace

from game.cli.process import make_way_for_jobs
from game.learn.generator import generate_level
from game.play.editor.document import STARTER
from game.play.editor.edits import painted
from game.play.editor.level_report import judge
from game.play.editor.patrols import route_along
from game.world.level import Level
from game.world.table import Table
from tests.driver import FRAME, Driver


def room(side, treats=0, **fields):
    level = Level(name="Room", grid=("." * side,) * side, **fields)
    level = painted(painted(level, [(0, 0)], "S"), [(side - 1, side - 1)], "E")
    return painted(level, [(1 + 2 * n, side - 2 - n) for n in range(treats)], "T")


def largest():
    """As many treats as a level may have, and three patrols that seldom fall into step."""
    patrols = tuple(route_along(tuple((x, 10 * n) for x in range(n * 7 + 30))) for n in (2, 5, 8))
    level = room(100, patrols=patrols)
    return painted(level, [(x, y) for x in range(1, 100, 2) for y in range(2, 100, 5)], "T")


def levels(huge):
    yield "new level", STARTER
    yield "25 x 25, 3 treats, slippery", room(25, 3, slip=0.2)
    yield "70 x 70 room", room(70)
    yield "70 x 70 room, slippery", room(70, slip=0.2)
    yield "45 x 45 maze", generate_level("mansion", 45, 45, 2, 0)
    shift = painted(painted(room(20, mess_every=12), [(19, 19)], "M"), [(0, 19)], "B")
    yield "20 x 20 shift", replace(shift, wait=True)
    yield "100 x 100 room", room(100)
    yield "100 x 100, 3 treats", room(100, 3)
    yield "100 x 100, 1,000 treats", largest()
    if huge:
        yield "100 x 100, 100 ticks", room(100, mess_every=100)


class Frames:
    """Runs frames at 60 a second, and notes what each cost."""

    def __init__(self, game):
        self.game, self.own, self.stalls = game, [], []

    def run(self):
        began, own, whole = time.perf_counter(), time.thread_time(), time.process_time()
        self.game.frames()
        self.ended = time.perf_counter()
        self.own.append(time.thread_time() - own)
        # With the solver's thread counted, which may hold a frame up, and which
        # also runs on while a busy machine keeps the frame waiting.
        self.stalls.append(min(time.process_time() - whole, self.ended - began))
        time.sleep(max(0, FRAME - (self.ended - began)))


def drag(game, frames, cells):
    points = [game.scene.board.view.camera.centre_of(cell) for cell in cells]
    game.post(pygame.MOUSEBUTTONDOWN, pos=points[0], button=1)
    for point in points:
        game.post(pygame.MOUSEMOTION, pos=point)
        frames.run()
    game.post(pygame.MOUSEBUTTONUP, pos=points[-1], button=1)


def waits_after_release(editor, frames):
    """Seconds until the screen says whether it can be won, gives the scores, and has all."""
    began, solver, waits = time.perf_counter(), editor.solver, []
    frames.run()
    for known in (lambda: solver.report, lambda: solver.report.route, lambda: editor.ready):
        while not known():
            frames.run()
        waits.append(frames.ended - began)
    return waits


def solver_seconds(level):
    """The same three moments, in the processor time of the solver alone."""
    began = time.thread_time()
    return [time.thread_time() - began for _ in judge(level, 0)]


def milliseconds(runs):
    return " /".join(f"{statistics.median(part) * 1e3:6.0f}" for part in zip(*runs, strict=True))


def frame_figures(frames):
    median, worst = statistics.median(frames.own) * 1e3, max(frames.stalls) * 1e3
    return f"frame {median:.1f}, worst {max(frames.own) * 1e3:3.0f} own, {worst:3.0f} waited"


def measure_verdict(game, name, level):
    editor = game.open("edit", level)
    game.until(lambda: editor.solver.report)
    world = editor.solver.report.world
    states = world.n_states if isinstance(world, Table) else 0
    frames, waits, work = Frames(game), [], []
    game.press("8")  # Ice blocks no way, so the level stays winnable.
    for row in range(1, 8 if states < 50_000 else 2):
        drag(game, frames, [(x, row) for x in (4, 5, 6)])
        waits.append(waits_after_release(editor, frames))
        if states < 50_000:
            work.append(solver_seconds(editor.tools.document.level))
    alone = f"  solver alone{milliseconds(work)}" if work else ""
    size = f"{states:8,} states" if states else f"{'no table':>15}"
    print(f"{name:27}{size} {milliseconds(waits)}  {frame_figures(frames)}{alone}")


def measure_tools(game, title, level):
    game.open("edit", level)
    for name, key in (("brush", "b"), ("box", "o"), ("fill", "f"), ("patrol", "g")):
        frames = Frames(game)
        game.press(key)
        drag(game, frames, [(n, n) for n in range(1, 99, 2)])
        game.press("ctrl+z")
        print(f"{name} across {title}: {frame_figures(frames)}")


def in_a_fresh_game(measure, *arguments):
    with tempfile.TemporaryDirectory() as home:
        game = Driver(Path(home))
        measure(game, *arguments)
        game.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huge", action="store_true", help="add a level of a million states")
    make_way_for_jobs()
    print("Milliseconds from a stroke's end to: can it be won / scores and route / everything")
    for name, level in levels(parser.parse_args().huge):
        in_a_fresh_game(measure_verdict, name, level)
    in_a_fresh_game(measure_tools, "100 x 100", room(100))
    in_a_fresh_game(measure_tools, "1,000 treats", largest())


if __name__ == "__main__":
    main()
