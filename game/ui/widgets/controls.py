"""Controls that keyboard, gamepad and mouse work alike, and the group that shares one selection."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import pygame
from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.audio.sound import Sound
from game.ui.input.events import (
    STEPS,
    Command,
    InputEvent,
    Point,
    Pointer,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Typed,
    clicked,
    command_of,
)
from game.ui.layout import columns
from game.ui.palette import Colour
from game.ui.scene import Action, Scene, Transition
from game.ui.widgets.panels import PADDING, draw_bevel

T = TypeVar("T")
TAB_STEPS: dict[Command | None, int] = {Command.NEXT: 1, Command.PREVIOUS: -1}
SIDEWAYS: dict[Command | None, int] = {Command.LEFT: -1, Command.RIGHT: 1}


class Widget:
    """A control holds no value of its own: it reads and writes the scene's through functions."""

    def __init__(self, rect: Rect | None = None, help: str = "") -> None:
        self.rect = rect or Rect()
        self.help = help

    def draw(self, canvas: Surface, focused: bool) -> None:
        """A plain one shows nothing, and only gives its place a line of help."""

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        return None

    def uses(self, press: Press) -> bool:
        """Whether this press is its own, and so does not move the selection elsewhere."""
        return press.command is Command.CONFIRM

    def blur(self) -> None:
        """The selection is leaving it."""

    @property
    def help_line(self) -> str:
        return self.help

    @property
    def typing(self) -> bool:
        return False

    @property
    def busy(self) -> bool:
        """While true, a passing pointer does not take the selection from it."""
        return False


def activates(event: InputEvent) -> bool:
    return command_of(event) is Command.CONFIRM or clicked(event) is not None


class Button(Widget):
    def __init__(
        self,
        label: str,
        action: Action,
        rect: Rect | None = None,
        *,
        help: str = "",
        enabled: bool = True,
        lit: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(rect, help)
        self.label, self.action, self.enabled, self.lit = label, action, enabled, lit

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if not activates(event):
            return None
        sound.play("select" if self.enabled else "error")
        return self.action() if self.enabled else None

    def draw(self, canvas: Surface, focused: bool) -> None:
        face, ink = _colours(lit=self.lit(), focused=focused, enabled=self.enabled)
        draw_bevel(canvas, self.rect, face, palette.WHITE if focused else palette.INK)
        room = self.rect.inflate(-PADDING, 0)
        draw_text(canvas, self.label, room.center, ink, anchor="center", max_width=max(room.w, 0))


def _colours(*, lit: bool, focused: bool, enabled: bool = True) -> tuple[Colour, Colour]:
    """A face, and the ink that reads on it."""
    if not enabled:
        return palette.SHADE, palette.STEEL
    if lit:
        return palette.GOLD, palette.INK
    return (palette.ACCENT, palette.INK) if focused else (palette.PLUM, palette.TEXT)


class Tabs(Widget, Generic[T]):
    """`options` maps each value to its label."""

    def __init__(
        self, rect: Rect, options: dict[T, str], get: Callable[[], T], set: Callable[[T], object]
    ) -> None:
        super().__init__(rect)
        self._options, self._get, self._set = options, get, set

    def turn(self, step: int) -> None:
        self._set(neighbour(list(self._options), self._get(), step))

    def uses(self, press: Press) -> bool:
        return press.command in SIDEWAYS

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if step := SIDEWAYS.get(command_of(event)):
            sound.play("move")
            self.turn(step)
        elif pos := clicked(event):
            for value, rect in self._places():
                if rect.collidepoint(pos):
                    sound.play("move")
                    self._set(value)
        return None

    def draw(self, canvas: Surface, focused: bool) -> None:
        for value, rect in self._places():
            chosen = value == self._get()
            face, ink = _colours(lit=chosen, focused=False)
            tab = rect if chosen else Rect(rect.x, rect.y + 2, rect.w, rect.h - 2)
            draw_bevel(canvas, tab, face, palette.WHITE if chosen and focused else palette.INK)
            label = self._options[value]
            draw_text(canvas, label, tab.center, ink, anchor="center", max_width=tab.w - PADDING)
        pygame.draw.rect(canvas, palette.GOLD, (self.rect.x, self.rect.bottom - 2, self.rect.w, 2))

    def _places(self) -> list[tuple[T, Rect]]:
        rects = columns(self.rect, *[None] * len(self._options), gap=1)
        return list(zip(self._options, rects, strict=True))


def neighbour(values: Sequence[T], value: T, step: int) -> T:
    """The value this many places on, going round at the ends."""
    return values[(values.index(value) + step) % len(values)] if value in values else values[0]


class Controls:
    """A screen's widgets. Directions and Tab move the selection, and so does the pointer.

    With `optional`, nothing is selected until Tab or the pointer picks something, so that the
    scene keeps the directions for itself. It then asks `wants` before it passes an event on.
    """

    def __init__(self, sound: Sound, widgets: Sequence[Widget], *, optional: bool = False) -> None:
        self.widgets = list(widgets)
        self.focused = None if optional else next(iter(self.widgets), None)
        self._sound = sound
        self._optional = optional
        self._dragged: Widget | None = None

    @property
    def help_line(self) -> str:
        return self.focused.help_line if self.focused else ""

    @property
    def typing(self) -> bool:
        return self.focused is not None and self.focused.typing

    def focus(self, widget: Widget | None) -> None:
        """Leaving a field keeps what was typed in it."""
        if widget is not self.focused:
            left, self.focused = self.focused, widget
            if left:
                left.blur()

    def wants(self, event: InputEvent) -> bool:
        """Whether the event is for the controls. A pointer elsewhere also clears the selection."""
        if isinstance(event, Pointer):
            if self._dragged or self._widget_at(event.pos):
                return True
            if self._optional and self._takes_selection(event):
                self.focus(None)
            return False
        if isinstance(event, Press):
            moves = event.command in STEPS
            return event.command in TAB_STEPS or bool(
                self.focused and (moves or self.focused.uses(event))
            )
        return isinstance(event, Typed) and self.typing

    def handle(self, event: InputEvent) -> Transition:
        if isinstance(event, Pointer):
            return self._point(event)
        if isinstance(event, Press) and not (self.focused and self.focused.uses(event)):
            self._move(event.command)
            return None
        return self.focused.handle(event, self._sound) if self.focused else None

    def draw(self, canvas: Surface) -> None:
        for widget in self.widgets:
            widget.draw(canvas, widget is self.focused)

    def _widget_at(self, pos: Point) -> Widget | None:
        return next((widget for widget in self.widgets if widget.rect.collidepoint(pos)), None)

    def _takes_selection(self, event: Pointer) -> bool:
        busy = self.focused is not None and self.focused.busy
        return isinstance(event, PointerDown) or (isinstance(event, PointerMove) and not busy)

    def _point(self, event: Pointer) -> Transition:
        # A click that opens another scene never brings its release back here.
        if not (isinstance(event, PointerUp) or (isinstance(event, PointerMove) and event.held)):
            self._dragged = None
        widget = self._dragged or self._widget_at(event.pos)
        if widget is None:
            return None
        if isinstance(event, PointerMove) and event.held and not self._dragged:
            return None
        if self._takes_selection(event):
            self.focus(widget)
        if isinstance(event, PointerDown | PointerUp):
            self._dragged = widget if isinstance(event, PointerDown) else None
        return widget.handle(event, self._sound)

    def _move(self, command: Command | None) -> None:
        if command in TAB_STEPS and self.widgets:
            stops = [None] * self._optional + self.widgets
            self.focus(neighbour(stops, self.focused, TAB_STEPS[command]))
        elif command in STEPS and (target := self._nearest(STEPS[command])):
            self.focus(target)
        else:
            return
        self._sound.play("move")

    def _nearest(self, step: Point) -> Widget | None:
        """The closest widget wholly beyond the selected one in this direction."""
        if self.focused is None:
            return None
        here = self.focused.rect
        distances = {}
        for widget in self.widgets:
            there = widget.rect
            ahead = {
                (1, 0): there.left - here.right,
                (-1, 0): here.left - there.right,
                (0, 1): there.top - here.bottom,
                (0, -1): here.top - there.bottom,
            }[step]
            if ahead >= 0:
                aside = abs(
                    there.centery - here.centery if step[0] else there.centerx - here.centerx
                )
                distances[widget] = ahead + aside / 2
        return min(distances, key=distances.__getitem__, default=None)


class ControlScene(Scene):
    """A scene that passes its events to its `controls`."""

    controls: Controls

    def handle(self, event: InputEvent) -> Transition:
        return self.controls.handle(event)

    def release(self) -> None:
        for name, part in list(vars(self).items()):
            if isinstance(part, Controls | Widget):
                delattr(self, name)

    @property
    def typing(self) -> bool:
        return self.controls.typing
