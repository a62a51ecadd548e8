"""All that goes through the clipboard: share codes, and pieces of a level."""

from collections.abc import Callable
from functools import partial

from game.play.editor.tool_state import ToolState
from game.scenes.context import Context
from game.scenes.dialogs import Pick
from game.scenes.loading import Refusal
from game.store.levels import LevelEntry
from game.ui.input.clipboard import copy_text, paste_text
from game.ui.scene import Push, Shortcut, Transition
from game.ui.widgets.rows import Item
from game.world.files.share import holds_code, levels_from_codes, share_code
from game.world.level import Level, LevelError


class Sharing:
    about = (
        "A share code is the whole level as a line of text, for a chat or a mail. "
        "A level file opens when you drop it on the window."
    )

    def __init__(
        self, context: Context, tools: ToolState, open_level: Callable[[LevelEntry], Transition]
    ) -> None:
        self._context, self._tools, self._open = context, tools, open_level
        key = partial(Shortcut, bar=False)
        self.keys = [
            key("ctrl+shift+c", "Copy code", self._copy_code, help="Copy this level's share code"),
            key("ctrl+shift+v", "Paste code", self._paste_code, help="Open the copied share code"),
        ]

    def copy(self) -> None:
        """Its rows also go to the clipboard, so that an earlier code is not pasted instead."""
        if piece := self._tools.copy():
            copy_text("\n".join(piece.grid))
            self._context.sound.play("select")
        else:
            self._context.toast("Nothing is selected. Drag a frame with the Select tool (L).")

    def cut(self) -> None:
        self.copy()
        self._tools.delete()

    def paste(self) -> Transition:
        if holds_code(paste_text()):
            return self._paste_code()
        if not self._tools.copied:
            self._context.toast("Nothing to paste. Copy a selection, or a share code.")
        self._tools.paste()
        return None

    def _copy_code(self) -> None:
        self._tools.release()
        code = share_code(self._tools.document.level)
        copy_text(code)
        if paste_text() == code:
            self._context.toast(f"Copied a share code of {len(code):,} characters.")
        else:
            self._context.toast("The clipboard is not available. Share the level's file instead.")

    def _paste_code(self) -> Transition:
        items = list(map(self._item, levels_from_codes(paste_text())))
        if len(items) == 1:
            return items[0].action()
        text = f"You copied {len(items)} share codes. Paste again to open another."
        return Push(Pick(self._context, "Which level?", items, text=text))

    def _item(self, found: Level | LevelError) -> Item:
        if isinstance(found, LevelError):
            why = str(found)
            return Item("A code", lambda: Push(Refusal(self._context, why)), detail="✗ unreadable")
        entry, size = LevelEntry(found), f"{found.width} × {found.height}"
        return Item(entry.title, partial(self._open, entry), detail=size)
