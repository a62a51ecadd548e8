"""What the forms that edit a level have in common."""

from collections.abc import Callable

from game.play.editor.tool_state import ToolState
from game.scenes.dialogs import Form
from game.world.level import Level


class LevelForm(Form):
    """A form whose rows edit the level. A run of changes to one row is one step of history."""

    def __init__(self, tools: ToolState, tick: Callable[[float], None]) -> None:
        """`tick` keeps the verdict behind the form up to date."""
        tools.put_down()
        self.tools, self._tick = tools, tick
        self._run: tuple[str, Level] | None = None

    @property
    def level(self) -> Level:
        return self.tools.document.level

    def update(self, dt: float) -> None:
        self._tick(dt)

    def start_of_run(self, what: str) -> Level:
        """The level as it was before this row began to change."""
        return self._run[1] if self._run and self._run[0] == what else self.level

    def change(self, what: str, level: Level) -> None:
        before = self.start_of_run(what)
        self.tools.document.apply(level, what, amend=before != self.level)
        self._run = what, before
