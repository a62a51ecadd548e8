"""Three letters, typed or picked from a board of keys."""

from functools import partial
from string import ascii_uppercase, digits

from pygame import Rect, Surface

from game.store.high_scores import LETTERS
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.audio.sound import Sound
from game.ui.layout import centred, columns, grid, rows
from game.ui.scene import Action
from game.ui.widgets.controls import Button, Controls
from game.ui.widgets.panels import draw_well

_KEYS = ascii_uppercase + digits
_ACROSS, _DOWN = 12, 3
_SLOT = 36


class InitialsPad:
    """The `offered` initials stand until the first letter replaces them."""

    def __init__(self, sound: Sound, rect: Rect, offered: str, done: Action) -> None:
        self.initials = offered
        self._sound = sound
        self._fresh = True
        top, board, foot = rows(rect, _SLOT + 4, None, 20, gap=6)
        self._slots = columns(centred(LETTERS * (_SLOT + 4), top.h, top), *[None] * LETTERS)
        places = grid(board, _ACROSS, _DOWN, gap=2)
        keys = [
            Button(key, partial(self._add, key), place)
            for key, place in zip(_KEYS, places, strict=True)
        ]
        left, right = columns(foot.move_to(w=places[-1].right - foot.x), None, None, gap=2)
        self._done = Button("Done", done, right)
        self.controls = Controls(sound, [*keys, Button("Rub out", self.rub_out, left), self._done])
        if offered:
            self.controls.focus(self._done)

    def type(self, text: str) -> None:
        for letter in text.upper():
            self._sound.play("select" if letter.isalnum() else "error")
            if letter.isalnum():
                self._add(letter)
                self.controls.focus(self._done)

    def rub_out(self) -> None:
        self.initials, self._fresh = self.initials[:-1], False

    def _add(self, letter: str) -> None:
        kept = "" if self._fresh else self.initials[: LETTERS - 1]
        self.initials, self._fresh = kept + letter, False
        if len(self.initials) == LETTERS:
            self.controls.focus(self._done)

    def draw(self, canvas: Surface) -> None:
        cursor = 0 if self._fresh else min(len(self.initials), LETTERS - 1)
        for index, slot in enumerate(self._slots):
            draw_well(canvas, slot, palette.GOLD if index == cursor else palette.EDGE)
            letter = self.initials[index : index + 1]
            draw_text(canvas, letter, slot.center, palette.GOLD, anchor="center", scale=3)
            if index == cursor:
                canvas.fill(palette.GOLD, (slot.x + 6, slot.bottom - 6, slot.w - 12, 2))
        self.controls.draw(canvas)
