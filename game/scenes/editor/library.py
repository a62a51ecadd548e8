"""The File and Share menus: every way to get another level into the editor, or this one out."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.scenes.dialogs import Confirm, Message, Pick, Prompt
from game.scenes.editor.session import Session, Then, document_for
from game.scenes.loading import Loading, Refusal
from game.scenes.undelete import undelete
from game.store.drafts import Draft, left_behind
from game.store.files import SaveError
from game.store.levels import BrokenLevel, LevelEntry, built_in_entry, open_entry
from game.ui.bindings import key_label
from game.ui.clipboard import copy_text, paste_text
from game.ui.rows import Item
from game.ui.scene import Push, Scene, Shortcut, Transition
from game.world.catalogue import built_in_levels
from game.world.level import LevelError
from game.world.share import level_from_code, share_code

Listing = Sequence[LevelEntry | BrokenLevel]


class Library:
    def __init__(self, session: Session) -> None:
        self._session, self._context = session, session.context
        key = partial(Shortcut, bar=False)
        bring_back = partial(undelete, session.context, self.open_path)
        self.file_keys = [
            key("ctrl+n", "New", partial(self.open, None), help="Start a new level"),
            key("ctrl+o", "Open", self._browse, help="Open your level, or copy a built-in one"),
            Shortcut("ctrl+s", "Save", session.save, help="Save, finished or not"),
            key("ctrl+d", "Duplicate", session.save_copy, help="Carry on in a copy"),
            key("f2", "Rename", self.rename, help="Rename this level"),
            key("ctrl+delete", "Delete", self._delete, help="Delete this level (it can come back)"),
            key("ctrl+u", "Undelete", bring_back, help="Bring back a deleted level"),
        ]
        self.share_keys = [
            key("ctrl+shift+c", "Copy code", self._copy_code, help="Copy this level's share code"),
            key("ctrl+shift+v", "Paste code", self.paste_code, help="Open the copied share code"),
        ]

    def file_menu(self) -> Transition:
        path = self._session.document.path
        where = f"This level's file is {path}" if path else "This level has no file yet."
        return self._menu("File", self.file_keys, where)

    def share_menu(self) -> Transition:
        text = (
            "A share code is the whole level as a line of text, for a chat or a mail. "
            "A level file opens when you drop it on the window."
        )
        return self._menu("Share", self.share_keys, text)

    def open(self, entry: LevelEntry | None) -> Transition:
        return self._session.after_asking(partial(self._open_afresh, entry))

    def open_path(self, path: Path) -> Transition:
        def opened(entry: LevelEntry) -> Scene:
            return Then(partial(self.open, entry))

        return Push(Loading(self._context, path.name, partial(open_entry, path), opened))

    def rename(self) -> Transition:
        def accept(name: str) -> Transition:
            document = self._session.document
            was_saved = document.path and not document.unsaved
            self._session.bench.apply(replace(document.level, name=name), "the new name")
            return self._session.save() if was_saved else None

        name = self._session.document.level.name
        return Push(Prompt(self._context, "Rename", "", accept, initial=name))

    def copy(self) -> None:
        """Its rows also go to the clipboard, so that `paste` can tell which copy came last."""
        if piece := self._session.bench.copy():
            copy_text("\n".join(piece.grid))
            self._context.sound.play("select")
        else:
            self._context.toast("Nothing is selected. Drag a frame with the Select tool (L).")

    def cut(self) -> None:
        self.copy()
        self._session.bench.delete()

    def paste(self) -> Transition:
        bench, text = self._session.bench, paste_text()
        if bench.copied and text.split() in ([], list(bench.copied.grid)):
            bench.paste()
            return None
        return self.paste_code()

    def paste_code(self) -> Transition:
        try:
            return self.open(LevelEntry(level_from_code(paste_text())))
        except LevelError as error:
            return Push(Refusal(self._context, str(error)))

    def _open_afresh(self, entry: LevelEntry | None) -> None:
        document = self._session.document
        # The entry was read before the question, whose answer may have saved to that same file.
        if entry and entry.path and entry.path.resolve() == document.path and not document.unsaved:
            return
        self._session.open(document_for(entry))

    def _menu(self, title: str, keys: list[Shortcut], text: str) -> Transition:
        items = [
            Item(key.label, key.action, detail=key_label(str(key.key)), help=key.help)
            for key in keys
            if key.action
        ]
        return Push(Pick(self._context, title, items, text=text, width=280))

    def _copy_code(self) -> None:
        self._session.bench.release()
        code = share_code(self._session.document.level)
        copy_text(code)
        if paste_text() == code:
            self._context.toast(f"Copied a share code of {len(code):,} characters.")
        else:
            self._context.toast("The clipboard is not available. Share the level's file instead.")

    def _browse(self) -> Transition:
        context, session = self._context, self._session

        def read() -> tuple[list[tuple[str, Draft]], Listing]:
            built_in = filter(context.is_open, map(built_in_entry, built_in_levels()))
            return list(left_behind(context.folder)), [*context.levels.all(), *built_in]

        def offer(found: tuple[list[tuple[str, Draft]], Listing]) -> Scene:
            drafts = [
                Item(
                    draft.level.name,
                    partial(session.recover_after_asking, name),
                    detail="never saved",
                )
                for name, draft in found[0]
            ]
            return Pick(context, "Open", [*drafts, *map(self._item, found[1])])

        return Push(Loading(context, "Your levels", read, offer))

    def _item(self, entry: LevelEntry | BrokenLevel) -> Item:
        if isinstance(entry, BrokenLevel):
            return Item(entry.title, partial(self.open_path, entry.path), detail="✗ unreadable")
        origin = "built in" if entry.built_in or not entry.path else entry.path.name
        detail = f"{origin} · {entry.level.width} × {entry.level.height}"
        return Item(entry.title, partial(self.open, entry), detail=detail)

    def _delete(self) -> Transition:
        context, document = self._context, self._session.document
        path = document.path
        if path is None or not context.levels.owns(path):
            return Push(Message(context, "Delete", "This level is not saved among your levels."))

        def delete() -> None:
            try:
                context.levels.delete(path)
            except SaveError as error:
                context.toast(str(error))
            else:
                self._session.open(document_for(None))

        text = "Delete this level? You can bring it back with Undelete."
        choices = {"Delete": partial(self._session.after_asking, delete), "Keep": None}
        return Push(Confirm(context, document.level.name, text, choices))
