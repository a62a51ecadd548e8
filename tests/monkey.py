"""A seeded monkey at the controls. The long run: `python -m tests.monkey --events 100000`."""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.scenes import routes
from game.store.levels import LevelEntry
from game.ui.input.events import Command
from game.world.catalogue import built_in_levels
from tests.driver import FRAME, PAD_BUTTONS, Driver
from tests.plain_rules import random_level
from tests.scenes import endless_run
from tests.scenes.racing import await_result, best_moves, play, start_race

KEYS = [
    *["up", "down", "left", "right", "enter", "space", "tab"] * 5,
    *["escape", "shift+tab", "page up", "page down", "home", "end", "delete", "backspace"],
    *[f"f{number}" for number in range(1, 12)],
    *[f"ctrl+{letter}" for letter in "acdenosvxyz"],
    *"abcdefghijklmnopqrstuvwxyz0123456789-=[],.",
    *PAD_BUTTONS,
]
TEXTS = ["\0", "語", "a\n", "🎃", "-", "1e9", "0", "7", "nan", "../x", "W" * 300]
EVENTS_A_VISIT = 200


def to_the_result(game, level):
    play(game, best_moves(start_race(game, level)))
    await_result(game)


def to_the_review(game, level):
    to_the_result(game, level)
    game.click("Review")
    game.settle()


def to_the_initials(game, level):
    endless_run.start(game)
    endless_run.win(game)
    endless_run.end_the_run(game)


# Chance keys seldom get this far.
DEEP_IN = [start_race, to_the_result, to_the_review, to_the_initials]


class Monkey:
    def __init__(self, home, seed):
        self.home, self.rng = home, random.Random(seed)
        self.game = Driver(home, seed)
        self.scenes = Counter()
        self._screens = []
        self._pointer = (0, 0)

    def run(self, events):
        for sent in range(events):
            if sent % EVENTS_A_VISIT == 0 or not self.game.running:
                self._visit_next_screen()
            self._send_event()
            if self.rng.random() < 0.6:
                self._pass_time()
        self.game.stop()

    def _visit_next_screen(self):
        """Left alone, it would spend its time on the menus."""
        self.game.stop()
        self._screens = self._screens or [*routes.MODES, None, *routes.SCREENS, *DEEP_IN]
        screen = self._screens.pop()
        if callable(screen):
            # The way there needs the usual keys.
            (self.home / "settings.json").unlink(missing_ok=True)
        self.game = Driver(self.home, self.rng.randrange(100))
        if callable(screen):
            screen(self.game, self.rng.choice(built_in_levels()).name)
        elif screen:
            self.game.open(screen, self._any_level())
        self.scenes[type(self.game.scene).__name__] += 1

    def _any_level(self):
        if self.rng.random() < 0.5:
            return self.rng.choice(built_in_levels()).name
        theme = self.rng.choice(["mansion", "lake", "yard", "lab"])
        return LevelEntry(replace(random_level(self.rng), theme=theme, name=self.rng.choice(TEXTS)))

    def _pass_time(self):
        self.game.app.step(self.rng.choice([FRAME, FRAME, 0.1]))
        if self.game.running:
            if isinstance(self.game.scene, routes.Loading):
                time.sleep(0.005)
            self.scenes[type(self.game.scene).__name__] += 1
            if self.rng.random() < 0.3:
                self.game.app.draw()

    def _send_event(self):
        senders = {self._key: 30, self._own_key: 20, self._mouse: 40, self._anything_else: 10}
        self.rng.choices(list(senders), list(senders.values()))[0]()

    def _key(self, key=None):
        key = key or self.rng.choice(KEYS)
        self.game.key_down(key)
        if self.rng.random() < 0.97:
            self.game.key_up(key)

    def _own_key(self):
        keys = [key for shortcut in self.game.scene.shortcuts() for key in shortcut.keys]
        named = [key.replace("arrow", "left") for key in keys if not isinstance(key, Command)]
        self._key(self.rng.choice(named or KEYS))

    def _mouse(self):
        rng, post = self.rng, self.game.post
        self._pointer = pos = rng.choice(
            [self._pointer, *[(rng.randrange(-20, 660), rng.randrange(-20, 380))] * 3]
        )
        post(pygame.MOUSEMOTION, pos=pos)
        button = rng.choice([1] * 6 + [2, 3, 3, 6])
        down, up = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        for kind in rng.choice([[], [down], [up], [down, up], [down, up]]):
            post(kind, pos=pos, button=button)

    def _anything_else(self):
        rng = self.rng
        files = [self.home, self.home / "gone.json", *sorted(self.home.rglob("*.*"))[:40]]
        dropped = rng.choice([*files, rng.choice(built_in_levels()).path])
        kind, fields = rng.choice(
            [
                *[(pygame.MOUSEWHEEL, {"x": 0, "y": rng.randint(-3, 3)})] * 8,
                *[(pygame.TEXTINPUT, {"text": rng.choice(TEXTS)})] * 8,
                *[(pygame.CONTROLLERAXISMOTION, self._stick())] * 8,
                (pygame.WINDOWSIZECHANGED, {"x": rng.randrange(4000), "y": rng.randrange(3000)}),
                (pygame.CONTROLLERDEVICEADDED, {"device_index": rng.randrange(3)}),
                (pygame.CONTROLLERDEVICEREMOVED, {"instance_id": rng.randrange(3)}),
                (pygame.WINDOWFOCUSLOST, {}),
                rng.choice([(pygame.DROPFILE, {"file": str(dropped)}), (pygame.QUIT, {})]),
            ]
        )
        self.game.post(kind, **fields)

    def _stick(self):
        return {"axis": self.rng.randrange(6), "value": self.rng.choice([-32768, 0, 0, 32767])}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TRICK_OR_RETREAT_HOME"] = home
        monkey = Monkey(Path(home), args.seed)
        monkey.run(args.events)
    print(f"{args.events:,} events and no crash. Frames by scene: {dict(monkey.scenes)}")


if __name__ == "__main__":
    main()
