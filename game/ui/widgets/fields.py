"""Form rows that are typed into. What is typed takes effect on Enter, or on leaving the row."""

import math
import unicodedata
from dataclasses import dataclass
from typing import TypeVar

import pygame
from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import draw_text, text_width
from game.ui.audio.sound import Sound
from game.ui.input.clipboard import copy_text, paste_text
from game.ui.input.events import Command, InputEvent, Press, Typed, clicked, command_of
from game.ui.scene import Transition
from game.ui.widgets.controls import SIDEWAYS, activates
from game.ui.widgets.panels import draw_chevron, draw_well
from game.ui.widgets.rows import CHEVRON_WIDTH, ValueRow

T = TypeVar("T")
EDITING_KEYS = ("left", "right", "home", "end", "backspace", "delete", "ctrl+a", "ctrl+c", "ctrl+v")
# Control characters, lone surrogates and line breaks.
UNTYPABLE = ("Cc", "Cs", "Zl", "Zp")
LONGEST_NUMBER = 16


class TypedText:
    """A line being typed. While it is all `selected`, the next character replaces it."""

    def __init__(self, text: str, limit: int, *, selected: bool = False) -> None:
        self.text, self.cursor, self.selected = text, len(text), selected
        self._limit = limit

    def insert(self, typed: str) -> None:
        if self.selected:
            self._cut(0, len(self.text))
        typed = typed[: max(self._limit - len(self.text), 0)]
        typed = "".join(" " if unicodedata.category(c) in UNTYPABLE else c for c in typed)
        self.text = self.text[: self.cursor] + typed + self.text[self.cursor :]
        self.cursor += len(typed)

    def press(self, key: str) -> None:
        moves = {
            "left": self.cursor - 1,
            "right": self.cursor + 1,
            "home": 0,
            "end": len(self.text),
        }
        if key in moves:
            self.cursor, self.selected = min(max(moves[key], 0), len(self.text)), False
        elif key == "ctrl+a":
            self.selected = True
        elif key == "ctrl+c":
            copy_text(self.text)
        elif key == "ctrl+v":
            self.insert(paste_text().strip())
        elif self.selected:
            self._cut(0, len(self.text))
        elif key == "backspace":
            self._cut(max(self.cursor - 1, 0), self.cursor)
        elif key == "delete":
            self._cut(self.cursor, self.cursor + 1)

    def _cut(self, start: int, end: int) -> None:
        self.text, self.cursor, self.selected = self.text[:start] + self.text[end:], start, False

    def draw(self, canvas: Surface, rect: Rect) -> None:
        """Scrolled so that the cursor shows."""
        first = max(self.cursor - rect.w // 2, 0)
        while first < self.cursor and text_width(self.text[first : self.cursor]) > rect.w - 8:
            first += 1
        if self.selected:
            width = min(text_width(self.text[first:]) + 2, rect.w)
            pygame.draw.rect(canvas, palette.BLUE, (rect.x - 1, rect.centery - 5, width, 10))
        draw_text(canvas, self.text[first:], rect.midleft, anchor="midleft", max_width=rect.w)
        x = rect.x + text_width(self.text[first : self.cursor])
        pygame.draw.rect(canvas, palette.GOLD, (x, rect.centery - 5, 1, 10))


class Field(ValueRow[T]):
    typed: TypedText | None = None

    @property
    def busy(self) -> bool:
        return self.typed is not None

    @property
    def shown(self) -> str:
        raise NotImplementedError

    @property
    def text_box(self) -> Rect:
        return self.box

    def edit(self, event: InputEvent, typed: TypedText) -> None:
        self.typed = typed
        if isinstance(event, Typed):
            typed.insert(event.text)
        elif isinstance(event, Press) and event.key in EDITING_KEYS:
            typed.press(event.key)

    def draw_value(self, canvas: Surface, focused: bool) -> None:
        edge = palette.GOLD if self.typed else palette.VIOLET if focused else palette.PANEL_LIGHT
        inside = draw_well(canvas, self.text_box, edge).inflate(-6, 0)
        if self.typed:
            self.typed.draw(canvas, inside)
        else:
            pos, ink = inside.midleft, palette.CREAM
            draw_text(canvas, self.shown, pos, ink, anchor="midleft", max_width=inside.w)


@dataclass(eq=False, kw_only=True)
class TextField(Field[str]):
    limit: int = 200
    typing = True

    @property
    def shown(self) -> str:
        return self.get()

    def uses(self, press: Press) -> bool:
        return press.key in EDITING_KEYS or press.command is Command.CONFIRM

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if self.typed and command_of(event) is Command.CONFIRM:
            sound.play("select")
            self.blur()
        elif activates(event) or isinstance(event, Typed | Press):
            self.edit(event, self.typed or TypedText(self.get(), self.limit))
        return None

    def blur(self) -> None:
        typed, self.typed = self.typed, None
        if typed and typed.text.strip() != self.get():
            self.set(typed.text.strip())


@dataclass(eq=False, kw_only=True)
class NumberField(Field[float]):
    """Left and right step it, and a digit or Enter starts typing. `whole` gives `set` an int."""

    low: float
    high: float
    step: float = 1
    whole: bool = False

    @property
    def typing(self) -> bool:
        return self.typed is not None

    @property
    def shown(self) -> str:
        return f"{self.get():.12g}"

    @property
    def help_line(self) -> str:
        if self.typed is None:
            return self.help
        kind = "whole number" if self.whole else "number"
        return f"Type a {kind} from {self.low:.12g} to {self.high:.12g}, then press Enter."

    @property
    def text_box(self) -> Rect:
        return self.box.inflate(-2 * CHEVRON_WIDTH, 0)

    def uses(self, press: Press) -> bool:
        return super().uses(press) or press.key in EDITING_KEYS or _starts_number(press)

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        step = SIDEWAYS.get(command_of(event), 0) if self.typed is None else 0
        if (pos := clicked(event)) and pos[0] >= self.box.x:
            step = (pos[0] >= self.text_box.right) - (pos[0] < self.text_box.x)
        if step:
            self.blur()
            stepped = min(max(round(self.get() + step * self.step, 9), self.low), self.high)
            self.change(int(stepped) if self.whole else float(stepped), sound)
        elif self.typed and command_of(event) is Command.CONFIRM:
            sound.play("error" if self._number() is None else "select")
            if self._number() is not None:
                self.blur()
        elif self.typed or activates(event) or (isinstance(event, Press) and self.uses(event)):
            self.edit(event, self.typed or TypedText(self.shown, LONGEST_NUMBER, selected=True))
        return None

    def blur(self) -> None:
        """What is no number, or out of range, leaves the old value."""
        # `shown` is rounded, so a text that nobody touched must not be read back.
        value = self._number() if self.typed and self.typed.text != self.shown else None
        self.typed = None
        if value is not None and value != self.get():
            self.set(value)

    def _number(self) -> float | None:
        try:
            value = float(self.typed.text) if self.typed else math.nan
        except ValueError:
            return None
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            return None
        return int(value) if self.whole else value

    def draw_value(self, canvas: Surface, focused: bool) -> None:
        super().draw_value(canvas, focused)
        colour = palette.GOLD if focused else palette.VIOLET
        for side in (-1, 1):
            x = self.box.centerx + side * (self.box.w - CHEVRON_WIDTH) // 2
            draw_chevron(canvas, (x, self.box.centery), (side, 0), colour)


def _starts_number(press: Press) -> bool:
    return len(press.key) == 1 and press.key in "0123456789-."
