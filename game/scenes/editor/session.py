"""The open level: it always has a draft, and nothing replaces it unasked."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.play.editor.document import STARTER, Document
from game.play.editor.tool_state import ToolState
from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.scenes.editor.reloading import Reloader
from game.scenes.editor.saving import Saver
from game.scenes.editor.words import brief
from game.store.drafts import Draft, DraftSlot
from game.store.levels import LevelEntry
from game.ui.scene import Action, Push, Transition
from game.world.bundled import bundled


def document_for(entry: LevelEntry | None) -> Document:
    if entry is None:
        return Document(STARTER, None, STARTER)
    if entry.path is None:
        return Document(replace(entry.level, name=entry.title), None, None)
    path = entry.path.resolve()
    if path.is_relative_to(bundled("levels").resolve()):
        copy = replace(entry.level, name=f"{entry.title} copy")
        return Document(copy, None, copy)
    return Document(entry.level, path, entry.level)


class EditorSession:
    def __init__(
        self, context: Context, entry: LevelEntry | None, on_change: Callable[[], None]
    ) -> None:
        self.context = context
        self.tools = ToolState(document_for(entry))
        self.saver = Saver(context, self.tools)
        self.may_offer_drafts = True
        self._on_change = on_change
        self._slot = DraftSlot(context.folder)
        self._reloader = Reloader(context, self.tools)
        self._trouble_told = ""
        self.document.on_change = self._changed
        self._keep_draft()

    @property
    def document(self) -> Document:
        return self.tools.document

    @property
    def file_problem(self) -> str:
        return "" if self.document.saved else self._reloader.problem

    def open(self, document: Document) -> None:
        """Replaces the level without asking: call it through `after_asking`."""
        self.tools.open(document)
        self._reloader = Reloader(self.context, self.tools)
        document.on_change = self._changed
        self._changed()

    def recover(self, name: str) -> None:
        self.may_offer_drafts = False
        slot = DraftSlot(self.context.folder, name)
        draft = slot.claim()
        if draft is None:
            slot.close()
            self.context.toast("Another window has taken up that level.")
            return
        self._slot.keep(None)
        self._slot.close()
        self._slot = slot
        document = Document(draft.saved or draft.level, draft.path, draft.saved)
        document.apply(draft.level, "the recovered work")
        self.open(document)

    def recover_after_asking(self, name: str) -> Transition:
        return self.after_asking(partial(self.recover, name))

    def after_asking(self, action: Action) -> Transition:
        """Runs an action that would lose unsaved work, once the player has had their say."""
        self.tools.put_down()
        if not self.document.unsaved:
            return action()
        save: Action = partial(self.saver.save, action)
        choices = {"Save": save, "Don't save": action, "Cancel": None}
        text = f"“{brief(self.document.level.name)}” has changes that are not saved."
        return Push(Confirm(self.context, "Save your work?", text, choices))

    def leave(self, how: Action) -> Transition:
        def let_go() -> Transition:
            self._slot.keep(None)
            return how()

        return self.after_asking(let_go)

    def update(self, dt: float) -> Transition:
        if self._slot.trouble and self._slot.trouble != self._trouble_told:
            self._trouble_told = self._slot.trouble
            self.context.toast(f"Unsaved work would not survive a crash. {self._slot.trouble}")
        return self._reloader.update(dt)

    def save_work(self) -> None:
        self.tools.release()
        self._slot.flush()

    def close(self) -> None:
        self._slot.close()

    def _changed(self) -> None:
        self._keep_draft()
        self._on_change()

    def _keep_draft(self) -> None:
        document = self.document
        draft = Draft(document.level, document.path, document.saved)
        self._slot.keep(draft if document.unsaved else None)
