"""The settings screen, where every change takes effect and is saved at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Surface

from game.scenes.context import Context
from game.scenes.dialogs import Dialog
from game.store.preferences import FASTEST, SLOWEST
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.input.bindings import FIXED, key_label, rebind
from game.ui.input.events import DIRECTIONS, Command, InputEvent, Press
from game.ui.layout import BODY, GAP, columns, inset, rows
from game.ui.scene import Pop, Push, Shortcut, Transition
from game.ui.widgets.controls import Controls, ControlScene, Tabs, Widget
from game.ui.widgets.menu import Menu
from game.ui.widgets.panels import (
    CAP_HEIGHT,
    clear,
    draw_key_cap,
    draw_panel,
    draw_title_bar,
    key_cap_width,
    panel_inside,
)
from game.ui.widgets.rows import Heading, Item, Slider, Toggle, evenly

ROW_HEIGHT = 21
NAMES = {
    Command.UP: "Move up",
    Command.LEFT: "Move left",
    Command.DOWN: "Move down",
    Command.RIGHT: "Move right",
    Command.WAIT: "Wait a beat",
    Command.PAUSE: "Pause",
    Command.RETRY: "Retry",
    Command.ARROWS: "Value arrows",
    Command.MUTE: "Mute",
}
PERCENT = "{:.0%}".format


def _setting(context: Context, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
    return (
        lambda: getattr(context.settings, name),
        lambda value: context.change_settings(**{name: value}),
    )


def _toggle(context: Context, label: str, name: str, line: str) -> Widget:
    return Toggle(label, *_setting(context, name), help=line)


def _slider(context: Context, label: str, name: str, stops: list[float], line: str) -> Widget:
    return Slider(label, stops, *_setting(context, name), show=PERCENT, help=line)


def racing_rows(context: Context) -> list[Widget]:
    """The settings that a paused race offers too."""
    speeds = evenly(SLOWEST, FASTEST, 0.1)
    return [
        _slider(context, "Game speed", "speed", speeds, "How fast the beat runs, for both racers."),
        _toggle(context, "Turn-based", "turn_based", "The race waits for each move of yours."),
    ]


def _option_rows(context: Context) -> list[Widget]:
    toggle, slider = partial(_toggle, context), partial(_slider, context)
    volumes = evenly(0, 1, 0.1)
    return [
        Heading("Racing"),
        *racing_rows(context),
        toggle("Unlock everything", "unlock_all", "Opens the whole campaign, as for a class."),
        Heading("Sound"),
        slider("Effects", "effects_volume", volumes, "Footsteps, candy and frights."),
        slider("Music", "music_volume", volumes, "The tune of each world."),
        toggle("Mute", "mute", "Silences everything, and remembers the volumes."),
        Heading("Screen"),
        toggle("Fullscreen", "fullscreen", "F11 does this on any screen."),
        toggle("Scanlines", "scanlines", "The stripes of an old arcade monitor."),
        toggle("Shake and flashes", "shake", "Turn this off for a steady picture."),
    ]


class BindingRow(Item):
    def __init__(self, context: Context, command: Command, *, pad: bool) -> None:
        line = f"Choose this, then press the {'button' if pad else 'key'} that you want."
        if command in DIRECTIONS:
            line += " The arrow keys always work as well."
        super().__init__(NAMES[command], lambda: Push(Remap(context, command, pad=pad)), help=line)
        self._context, self._command, self._pad = context, command, pad

    def draw(self, canvas: Surface, focused: bool) -> None:
        super().draw(canvas, focused)
        bindings = self._context.input.bindings
        cap = key_label((bindings.buttons if self._pad else bindings.keys)[self._command])
        corner = (self.rect.right - GAP - key_cap_width(cap), self.rect.centery - CAP_HEIGHT // 2)
        draw_key_cap(canvas, cap, corner)


class Remap(Dialog):
    """Waits for the new key. If another command has it, the two swap."""

    takes_every_key = True

    def __init__(self, context: Context, command: Command, *, pad: bool) -> None:
        device = "gamepad button" if pad else "key"
        super().__init__(context, NAMES[command], f"Press the {device} that you want.", 240, 0)
        self._command, self._pad = command, pad

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(Command.BACK, "Cancel", Pop)]

    def handle(self, event: InputEvent) -> Transition:
        if not isinstance(event, Press):
            return super().handle(event)
        if event.command is Command.BACK:
            return Pop()
        key, context = event.key.removeprefix("shift+"), self.context
        if event.repeat or not key or event.on_pad != self._pad:
            return None
        if key in FIXED or key.startswith(("ctrl+", "alt+")):
            context.sound.play("error")
            context.toast(f"{key_label(key)} has a job of its own. Choose another.")
            return None
        bindings, settings = context.input.bindings, context.settings
        if self._pad:
            buttons = rebind(bindings.buttons, settings.buttons, self._command, key)
            context.change_settings(buttons=buttons)
        else:
            context.change_settings(keys=rebind(bindings.keys, settings.keys, self._command, key))
        context.sound.play("select")
        return Pop()


class SettingsScreen(ControlScene):
    idle = True
    about = "Changes are saved as you make them."

    def __init__(self, context: Context) -> None:
        self._context = context
        self._pad = context.input.on_pad
        top, self._help_panel = rows(inset(BODY, GAP), None, 24)
        self._options_panel, self._keys_panel = columns(top, None, 250)
        options = panel_inside(self._options_panel, titled=True)
        tabs, keys = rows(panel_inside(self._keys_panel, titled=True), 18, None)
        self._keys = Menu(keys, self._binding_rows(), row_height=ROW_HEIGHT)
        devices = {False: "Keyboard", True: "Gamepad"}
        self.controls = Controls(
            context.sound,
            [
                Menu(options, _option_rows(context), row_height=ROW_HEIGHT),
                Tabs(tabs, devices, lambda: self._pad, self._show_device),
                self._keys,
            ],
        )

    def _binding_rows(self) -> list[Widget]:
        context, pad = self._context, self._pad
        commands = context.input.bindings.buttons if pad else context.input.bindings.keys
        reset = partial(context.change_settings, **{"buttons" if pad else "keys": {}})
        return [
            *(BindingRow(context, command, pad=pad) for command in commands),
            Item("Reset these", reset, help="Puts everything in this list back as it came."),
        ]

    def _show_device(self, pad: bool) -> None:
        self._pad = pad
        self._keys.set_rows(self._binding_rows())

    def _other_side(self) -> None:
        options, _, keys = self.controls.widgets
        self._context.sound.play("move")
        self.controls.focus(keys if self.controls.focused is options else options)

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut((Command.UP, Command.DOWN), "Select"),
            Shortcut((Command.LEFT, Command.RIGHT), "Change"),
            Shortcut(Command.CONFIRM, "Choose"),
            Shortcut((Command.PREVIOUS_PAGE, Command.NEXT_PAGE), "Other side", self._other_side),
        ]

    def draw(self, canvas: Surface) -> None:
        clear(canvas)
        draw_title_bar(canvas, "Settings")
        draw_panel(canvas, self._options_panel, "Options")
        draw_panel(canvas, self._keys_panel, "Controls")
        self.controls.draw(canvas)
        inside = draw_panel(canvas, self._help_panel)
        line = self.controls.help_line or "A gamepad can be plugged in at any time."
        draw_text(canvas, line, inside.center, palette.CREAM, anchor="center", max_width=inside.w)
