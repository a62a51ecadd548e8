"""Launch time and idle load.

With a display it uses a real window, whose scaling then counts towards the idle load. Set
SDL_VIDEODRIVER=dummy to leave that out.
"""

import os
import subprocess
import sys
import tempfile
import time
from threading import Timer

import numpy as np
import pygame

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


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRICK_OR_RETREAT_HOME"] = folder
        print(f"launch to the first frame: {np.median([launch_seconds() for _ in range(5)]):.2f} s")
        print(f"idle title screen: {idle_share():.1%} of a core")


if __name__ == "__main__":
    main()
