"""The strip at the foot of every screen that shows its keys, each of them clickable."""

from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import draw_text, text_width
from game.ui.input.bindings import Bindings
from game.ui.input.events import DIRECTIONS, Command, Point
from game.ui.layout import KEY_BAR
from game.ui.scene import Shortcut
from game.ui.widgets.panels import draw_key_cap, key_cap_width

SPACING = 9
CAP_GAP = 3
ALWAYS_SHOWN = (Command.HELP, Command.BACK)
ARROW_CAPS = {Command.LEFT: "←", Command.UP: "↑", Command.DOWN: "↓", Command.RIGHT: "→"}


def cap_of(shortcut: Shortcut, bindings: Bindings, *, pad: bool) -> str:
    """What its key cap reads. Empty if this device has no way to press it."""
    return _cap(shortcut.keys, bindings, pad)


@lru_cache(maxsize=256)
def _cap(keys: tuple[Command | str, ...], bindings: Bindings, pad: bool) -> str:
    if arrows := "".join(cap for key, cap in ARROW_CAPS.items() if key in keys):
        return "D-pad" if pad and set(DIRECTIONS) <= set(keys) else arrows
    labels = [found[0] for key in keys if (found := bindings.labels(key, pad=pad))]
    return "/".join(labels) if len(labels) <= 2 else f"{labels[0]}-{labels[-1]}"


@dataclass(frozen=True)
class KeySlot:
    shortcut: Shortcut
    cap: str
    rect: Rect


class KeyBar:
    """Back and help sit on the right. Of the others, as many as fit, in order."""

    def __init__(self, shortcuts: list[Shortcut], bindings: Bindings, *, pad: bool) -> None:
        slots = [
            KeySlot(shortcut, cap, KEY_BAR.move_to(w=_width(cap, shortcut.label)))
            for shortcut in shortcuts
            if shortcut.bar and (cap := cap_of(shortcut, bindings, pad=pad))
        ]
        self._slots = [slot for key in ALWAYS_SHOWN for slot in slots if slot.shortcut.key is key]
        left, right = KEY_BAR.left, KEY_BAR.right
        for slot in reversed(self._slots):
            slot.rect.right = right
            right = slot.rect.left
        for slot in slots:
            if slot.shortcut.key not in ALWAYS_SHOWN and left + slot.rect.w <= right:
                slot.rect.left = left
                left = slot.rect.right
                self._slots.append(slot)

    def shortcut_at(self, pos: Point) -> Shortcut | None:
        return next((slot.shortcut for slot in self._slots if slot.rect.collidepoint(pos)), None)

    def draw(self, canvas: Surface, pointer: Point) -> None:
        pygame.draw.rect(canvas, palette.PANEL, KEY_BAR)
        pygame.draw.line(canvas, palette.EDGE, KEY_BAR.topleft, KEY_BAR.topright)
        for slot in self._slots:
            rect, lit = slot.rect, slot.shortcut.lit
            hovered = rect.collidepoint(pointer)
            if hovered:
                pygame.draw.rect(canvas, palette.PANEL_LIGHT, rect.move(0, 1))
            cap = draw_key_cap(canvas, slot.cap, (rect.x + SPACING // 2, rect.y + 3), lit=lit)
            colour = palette.TEXT if hovered or lit else palette.TEXT_DIM
            pos = (cap.right + CAP_GAP, cap.centery)
            label = draw_text(canvas, slot.shortcut.label, pos, colour, anchor="midleft")
            if lit:
                pygame.draw.rect(canvas, palette.GOLD, (label.x, rect.bottom - 1, label.w, 1))


def _width(cap: str, label: str) -> int:
    return key_cap_width(cap) + CAP_GAP + text_width(label) + SPACING
