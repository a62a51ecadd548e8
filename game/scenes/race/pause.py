"""The pause menu."""

from game.scenes.context import Context
from game.scenes.dialogs import Dialog
from game.scenes.settings import racing_rows
from game.ui.input.events import Command
from game.ui.scene import Action, Pop, Shortcut
from game.ui.widgets.controls import Controls, Widget
from game.ui.widgets.menu import Menu
from game.ui.widgets.rows import Heading, Item

_WIDTH, _ROW_HEIGHT = 280, 18


class Pause(Dialog):
    def __init__(
        self, context: Context, retry: Action | None, leave: str = "Leave the race"
    ) -> None:
        self._retry = retry
        items: list[Widget] = [
            Item("Resume", Pop),
            *([Item("Retry", lambda: Pop(retry))] if retry else []),
            Item(leave, lambda: Pop(Pop)),
            Heading("Settings"),
            *racing_rows(context),
        ]
        super().__init__(context, "Paused", "", _WIDTH, len(items) * _ROW_HEIGHT)
        self.controls = Controls(context.sound, [Menu(self.body, items, row_height=_ROW_HEIGHT)])

    def shortcuts(self) -> list[Shortcut]:
        retry = [Shortcut(Command.RETRY, "Retry", lambda: Pop(self._retry))] if self._retry else []
        return [*super().shortcuts(), Shortcut(Command.PAUSE, "Resume", Pop), *retry]
