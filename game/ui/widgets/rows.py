"""The rows of menus and forms. Each also works alone, given a `rect`."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Generic, TypeVar

import pygame
from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import draw_text, text_width
from game.ui.audio.sound import Sound
from game.ui.input.events import Command, InputEvent, Press, clicked, command_of, pressed_at
from game.ui.layout import GAP, columns
from game.ui.scene import Action, Transition
from game.ui.widgets.controls import SIDEWAYS, Button, Widget, activates, neighbour
from game.ui.widgets.panels import draw_bevel, draw_chevron, draw_meter, draw_well, fill_rounded

T = TypeVar("T")
INDENT = 11
CHEVRON_WIDTH = 10
READOUT_WIDTH = 40


def draw_row(canvas: Surface, rect: Rect, label: str, room: int, focused: bool) -> None:
    """The selection's bar and pointer, and a label no wider than `room`."""
    if focused:
        fill_rounded(canvas, rect, palette.PLUM)
        draw_chevron(canvas, (rect.x + 4, rect.centery), (1, 0), palette.GOLD)
    pos = (rect.x + INDENT, rect.centery)
    draw_text(canvas, label, pos, anchor="midleft", max_width=max(room - INDENT - GAP, 0))


class Heading(Widget):
    """A caption between rows, which the selection skips."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = label

    def draw(self, canvas: Surface, focused: bool) -> None:
        rect = self.rect
        text = draw_text(
            canvas, self.label, rect.midleft, palette.ACCENT, anchor="midleft", max_width=rect.w
        )
        rule = Rect(text.right + GAP, rect.centery, max(rect.right - text.right - GAP, 0), 1)
        pygame.draw.rect(canvas, palette.PANEL_LIGHT, rule)


class Item(Button):
    """A line of a list: a label, and perhaps a dimmer `detail` on the right."""

    def __init__(self, label: str, action: Action, *, detail: str = "", help: str = "") -> None:
        super().__init__(label, action, help=help)
        self.detail = detail

    def draw(self, canvas: Surface, focused: bool) -> None:
        rect = self.rect
        detail_width = min(text_width(self.detail), rect.w // 2)
        draw_row(canvas, rect, self.label, rect.w - detail_width - GAP, focused)
        pos, dim = (rect.right - GAP, rect.centery), palette.TEXT_DIM
        draw_text(canvas, self.detail, pos, dim, anchor="midright", max_width=detail_width)


@dataclass(eq=False)
class ValueRow(Widget, Generic[T]):
    """A label on the left, and a value to change on the right."""

    label: str
    get: Callable[[], T]
    set: Callable[[T], object]
    _: KW_ONLY
    help: str = ""
    rect: Rect = field(default_factory=Rect)

    @property
    def box(self) -> Rect:
        """Where the value goes."""
        width = self.rect.w * 11 // 20 if self.label else self.rect.w - INDENT - GAP
        return Rect(self.rect.right - width - GAP, self.rect.y + 1, width, self.rect.h - 2)

    def draw(self, canvas: Surface, focused: bool) -> None:
        draw_row(canvas, self.rect, self.label, self.box.x - self.rect.x, focused)
        self.draw_value(canvas, focused)

    def draw_value(self, canvas: Surface, focused: bool) -> None:
        raise NotImplementedError

    def uses(self, press: Press) -> bool:
        return press.command in SIDEWAYS or press.command is Command.CONFIRM

    def change(self, value: T, sound: Sound) -> None:
        if value != self.get():
            self.set(value)
            sound.play("move")


class Toggle(ValueRow[bool]):
    @property
    def box(self) -> Rect:
        return Rect(0, 0, 42, 10).move_to(midright=(self.rect.right - GAP, self.rect.centery))

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        sideways = isinstance(event, Press) and event.command in SIDEWAYS and not event.repeat
        if activates(event) or sideways:
            self.change(not self.get(), sound)
        return None

    def draw_value(self, canvas: Surface, focused: bool) -> None:
        on = self.get()
        words, switch = columns(self.box, None, 20)
        ink = palette.GOOD if on else palette.TEXT_DIM
        draw_text(canvas, "On" if on else "Off", words.midright, ink, anchor="midright")
        draw_well(canvas, switch, palette.VIOLET)
        knob = columns(switch, None, None, gap=0)[on]
        draw_bevel(canvas, knob, palette.GREEN if on else palette.STEEL)


class Choice(ValueRow[T]):
    """`options` maps each value to its label."""

    def __init__(
        self,
        label: str,
        options: dict[T, str],
        get: Callable[[], T],
        set: Callable[[T], object],
        *,
        help: str = "",
    ) -> None:
        super().__init__(label, get, set, help=help)
        self.options = options

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        step = SIDEWAYS.get(command_of(event), int(activates(event)))
        if (pos := clicked(event)) and self.box.x - GAP <= pos[0] < self.box.x + self.box.w // 3:
            step = -1
        if step:
            self.change(neighbour(list(self.options), self.get(), step), sound)
        return None

    def draw_value(self, canvas: Surface, focused: bool) -> None:
        left, middle, right = columns(self.box, CHEVRON_WIDTH, None, CHEVRON_WIDTH, gap=0)
        for place, step in ((left, (-1, 0)), (right, (1, 0))):
            draw_chevron(canvas, place.center, step, palette.GOLD if focused else palette.VIOLET)
        label = self.options.get(self.get(), str(self.get()))
        draw_text(canvas, label, middle.center, palette.CREAM, anchor="center", max_width=middle.w)


def evenly(low: float, high: float, step: float) -> list[float]:
    """A slider's stops from `low` to `high`, without rounding dust."""
    return [round(low + n * step, 9) for n in range(round((high - low) / step) + 1)]


class Slider(ValueRow[float]):
    """Picks one of `stops`, which rise but need not be evenly spaced."""

    def __init__(
        self,
        label: str,
        stops: Sequence[float],
        get: Callable[[], float],
        set: Callable[[float], object],
        *,
        show: Callable[[float], str] = "{:g}".format,
        help: str = "",
        rect: Rect | None = None,
    ) -> None:
        super().__init__(label, get, set, help=help, rect=rect or Rect())
        self._stops, self._show = stops, show
        self._grabbed = False

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        track, value = self._track, self.get()
        if step := SIDEWAYS.get(command_of(event)):
            beyond = [stop for stop in self._stops[::step] if (stop - value) * step > 1e-12]
            self.change(beyond[0] if beyond else value, sound)
        if pos := clicked(event):
            self._grabbed = track.left - GAP <= pos[0] <= track.right + GAP
        if self._grabbed and (pos := pressed_at(event)):
            share = min(max((pos[0] - track.x) / track.w, 0), 1)
            self.change(self._stops[round(share * (len(self._stops) - 1))], sound)
        return None

    @property
    def _track(self) -> Rect:
        track = columns(self.box, None, READOUT_WIDTH)[0]
        return track.inflate(-GAP, 6 - track.h)

    def draw_value(self, canvas: Surface, focused: bool) -> None:
        value, track = self.get(), self._track
        nearest = min(range(len(self._stops)), key=lambda n: abs(self._stops[n] - value))
        share = nearest / max(len(self._stops) - 1, 1)
        draw_meter(canvas, track, share)
        knob = Rect(0, 0, 6, 12).move_to(center=(track.x + share * track.w, track.centery))
        draw_bevel(canvas, knob, palette.GOLD if focused else palette.LILAC)
        text, pos = self._show(value), self.box.midright
        draw_text(canvas, text, pos, palette.CREAM, anchor="midright", max_width=READOUT_WIDTH)
