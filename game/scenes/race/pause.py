"""The pause menu."""

from game.scenes.context import Context
from game.scenes.dialogs import Dialog
from game.scenes.settings import SettingsScreen
from game.ui.events import Command
from game.ui.menu import Menu
from game.ui.rows import Item
from game.ui.scene import Action, Pop, Push, Shortcut
from game.ui.widgets import Controls

_WIDTH, _ROW_HEIGHT = 200, 18


class Pause(Dialog):
    def __init__(self, context: Context, retry: Action | None) -> None:
        self._retry = retry
        items = [
            Item("Resume", Pop),
            *([Item("Retry", lambda: Pop(retry))] if retry else []),
            Item("Speed and settings", lambda: Push(SettingsScreen(context))),
            Item("Leave the race", lambda: Pop(Pop)),
        ]
        super().__init__(context, "Paused", "", _WIDTH, len(items) * _ROW_HEIGHT)
        self.controls = Controls(context.sound, [Menu(self.body, items, row_height=_ROW_HEIGHT)])

    def shortcuts(self) -> list[Shortcut]:
        retry = [Shortcut(Command.RETRY, "Retry", lambda: Pop(self._retry))] if self._retry else []
        return [*super().shortcuts(), Shortcut(Command.PAUSE, "Resume", Pop), *retry]
