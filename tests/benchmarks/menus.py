"""Launch time, idle load and frame times of the menus.

Run as `python -m tests.benchmarks.menus`. With a display it uses a real window, whose scaling then
counts towards the idle load; set SDL_VIDEODRIVER=dummy to leave that out.
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from threading import Timer

import numpy as np
import pygame

from game.scenes.app import SWITCH_INTERVAL
from game.store.levels import UserLevels
from game.world.level import Level
from tests.driver import FRAME, Driver

FIRST_FRAME = """
import os, sys
from game.cli.main import main
import pygame
pygame.display.flip = lambda: os._exit(0)
main([])
"""
IDLE_SECONDS = 5


def launch_seconds():
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def idle_share():
    """Of one core, on the title screen, once its music has been synthesised."""
    from game.scenes.launch import start
    from game.ui.window import Window

    marks = []

    def mark(last):
        marks.append(time.process_time())
        if last:
            pygame.event.post(pygame.Event(pygame.QUIT))

    Timer(3, mark, [False]).start()
    Timer(3 + IDLE_SECONDS, mark, [True]).start()
    start(Window(), 0, "race", None).run()
    return (marks[1] - marks[0]) / IDLE_SECONDS


def report_frames(name, game, keys, frames=240):
    """A key goes down on every sixth frame, and frames come at their real pace."""
    times, keys = [], cycle(keys)
    for frame in range(frames):
        if frame % 6 == 0:
            game.key_down(key := next(keys))
            game.key_up(key)
        started = time.perf_counter()
        game.app.frame(FRAME)
        times.append(time.perf_counter() - started)
        time.sleep(max(FRAME - times[-1], 0))
    median, high, worst = 1000 * np.percentile(times, [50, 99, 100])
    print(f"{name:<34} median {median:5.2f}  99th {high:5.2f}  worst {worst:6.2f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRICK_OR_RETREAT_HOME"] = folder
        print(f"launch to the first frame: {np.median([launch_seconds() for _ in range(5)]):.2f} s")
        print(f"idle title screen: {idle_share():.1%} of a core")

        sys.setswitchinterval(SWITCH_INTERVAL)
        game = Driver(Path(folder))
        game.until(lambda: game.context.sound.ready)
        report_frames("title", game, ["down"])
        game.click("SETTINGS")
        report_frames("settings, saving as it goes", game, ["right", "left"])
        game.press("escape")
        game.click("TRAIN")
        report_frames("level select", game, ["right"] * 11 + ["left"] * 11)
        report_frames("level select, changing tabs", game, ["page up", "page down"])
        large = ("S" + "." * 99, *["..#." * 25, "." * 100] * 49, "." * 99 + "E")
        for number in range(500):
            UserLevels(Path(folder)).save(Level(name=f"Level {number}", grid=large))
        game.click("My levels")
        report_frames("500 levels of 100 x 100, scrolling", game, ["down"], frames=480)


if __name__ == "__main__":
    main()
