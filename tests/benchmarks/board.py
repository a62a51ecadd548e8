"""What drawing a board costs, in CPU milliseconds: python -m tests.benchmarks.board"""

import random
import statistics
import time

import pygame
from msgspec.structs import replace

from game.ui import palette
from game.ui.board import BoardView
from game.ui.thumbnails import thumbnail
from game.world.level import Level

AREA = pygame.Rect(0, 40, 640, 288)
FRAMES = 300


def milliseconds(work, *arguments):
    start = time.thread_time()
    work(*arguments)
    return (time.thread_time() - start) * 1000


def measure(columns, rows, zoom):
    dice = random.Random(0)
    grid = tuple("".join(dice.choices("......###~>GOXE", k=columns)) for _ in range(rows))
    level = Level(grid=grid, patrols=(((0, 0), (1, 0)),))
    canvas = pygame.Surface((640, 360), 0, 32)
    view = BoardView(level, AREA)
    view.camera.zoom(zoom)

    def frame(number):
        clock = number / 60
        hero = (columns / 3 + 5 * clock) % columns, (rows / 3 + 5 * clock) % rows
        view.camera.follow(hero, 1 / 60)
        view.draw_terrain(canvas)
        view.draw_items(canvas, clock)
        view.draw_patrols(canvas, 5 * clock, clock)
        view.draw_hero(canvas, hero, pose="walk", clock=clock, outline=palette.YOU)
        view.draw_minimap(canvas, [(hero, palette.YOU)])

    first, *rest = (milliseconds(frame, number) for number in range(FRAMES))
    edited = replace(level, grid=("#" * columns, *grid[1:]))
    print(
        f"{columns:3}x{rows:<3} {view.camera.cell_size:2} px"
        f"  first frame {first:5.1f}  mean {statistics.mean(rest):4.2f}  worst {max(rest):4.1f}"
        f"  edit {milliseconds(view.set_level, edited):4.1f}"
        f"  thumbnail {milliseconds(thumbnail, level, (96, 54)):4.1f}"
    )


if __name__ == "__main__":
    for case in (
        (4, 3, 0),
        (20, 9, 0),
        (100, 100, 0),
        (100, 100, -1),
        (100, 100, -3),
        (100, 100, -4),
    ):
        measure(*case)
