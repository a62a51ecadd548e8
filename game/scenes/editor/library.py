"""The File menu: new, open, rename and delete."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.scenes.deleting import ask_to_delete, undelete
from game.scenes.dialogs import Message, Pick, Prompt
from game.scenes.editor.session import EditorSession, document_for
from game.scenes.editor.words import brief
from game.scenes.loading import Loading
from game.store.drafts import left_behind
from game.store.files import SaveError
from game.store.levels import BrokenLevel, LevelEntry, built_in_entry, open_entry, takes_json
from game.ui.scene import Push, Shortcut, Transition
from game.ui.widgets.rows import Item
from game.world.catalogue import built_in_levels


class Library:
    def __init__(self, session: EditorSession) -> None:
        self._session, self._context = session, session.context
        key = partial(Shortcut, bar=False)
        bring_back = partial(undelete, session.context, self.open_path)
        self.keys = [
            key("ctrl+n", "New", partial(self.open, None), help="Start a new level"),
            key("ctrl+o", "Open", self._browse, help="Open your level, or copy a built-in one"),
            Shortcut("ctrl+s", "Save", session.saver.save, help="Save, finished or not"),
            key("ctrl+d", "Duplicate", session.saver.save_copy, help="Carry on in a copy"),
            key("f2", "Rename", self.rename, help="Rename this level"),
            key("ctrl+delete", "Delete", self._delete, help="Delete this level (it can come back)"),
            key("ctrl+u", "Undelete", bring_back, help="Bring back a deleted level"),
        ]

    @property
    def about(self) -> str:
        path = self._session.document.path
        return f"This level's file is {path}" if path else "This level has no file yet."

    def open(self, entry: LevelEntry | None) -> Transition:
        return self._session.after_asking(partial(self._open_afresh, entry))

    def open_path(self, path: Path) -> Transition:
        return Push(Loading(self._context, path.name, partial(open_entry, path), self.open))

    def rename(self) -> Transition:
        def accept(name: str) -> Transition:
            document = self._session.document
            # A file outside the user's folder is written only when they save.
            path = document.path
            own = path and self._context.levels.owns(path) and takes_json(path)
            was_saved = own and not document.unsaved
            self._session.tools.apply(replace(document.level, name=name), "the new name")
            return self._session.saver.save() if was_saved else None

        name = self._session.document.level.name
        return Push(Prompt(self._context, "Rename", "", accept, initial=name))

    def _open_afresh(self, entry: LevelEntry | None) -> None:
        document = self._session.document
        # The entry was read before the question, whose answer may have saved to that same file.
        if entry and entry.path and entry.path.resolve() == document.path and not document.unsaved:
            return
        self._session.open(document_for(entry))

    def _browse(self) -> Transition:
        context, recover = self._context, self._session.recover_after_asking

        def read() -> list[Item]:
            built_in = filter(context.is_open, map(built_in_entry, built_in_levels()))
            drafts = [
                Item(draft.level.name, partial(recover, name), detail="never saved")
                for name, draft in left_behind(context.folder)
            ]
            return [*drafts, *map(self._item, [*context.levels.all(), *built_in])]

        return Push(Loading(context, "Your levels", read, partial(Pick, context, "Open")))

    def _item(self, entry: LevelEntry | BrokenLevel) -> Item:
        title = f"{brief(entry.folder)}/{entry.title}" if entry.folder else entry.title
        if isinstance(entry, BrokenLevel):
            return Item(title, partial(self.open_path, entry.path), detail="✗ unreadable")
        origin = "built in" if entry.built_in or not entry.path else brief(entry.path.name)
        detail = f"{entry.level.width} × {entry.level.height} · {origin}"
        return Item(title, partial(self.open, entry), detail=detail)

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

        asking = partial(self._session.after_asking, delete)
        return ask_to_delete(context, document.level.name, asking)
