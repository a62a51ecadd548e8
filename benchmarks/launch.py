"""Launch time and idle load.

With a display it uses a real window, whose scaling then counts towards the idle load. Set
SDL_VIDEODRIVER=dummy to leave that out.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from threading import Thread

import numpy as np
import pygame

from game.cli.main import main as run_command

FIRST_FRAME = """
import os, sys
from game.cli.main import main
import pygame
pygame.display.flip = lambda: os._exit(0)
main([])
"""
IDLE_SECONDS = 5
IDLE_SCREENS = {
    "idle title": ([], []),
    "paused race": (["play", "lake-10"], ["left", "return", "return", "p"]),
    "paused training": (["play", "lake-10", "--mode", "train"], ["c", "p"]),
}


def launch_seconds():
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def idle_share(words, keys):
    """Of one core, after a second for each key and three for the music to be synthesised."""
    marks = []

    def press(key):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key)))

    def watch():
        for key in keys:
            time.sleep(1)
            press(key)
        for seconds in (3, IDLE_SECONDS):
            time.sleep(seconds)
            marks.append(time.process_time())
        for _ in range(2):  # The first may only be asked whether to save.
            pygame.event.post(pygame.Event(pygame.QUIT))

    Thread(target=watch).start()
    run_command(words)
    return (marks[1] - marks[0]) / IDLE_SECONDS


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRICK_OR_RETREAT_HOME"] = folder
        print(f"launch to the first frame: {np.median([launch_seconds() for _ in range(5)]):.2f} s")
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            for name, way_there in IDLE_SCREENS.items():
                print(f"{name}: {pool.submit(idle_share, *way_there).result():.1%} of a core")


if __name__ == "__main__":
    main()
