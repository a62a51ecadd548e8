"""Follows the changes that another program makes to the level's file."""

from os.path import lexists
from pathlib import Path

from game.play.editor.tool_state import ToolState
from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.scenes.editor.words import brief
from game.store.file_watch import FileWatch
from game.ui.scene import Push, Transition
from game.world.level import Level, LevelError
from game.world.reading import read_level

LOOK_EVERY = 0.25


class Reloader:
    def __init__(self, context: Context, tools: ToolState) -> None:
        self.problem = ""
        """Why the file, as the other program left it, cannot be read."""
        self._context, self._tools = context, tools
        self._watch, self._since_look = FileWatch(), 0.0
        self._last_agreed: Level | None = None

    def update(self, dt: float) -> Transition:
        self._since_look += dt
        path = self._tools.document.path
        if path is None or self._tools.stroke or self._since_look < LOOK_EVERY:
            return None
        self._since_look = 0
        return self._reload(path) if self._watch.changed(path) else None

    def _reload(self, path: Path) -> Transition:
        document, name, self.problem = self._tools.document, brief(path.name), ""
        self._last_agreed = document.saved or self._last_agreed
        try:
            level = read_level(path)
        except LevelError as error:
            gone = f"{name} has been moved or deleted. Save to write it again."
            self.problem = f"{name}: {error.without_source}" if lexists(path) else gone
            # The level on screen may now be the only good copy, so it counts as unsaved.
            document.mark_saved(None, path)
            return None

        def load() -> None:
            self._tools.apply(level, "the reload")
            document.mark_saved(level, path)
            self._context.toast(f"Reloaded {name}. Undo takes it back.")

        if level in (self._last_agreed, document.level):
            document.mark_saved(level, path)
            return None
        if document.level == self._last_agreed:
            load()
            return None
        # The file now holds no step of this history, however far it is undone.
        document.mark_saved(None, path)
        text = f"{name} was changed in another program, and you have unsaved changes here."
        choices = {"Keep mine": None, "Load the file": load}
        return Push(Confirm(self._context, "The file has changed", text, choices))
