"""The editor under a mouse: frame times, and the wait from a stroke's end to its verdict."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
from msgspec.structs import replace

from game.learn.generator import generate_level
from game.play.editor.document import STARTER
from game.play.editor.edits import painted
from game.scenes.app import SWITCH_INTERVAL
from game.world.level import Level
from tests.driver import FRAME, Driver


def room(side, treats=0, **fields):
    level = Level(name="Room", grid=("." * side,) * side, **fields)
    level = painted(painted(level, [(0, 0)], "S"), [(side - 1, side - 1)], "E")
    return painted(level, [(1 + 2 * n, side - 2 - n) for n in range(treats)], "T")


def levels():
    yield "new level", STARTER
    yield "25 x 25, 3 treats, slippery", room(25, 3, slip=0.2)
    yield "70 x 70 room", room(70)
    yield "70 x 70 room, slippery", room(70, slip=0.2)
    yield "45 x 45 maze", generate_level("mansion", 45, 45, 2, 0)
    shift = painted(painted(room(20, mess_every=12), [(19, 19)], "M"), [(0, 19)], "B")
    yield "20 x 20 shift", replace(shift, wait=True)
    yield "100 x 100 room", room(100)
    yield "100 x 100, 3 treats", room(100, 3)
    yield "100 x 100, 6 treats", room(100, 6)


class Frames:
    """Runs frames at 60 a second, and notes how long the work of each took."""

    def __init__(self, game):
        self.game, self.wall, self.cpu = game, [], []

    def run(self):
        began, cpu = time.perf_counter(), time.thread_time()
        self.game.frames()
        self.cpu.append(time.thread_time() - cpu)
        self.ended = time.perf_counter()
        self.wall.append(self.ended - began)
        time.sleep(max(0, FRAME - self.wall[-1]))


def stroke(game, frames, row):
    """Paints three cells of a row, and times "can it be won", the scores, and all the rest."""
    editor = game.scene
    points = [editor.board.view.camera.centre_of((x, row)) for x in (4, 5, 6)]
    game.post(pygame.MOUSEBUTTONDOWN, pos=points[0], button=1)
    for point in points:
        game.post(pygame.MOUSEMOTION, pos=point)
        frames.run()
    game.post(pygame.MOUSEBUTTONUP, pos=points[-1], button=1)
    began = time.perf_counter()
    referee, waits = editor.referee, []
    frames.run()
    for known in (lambda: referee.verdict, lambda: referee.verdict.course, lambda: editor.ready):
        while not known():
            frames.run()
        waits.append(frames.ended - began)
    return waits


def measure(home, name, level):
    game = Driver(home)
    editor = game.open("edit", level)
    game.until(lambda: editor.referee.verdict)
    states = editor.referee.verdict.table.n_states
    frames, waits = Frames(game), []
    game.press("8")  # Ice blocks no way, so the level stays winnable.
    for row in range(1, 8 if states < 50_000 else 2):
        waits.append(stroke(game, frames, row))
    won, scores, whole = (statistics.median(part) * 1e3 for part in zip(*waits, strict=True))
    print(
        f"{name:28} {states:7,} states  won? {won:4.0f}  scores {scores:5.0f}  all {whole:5.0f} ms"
        f"  frame {statistics.median(frames.cpu) * 1e3:4.1f} ms"
        f"  worst frame {max(frames.wall) * 1e3:3.0f} ms"
    )
    game.stop()


def main():
    sys.setswitchinterval(SWITCH_INTERVAL)
    for name, level in levels():
        with tempfile.TemporaryDirectory() as home:
            measure(Path(home), name, level)


if __name__ == "__main__":
    main()
