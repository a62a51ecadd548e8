"""F1: every key of the screen below, including those that its key bar has no room for."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from game.scenes.context import Context
from game.scenes.dialogs import Dialog
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.input.events import Command
from game.ui.layout import GAP, columns
from game.ui.scene import Action, Pop, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls
from game.ui.widgets.key_bar import cap_of
from game.ui.widgets.menu import Menu
from game.ui.widgets.panels import CAP_HEIGHT, draw_key_cap, fill_rounded, key_cap_width

ROW_HEIGHT = 14
ONE_COLUMN = 12
NARROW, WIDE = 420, 628


class KeyRow(Button):
    def __init__(self, shortcut: Shortcut, cap: str, cap_room: int, action: Action) -> None:
        super().__init__(shortcut.help or shortcut.label, action)
        self._cap, self._cap_room, self._on = cap, cap_room, shortcut.lit

    def draw(self, canvas: Surface, focused: bool) -> None:
        if focused:
            fill_rounded(canvas, self.rect, palette.PLUM)
        caps, words = columns(self.rect, self._cap_room + GAP, None)
        corner = (caps.right - key_cap_width(self._cap), caps.centery - CAP_HEIGHT // 2)
        draw_key_cap(canvas, self._cap, corner, lit=self._on)
        label = f"{self.label} (on)" if self._on else self.label
        draw_text(canvas, label, words.midleft, anchor="midleft", max_width=words.w)


class HelpSheet(Dialog):
    """Choosing a line does what its key does, so a mouse or a gamepad reaches every shortcut."""

    def __init__(
        self,
        context: Context,
        about: str,
        shortcuts: list[Shortcut],
        use: Callable[[Shortcut], Transition],
    ) -> None:
        bindings, pad = context.input.bindings, context.input.on_pad
        listed = [shortcut for shortcut in shortcuts if shortcut.key is not Command.HELP]
        caps = [cap_of(s, bindings, pad=pad) or cap_of(s, bindings, pad=False) for s in listed]
        room = max(map(key_cap_width, caps))
        rows = [
            KeyRow(shortcut, cap, room, partial(Pop, partial(use, shortcut)))
            for shortcut, cap in zip(listed, caps, strict=True)
        ]
        half = (len(rows) + 1) // 2
        parts = [rows] if len(rows) <= ONE_COLUMN else [rows[:half], rows[half:]]
        width = NARROW if len(parts) == 1 else WIDE
        super().__init__(context, "Keys", about, width, len(parts[0]) * ROW_HEIGHT)
        places: list[Rect] = columns(self.body, *[None] * len(parts))
        menus = [
            Menu(place, part, row_height=ROW_HEIGHT)
            for place, part in zip(places, parts, strict=True)
        ]
        self.controls = Controls(context.sound, menus)

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(Command.CONFIRM, "Do it"), Shortcut(Command.HELP, "Close", Pop)]
