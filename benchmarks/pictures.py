"""Remakes the README's pictures from the real screens. Needs Pillow."""

import os
import tempfile
from pathlib import Path

import pygame
from msgspec.structs import replace
from PIL import Image

from game.learn.settings import Settings
from game.scenes.race.result import ResultScene
from game.store.levels import open_entry
from game.world.level import Level, Rewards
from tests.driver import Driver
from tests.scenes.racing import KEYS, await_go, best_moves

FOLDER = Path(__file__).parents[1] / "docs" / "images"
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


def picture(game):
    canvas = game.context.window.canvas
    return Image.frombytes("RGB", canvas.size, pygame.image.tobytes(canvas, "RGB"))


def save_still(image, name):
    image.resize((2 * image.width, 2 * image.height), Image.NEAREST).save(FOLDER / f"{name}.png")


def save_film(pictures, seconds_each, name):
    # One palette for all, so that a frame stores only the pixels that changed.
    samples = pictures[:: -len(pictures) // 8]
    sheet = Image.new("RGB", (samples[0].width, len(samples) * samples[0].height))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * sample.height))
    colours = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (p.quantize(palette=colours, dither=Image.Dither.NONE) for p in pictures)
    durations = [1000 * seconds_each] * len(rest) + [2500]
    first.save(
        FOLDER / f"{name}.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


def film_race(game, name):
    """The solver's moves are pressed for the player, against the third rival."""
    game.open("race", name)
    game.until(lambda: game.scene.ready)
    game.press("right", "right", "enter")
    scene = await_go(game)
    moves, player, pictures = best_moves(scene), scene.race.player, []
    while not (isinstance(game.scene, ResultScene) and game.scene.counted):
        if 0 < player.beat <= len(moves) and not player.moved and moves[player.beat - 1] in KEYS:
            game.key_down(KEYS[moves[player.beat - 1]])
            game.key_up(KEYS[moves[player.beat - 1]])
        game.frames(dt=0.05)
        pictures.append(picture(game))
    return pictures


def film_values(game):
    game.open("train", MAZE, agent=Settings("cheater")).session.speed = 160
    game.press("c")
    return [game.wait(0.1) or picture(game) for _ in range(70)]


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRICK_OR_RETREAT_HOME"] = home
        game = Driver(Path(home))
        game.context.change_settings(unlock_all=True, shake=False)
        save_film(film_race(game, "mansion-10"), 0.05, "race")
        save_still(film_race(game, "lake-10")[130], "lake")
        save_still(film_race(game, "yard-10")[150], "yard")
        save_film(film_values(game), 0.1, "values-spreading")

        training = game.open("train", "russell-norvig")
        game.until(lambda: training.ready)
        game.press("1", "p", "space")
        game.wait(1)
        save_still(picture(game), "training")

        level = replace(open_entry("mansion-09").level, name="My haunted house")
        editor = game.open("edit", level)
        game.until(lambda: editor.ready)
        save_still(picture(game), "editor")
        game.stop()


if __name__ == "__main__":
    main()
