"""Records docs/images/values-spreading.gif from the real training screen. Needs Pillow."""

import os
import tempfile
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
from PIL import Image

from game.learn.settings import Settings
from game.scenes.lab.start import open_session
from game.scenes.lab.training import TrainingScreen
from game.scenes.lab.viewpoint import Viewpoint
from game.store.levels import LevelEntry
from game.world.level import Level, Rewards
from tests.driver import Driver

PATH = Path(__file__).parents[2] / "docs" / "images" / "values-spreading.gif"
FRAME_SECONDS, FRAMES, SPEED = 0.1, 70, 160
MAZE = Level(
    name="Values spreading",
    grid=(
        "S..#.......O",
        ".#.#.##.#...",
        ".#....#.#.#.",
        ".###O.#...#.",
        "...#..###.#.",
        "O#.#.#......",
        ".#...#.##O#.",
        "...#....###E",
    ),
    rewards=Rewards(step=0, exit=100),
    discount=0.95,
)


def main():
    with tempfile.TemporaryDirectory() as home:
        game, entry = Driver(Path(home)), LevelEntry(MAZE)

        def make(session):
            session.speed = SPEED
            return TrainingScreen(game.context, entry, session, Viewpoint({"arrows", "colours"}))

        game.push(open_session(game.context, entry, make, Settings("cheater")))
        pictures = []
        for _ in range(FRAMES):
            game.wait(FRAME_SECONDS)
            canvas = game.context.window.canvas
            pictures.append(
                Image.frombytes("RGB", canvas.size, pygame.image.tobytes(canvas, "RGB"))
            )
    # One palette for all, so that a frame stores only the pixels that changed.
    sheet = Image.new("RGB", (pictures[0].width, 6 * pictures[0].height))
    for row, picture in enumerate(pictures[FRAMES // 6 - 1 :: FRAMES // 6]):
        sheet.paste(picture, (0, row * picture.height))
    colours = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (p.quantize(palette=colours, dither=Image.Dither.NONE) for p in pictures)
    durations = [1000 * FRAME_SECONDS] * (FRAMES - 1) + [2000]
    PATH.parent.mkdir(exist_ok=True)
    first.save(PATH, save_all=True, append_images=rest, duration=durations, loop=0)
    print(f"Saved {PATH}: {PATH.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
