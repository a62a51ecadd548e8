"""Turns pygame's events into the game's own, and remembers what is held down."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

import pygame

from game.ui.input.bindings import Bindings
from game.ui.input.events import (
    DIRECTIONS,
    Command,
    Dropped,
    FocusLost,
    InputEvent,
    Mouse,
    Point,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Release,
    Typed,
    Wheel,
)
from game.ui.input.gamepad import BUTTONS, Gamepads
from game.ui.layout import SCREEN

REPEAT_DELAY, REPEAT_EVERY = 0.35, 0.06
NEVER_REPEAT = (Command.CONFIRM, Command.BACK)
CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI
MODIFIER_KEYS = {
    pygame.K_LSHIFT: pygame.KMOD_LSHIFT,
    pygame.K_RSHIFT: pygame.KMOD_RSHIFT,
    pygame.K_LCTRL: pygame.KMOD_LCTRL,
    pygame.K_RCTRL: pygame.KMOD_RCTRL,
    pygame.K_LGUI: pygame.KMOD_LGUI,
    pygame.K_RGUI: pygame.KMOD_RGUI,
    pygame.K_LALT: pygame.KMOD_LALT,
    pygame.K_RALT: pygame.KMOD_RALT,
}
QWERTY = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))
STICK = "stick"
# A window that appears under a resting pointer reports motion, which must not move a selection.
ARRIVALS = (pygame.WINDOWENTER, pygame.WINDOWMOVED, pygame.WINDOWSIZECHANGED)
ARRIVAL_SECONDS = 0.1


class Input:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.pointer: Point = SCREEN.center
        self.on_pad = False
        """Whether the last thing touched was a gamepad."""
        self.has_focus = True
        self._pads = Gamepads()
        self._held: dict[int | str, Press] = {}
        self._buttons: set[Mouse] = set()
        self._modifiers = 0
        self._repeating: int | str | None = None
        self._until_repeat = self._arriving = 0.0

    def is_held(self, command: Command) -> bool:
        return any(press.command is command for press in self._held.values())

    @property
    def direction(self) -> Command | None:
        """Of the directions held down, the one pressed last."""
        commands = (press.command for press in reversed(self._held.values()))
        return next((command for command in commands if command in DIRECTIONS), None)

    def update(self, dt: float) -> Iterator[Press]:
        """Lets time pass, which repeats the last key if it is still held."""
        self._arriving -= dt
        press = None if self._repeating is None else self._held.get(self._repeating)
        self._until_repeat -= dt
        if press and press.command not in NEVER_REPEAT and self._until_repeat <= 0:
            self._until_repeat = REPEAT_EVERY
            yield replace(press, repeat=True)

    def stop_repeating(self) -> None:
        self._repeating = None

    def translate(self, event: pygame.event.Event) -> Iterator[InputEvent]:
        match event.type:
            case pygame.KEYDOWN if event.key in MODIFIER_KEYS:
                self._modifiers |= MODIFIER_KEYS[event.key]
            case pygame.KEYUP if event.key in MODIFIER_KEYS:
                self._modifiers &= ~MODIFIER_KEYS[event.key]
            case pygame.KEYDOWN:
                yield self._press(event.key, self._read_key(event))
            case pygame.KEYUP:
                yield from self._release(event.key)
            case pygame.TEXTINPUT:
                yield Typed(event.text)
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                yield from self._point(event)
            case pygame.MOUSEWHEEL if event.y:
                yield Wheel(self.pointer, *self._shift_and_ctrl(), steps=event.y)
            case pygame.WINDOWFOCUSGAINED:
                self.has_focus = True
            case pygame.WINDOWFOCUSLOST:
                self.has_focus = False
                yield from self._let_go()
            case kind if kind in ARRIVALS:
                self._arriving = ARRIVAL_SECONDS
            case pygame.DROPFILE:
                yield Dropped(Path(event.file))
            case _:
                yield from self._gamepad(event)

    def _read_key(self, event: pygame.event.Event) -> Press:
        modifiers = getattr(event, "mod", 0) | self._modifiers
        text, scancode = getattr(event, "unicode", ""), getattr(event, "scancode", 0)
        name = pygame.key.name(event.key).replace("return", "enter")
        if len(name) == len("[+]") and name.startswith("["):
            name = name[1]  # The keypad.
        place = QWERTY.get(scancode, "") if scancode else name
        if not name or not name.isascii():
            name = place or text  # Shortcuts still work on a Cyrillic or Greek layout.
        ctrl, alt = modifiers & CTRL, modifiers & pygame.KMOD_LALT
        if text.isascii() and text.isprintable() and text.strip() and not text.isalpha():
            # Whatever it takes to type "?" or "+" on this layout, the key is that character.
            name, modifiers = text, 0
        prefixes = {"ctrl+": ctrl, "alt+": alt, "shift+": modifiers & pygame.KMOD_SHIFT}
        key = "".join(prefix for prefix, held in prefixes.items() if held) + name
        return Press(self.bindings.command(key, "" if ctrl or alt else place), key)

    def _press(self, source: int | str, press: Press) -> Press:
        self._held.pop(source, None)
        self._held[source] = press
        self._repeating, self._until_repeat = source, REPEAT_DELAY
        self.on_pad = press.on_pad
        return press

    def _release(self, source: int | str) -> Iterator[InputEvent]:
        if press := self._held.pop(source, None):
            yield Release(press.command, press.key)

    def _let_go(self) -> Iterator[InputEvent]:
        """No release will arrive for whatever is held now."""
        for source in list(self._held):
            yield from self._release(source)
        while self._buttons:
            yield PointerUp(self.pointer, button=self._buttons.pop())
        self._modifiers = 0
        yield FocusLost()

    def _shift_and_ctrl(self) -> tuple[bool, bool]:
        return bool(self._modifiers & pygame.KMOD_SHIFT), bool(self._modifiers & CTRL)

    def _point(self, event: pygame.event.Event) -> Iterator[InputEvent]:
        # In the black bars, only a drag that began on the canvas goes on.
        on_canvas = SCREEN.collidepoint(event.pos)
        if not on_canvas and not self._buttons:
            return
        self.pointer = pygame.Rect(event.pos, (1, 1)).clamp(SCREEN).topleft
        where = (self.pointer, *self._shift_and_ctrl())
        if event.type == pygame.MOUSEMOTION:
            if self._buttons or self._arriving <= 0:
                yield PointerMove(*where, held=frozenset(self._buttons))
        elif event.button in tuple(Mouse):
            button = Mouse(event.button)
            if event.type == pygame.MOUSEBUTTONDOWN and on_canvas:
                self._buttons.add(button)
                self.on_pad = False
                yield PointerDown(*where, button=button)
            elif event.type == pygame.MOUSEBUTTONUP and button in self._buttons:
                self._buttons.remove(button)
                yield PointerUp(*where, button=button)

    def _gamepad(self, event: pygame.event.Event) -> Iterator[InputEvent]:
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                self._pads.plug(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.unplug()
                if self.on_pad:
                    self.on_pad = False
                    yield from self._let_go()
            case pygame.CONTROLLERBUTTONDOWN if name := BUTTONS.get(event.button):
                yield self._press(name, Press(self.bindings.command(name), name))
            case pygame.CONTROLLERBUTTONUP if name := BUTTONS.get(event.button):
                yield from self._release(name)
            case pygame.CONTROLLERAXISMOTION:
                name, held = self._pads.tilt(event.axis, event.value), self._held.get(STICK)
                if name != (held.key if held else None):
                    yield from self._release(STICK)
                    if name:
                        yield self._press(STICK, Press(self.bindings.command(name), name))
