"""The work in a frame on every screen, by the wall clock, at the game's own pace, with no display.

`--large` takes a 100x100 level and a million states instead of campaign levels. `--memory` changes
scene many times, to show that memory stays flat.
"""

import argparse
import gc
import os
import tempfile
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import numpy as np
import pygame
from msgspec.structs import replace

from benchmarks.scale import SIZES, peak_megabytes, slippery_level
from game.cli.process import make_way_for_jobs
from game.play.lab.pace import FLAT_OUT
from game.scenes import routes
from game.scenes.app import FRAME_RATE
from game.scenes.race.result import ResultScene
from game.store.levels import LevelEntry, UserLevels, open_entry
from game.ui.scene import Pop, Push
from tests.driver import FRAME, Driver
from tests.scenes.racing import KEYS, best_moves

CAMPAIGN = ("mansion-10", "lake-10", "yard-10")
WANDER = ["right", "right", "down", "left", "down", "right", "up"]
LONGEST_RACE = 30


class Stopwatch:
    def __init__(self, home):
        self.game, self.times, self._clock = Driver(home), defaultdict(list), pygame.Clock()

    def tap(self, key):
        self.game.key_down(key)
        self.game.key_up(key)

    def frame(self, name):
        self._clock.tick(FRAME_RATE)
        began = time.perf_counter()
        self.game.app.frame(FRAME)
        self.times[name].append(1000 * (time.perf_counter() - began))

    def play(self, name, seconds, keys=()):
        """A key goes down on every tenth frame."""
        keys = cycle(keys)
        for frame in range(seconds * FRAME_RATE):
            if frame % 10 == 0 and (key := next(keys, None)):
                self.tap(key)
            self.frame(name)

    def change_scene(self, key=None):
        """The frames that build a scene and first paint it are counted apart."""
        if key:
            self.tap(key)
        self.frame("scene changes")
        while isinstance(self.game.scene, routes.Loading):
            self.frame("loading")
            if not isinstance(self.game.scene, routes.Loading):
                self.times["scene changes"].append(self.times["loading"].pop())
        self.frame("scene changes")

    def open(self, screen, entry=None):
        app, context = self.game.app, self.game.context
        while len(app.stack) > 1:
            app.apply(Pop())
        opening = routes.open_level if entry else routes.open_screen
        app.apply(Push(opening(context, screen, *[entry] * bool(entry))))
        self.change_scene()

    def race(self, entry):
        self.open("race", entry)
        while not self.game.scene.ready:
            self.frame("rivals training")
        self.play("rival select", 1, ["right", "left"])
        self.change_scene("enter")
        scene = self.game.scene
        moves, player, deadline = best_moves(scene), scene.race.player, LONGEST_RACE * FRAME_RATE
        self.tap("enter")
        self.tap("v")
        while not isinstance(self.game.scene, ResultScene) and (deadline := deadline - 1):
            if (
                0 < player.beat <= len(moves)
                and not player.moved
                and moves[player.beat - 1] in KEYS
            ):
                self.tap(KEYS[moves[player.beat - 1]])
            self.frame("race")
        if deadline:
            self.play("result", 3)
            self.game.click("Review")
            self.change_scene()
            self.play("review", 3)

    def lab(self, entry):
        self.open("train", entry)
        self.game.scene.session.set_speed(30)
        self.play("training, 30 steps a second", 4)
        self.game.scene.session.set_speed(FLAT_OUT)
        self.play("training flat out", 4)
        self.change_scene("f7")
        self.play("watch", 4)

    def edit(self, entry):
        self.open("edit", entry)
        self.play("editor, painting and solving", 5, ["down", "right", "space", "ctrl+z"])

    def menus(self):
        self.play("title", 4, ["down"])
        self.game.click("SETTINGS")
        self.play("settings, saving", 4, ["right", "left"])
        self.game.press("escape")
        self.game.click("RACE")
        self.change_scene()
        self.play("level select", 5, ["right"] * 5 + ["page down"])
        self.open("tictactoe")
        self.play("tic-tac-toe", 4, [*WANDER, "enter"])
        self.open("lessons")
        self.change_scene("enter")
        self.play("a lesson", 4)
        self.open("endless")
        self.change_scene("enter")
        self.play("endless", 12, WANDER)

    def shelf(self, entry):
        for number in range(500):
            UserLevels(self.game.context.folder).save(replace(entry.level, name=str(number)))
        self.game.click("TRAIN")
        self.game.click("My levels")
        self.play("scrolling 500 levels", 8, ["down"])

    def report(self, title):
        print(f"{title}, in ms:")
        for name, times in self.times.items():
            if not times:
                continue
            median, high, worst = np.percentile(times, [50, 99, 100])
            print(f"  {name:30} median {median:5.1f}  99th {high:5.1f}  worst {worst:6.1f}")
        print(f"  peak memory {peak_megabytes():.0f} MB", flush=True)
        self.times.clear()


def memory(watch):
    for lap in range(1, 9):
        for name in ("dog", *CAMPAIGN):
            for mode in routes.MODES:
                watch.open(mode, open_entry(name))
                if mode == "train":
                    watch.game.scene.session.set_speed(FLAT_OUT)
                watch.play(mode, 1)
        print(f"lap {lap} of 16 scenes: peak {peak_megabytes():.0f} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--memory", action="store_true")
    args = parser.parse_args()
    make_way_for_jobs()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TRICK_OR_RETREAT_HOME"] = home
        watch = Stopwatch(Path(home))
        gc.freeze()  # As `App.run` does.
        watch.game.context.sound.work.result()
        if args.memory:
            memory(watch)
            return
        if args.large:
            sizes = {"100x100": (100, 0), "A million states": SIZES[-1]}
            groups = {name: [LevelEntry(slippery_level(*size))] for name, size in sizes.items()}
            watch.shelf(groups["100x100"][0])
        else:
            watch.menus()
            groups = {"Menus and campaign levels": map(open_entry, CAMPAIGN)}
        for title, entries in groups.items():
            for entry in entries:
                watch.race(entry)
                watch.lab(entry)
                watch.edit(entry)
            watch.report(title)
        watch.game.stop()


if __name__ == "__main__":
    main()
