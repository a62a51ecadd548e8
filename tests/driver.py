"""Plays the real game with no display, through posted pygame events and simulated time."""

import sys
import time
from contextlib import contextmanager

import pygame

from game.scenes import routes
from game.scenes.app import FRAME_RATE, App
from game.scenes.context import Context
from game.scenes.menu import TitleMenu
from game.store.levels import LevelEntry, open_entry
from game.ui.art import font
from game.ui.input.gamepad import BUTTONS
from game.ui.scene import Push
from game.ui.window import Window
from game.world.level import Level

FRAME = 1 / FRAME_RATE
MODIFIERS = {"ctrl": pygame.K_LCTRL, "shift": pygame.K_LSHIFT, "alt": pygame.K_LALT}
PAD_BUTTONS = {name: button for button, name in BUTTONS.items()}


class Driver:
    """Keys are named as shortcuts name them: "enter", "g", "ctrl+z", "f5", "pad a"."""

    def __init__(self, home, seed=0):
        self.context = Context(Window(headless=True), home, seed)
        pygame.event.clear()
        self.app = App(self.context, TitleMenu(self.context))

    def stop(self):
        """Ends it as a kill would: jobs stop, and nothing gets to save."""
        while self.app.stack:
            self.app.stack.pop().removed()

    @property
    def scene(self):
        return self.app.scene

    @property
    def running(self):
        return bool(self.app.stack)

    def push(self, scene):
        self.app.apply(Push(scene))
        return self.settle()

    def open(self, mode, level=None, **options):
        """A screen by its name in `routes`, on a built-in name, a path, a Level or an entry."""
        if mode not in routes.MODES:
            return self.push(routes.open_screen(self.context, mode))
        if isinstance(level, Level):
            level = LevelEntry(level)
        elif level is not None and not isinstance(level, LevelEntry):
            level = open_entry(level)
        return self.push(routes.open_level(self.context, mode, level, **options))

    def frames(self, count=1, dt=FRAME):
        """Only the last is drawn, which keeps long waits cheap."""
        for _ in range(count):
            self.app.step(dt)
        if self.running:
            self.app.draw()

    def wait(self, seconds):
        self.frames(round(seconds * FRAME_RATE))

    def until(self, condition, timeout=30, dt=FRAME):
        """Runs frames until the condition holds, leaving jobs some real time between them."""
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; on screen: {self.text}"
            self.app.step(dt)
            time.sleep(0.0005)
        self.frames(0)

    def settle(self):
        """Waits out any loading, and returns the scene that follows it."""
        self.until(lambda: not (self.scene.hidden or isinstance(self.scene, routes.Loading)), dt=0)
        return self.scene

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def key_down(self, key):
        if key in PAD_BUTTONS:
            return self.post(pygame.CONTROLLERBUTTONDOWN, button=PAD_BUTTONS[key])
        for code in _codes(key):
            self.post(pygame.KEYDOWN, key=code)
        if len(key) == 1 or key == "space":
            self.post(pygame.TEXTINPUT, text=key.replace("space", " "))
        return None

    def key_up(self, key):
        if key in PAD_BUTTONS:
            return self.post(pygame.CONTROLLERBUTTONUP, button=PAD_BUTTONS[key])
        for code in reversed(_codes(key)):
            self.post(pygame.KEYUP, key=code)
        return None

    def press(self, *keys):
        """Taps each key, one a frame."""
        for key in keys:
            self.key_down(key)
            self.key_up(key)
            self.frames()

    def hold(self, key, seconds):
        with self.holding(key):
            self.wait(seconds)

    @contextmanager
    def holding(self, key):
        self.key_down(key)
        yield
        self.key_up(key)
        self.frames()

    def type(self, text):
        for character in text:
            code = ord(character.lower()[0])
            self.post(pygame.KEYDOWN, key=code, unicode=character)
            self.post(pygame.TEXTINPUT, text=character)
            self.post(pygame.KEYUP, key=code)
        self.frames()

    def move(self, target):
        """A target is a point on the canvas, or some text that is on screen."""
        pos = self.find(target).center if isinstance(target, str) else tuple(target)
        self.post(pygame.MOUSEMOTION, pos=pos)
        self.frames()
        return pos

    def click(self, target, button=1):
        self.drag(target, button=button)

    def drag(self, start, *through, button=1):
        pos = self.move(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pos, button=button)
        for point in through:
            pos = self.move(point)
        self.post(pygame.MOUSEBUTTONUP, pos=pos, button=button)
        self.frames()

    def wheel(self, steps):
        self.post(pygame.MOUSEWHEEL, x=0, y=steps)
        self.frames()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frames()
        return self.settle()

    def lose_focus(self):
        self.post(pygame.WINDOWFOCUSLOST)
        self.frames()

    def close_window(self):
        self.post(pygame.QUIT)
        self.frames()

    def drawn(self):
        """Each (text, rect) that a frame draws now. Text on a surface cached earlier is missed."""
        found = []

        def watch(frame, event, result):
            if event == "return" and frame.f_code is font.draw_text.__code__:
                found.append((frame.f_locals["text"], result))

        sys.setprofile(watch)
        try:
            self.app.draw()
        finally:
            sys.setprofile(None)
        return found

    @property
    def text(self):
        """All that is on screen, joined by spaces so that wrapped sentences read whole."""
        return " ".join(text for text, _ in self.drawn())

    def find(self, text):
        """Where this text is: an exact match before a partial one, and the topmost first."""
        drawn = self.drawn()[::-1]
        places = [r for t, r in drawn if t == text] or [r for t, r in drawn if text in t]
        assert places, f"{text!r} is not on screen: {self.text}"
        return places[0]

    def screenshot(self, path):
        self.app.draw()
        pygame.image.save(pygame.transform.scale_by(self.context.window.canvas, 2), path)


def _codes(key):
    held, _, name = key.rpartition("+") if len(key) > 1 else ("", "", key)
    code = MODIFIERS.get(name) or pygame.key.key_code("return" if name == "enter" else name)
    return [MODIFIERS[modifier] for modifier in held.split("+") if modifier] + [code]
