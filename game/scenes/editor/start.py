"""The way into the editor."""

from game.scenes.context import Context
from game.scenes.editor.scene import Editor, Playtest
from game.store.levels import LevelEntry
from game.ui.scene import Scene


def open_editor(context: Context, entry: LevelEntry | None, draft: str = "") -> Scene | None:
    """With no entry, a new level; or the draft of this name, which a crash left behind."""
    if isinstance(entry, Playtest):
        return None  # Its editor is still open underneath, with all its history.
    editor = Editor(context, entry)
    if draft:
        editor.session.recover(draft)
    return editor
