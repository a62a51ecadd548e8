"""Everything that keeps the editor's work safe: saving, asking first, drafts and reloading."""

from collections.abc import Callable, Sequence
from functools import partial
from os.path import lexists
from pathlib import Path

from msgspec.structs import replace

from game.play.editor.document import STARTER, Document
from game.play.editor.workbench import Workbench
from game.scenes.context import Context
from game.scenes.dialogs import Confirm, Prompt
from game.scenes.loading import Loading
from game.store.drafts import Draft, DraftSlot
from game.store.files import SaveError
from game.store.levels import BrokenLevel, LevelEntry
from game.store.watch import FileWatch
from game.ui.scene import Action, Pop, Push, Scene, Transition
from game.world.bundled import bundled
from game.world.level import Level, LevelError
from game.world.reading import MAX_FILE_BYTES, read_level
from game.world.writing import level_text

LOOK_EVERY = 0.25


class Then(Scene):
    """What a `Loading` gives way to when there is nothing to show: it only runs an action."""

    def __init__(self, action: Action | None) -> None:
        self._action = action

    def update(self, dt: float) -> Transition:
        return Pop(self._action)

    @property
    def hidden(self) -> bool:
        return True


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


class Session:
    def __init__(
        self, context: Context, entry: LevelEntry | None, on_change: Callable[[], None]
    ) -> None:
        self.context = context
        self.bench = Workbench(document_for(entry))
        self.file_problem = ""
        """Why the file, as another program left it, cannot be read."""
        self.may_offer_drafts = True
        self._on_change = on_change
        self._slot = DraftSlot(context.folder)
        self._watch, self._since_look = FileWatch(), 0.0
        self._last_good: Level | None = None
        self._trouble_told = ""
        self.document.on_change = self._changed
        self._keep_draft()

    @property
    def document(self) -> Document:
        return self.bench.document

    def open(self, document: Document) -> None:
        """Replaces the level without asking: call it through `after_asking`."""
        self.bench.open(document)
        self._watch, self.file_problem, self._last_good = FileWatch(), "", None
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
        self.bench.put_down()
        if not self.document.unsaved:
            return action()
        save: Action = partial(self.save, action)
        choices = {"Save": save, "Don't save": action, "Cancel": None}
        text = f"“{self.document.level.name}” has changes that are not saved."
        return Push(Confirm(self.context, "Save your work?", text, choices))

    def leave(self, how: Action) -> Transition:
        def let_go() -> Transition:
            self._slot.keep(None)
            return how()

        return self.after_asking(let_go)

    def save(self, then: Action | None = None) -> Transition:
        """`then` runs only once the level is safely on disk."""
        self.bench.put_down()
        level, path = self.document.level, self.document.path
        if path is None:
            return self.save_as("Save", level.name, then)
        if not self._file_differs(path):
            return self._write(level, path, then)
        choices = {
            "Save a copy": partial(self.save_copy, then),
            "Overwrite": partial(self._write, level, path, then),
            "Cancel": None,
        }
        text = f"Another program has changed {path.name}. Saving there would overwrite its changes."
        return Push(Confirm(self.context, "The file has changed", text, choices))

    def save_copy(self, then: Action | None = None) -> Transition:
        self.bench.put_down()
        return self.save_as("Duplicate", f"{self.document.level.name} copy", then)

    def save_as(self, title: str, name: str, then: Action | None) -> Transition:
        def accept(name: str) -> Transition:
            ask = partial(self._check_name, replace(self.document.level, name=name), then)
            return Push(Loading(self.context, name, self.context.levels.all, ask))

        prompt = Prompt(self.context, title, "What is this level called?", accept, initial=name)
        return Push(prompt)

    def update(self, dt: float) -> Transition:
        if self._slot.trouble and self._slot.trouble != self._trouble_told:
            self._trouble_told = self._slot.trouble
            self.context.toast(f"Unsaved work would not survive a crash. {self._slot.trouble}")
        self._since_look += dt
        path = self.document.path
        if path is None or self.bench.stroke or self._since_look < LOOK_EVERY:
            return None
        self._since_look = 0
        return self._reload(path) if self._watch.changed(path) else None

    def save_work(self) -> None:
        self.bench.release()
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

    def _file_differs(self, path: Path) -> bool:
        try:
            return lexists(path) and read_level(path) not in (
                self.document.saved,
                self.document.level,
            )
        except LevelError:
            return True

    def _check_name(
        self, level: Level, then: Action | None, others: Sequence[LevelEntry | BrokenLevel]
    ) -> Scene:
        write = partial(self._write, level, None, then)
        namesake = next((e.path for e in others if e.title == level.name), None)
        if namesake is None:
            return Then(write)
        choices = {"Keep both": write, "Replace": partial(write, namesake), "Cancel": None}
        text = (
            f"You already have a level called “{level.name}”. "
            "If you replace it, it goes to the deleted levels."
        )
        return Confirm(self.context, "That name is taken", text, choices)

    def _write(
        self, level: Level, path: Path | None, then: Action | None, replacing: Path | None = None
    ) -> Transition:
        try:
            if len(level_text(level).encode()) > MAX_FILE_BYTES:
                raise SaveError("The file would be over the limit of 1 MB. Remove some patrols.")
            saved = self.context.levels.save(level, path).path
            if replacing:
                self.context.levels.delete(replacing)
        except SaveError as error:
            self.context.sound.play("error")
            choices = {"OK": None} | (
                {"Save a copy": partial(self.save_copy, then)} if path else {}
            )
            return Push(Confirm(self.context, "Not saved", str(error), choices))
        self.document.apply(level, "the new name")
        self.document.mark_saved(level, saved and saved.resolve())
        self.file_problem = ""
        self.context.sound.play("save")
        self.context.toast(f"Saved “{level.name}”.")
        return then() if then else None

    def _reload(self, path: Path) -> Transition:
        document, self.file_problem = self.document, ""
        try:
            level = read_level(path)
        except LevelError as error:
            gone = f"{path.name} has been moved or deleted. Save to write it again."
            self.file_problem = str(error).replace(str(path), path.name) if lexists(path) else gone
            # The level on screen may now be the only good copy, so it counts as unsaved.
            self._last_good = document.saved or self._last_good
            document.mark_saved(None, path)
            return None

        def load() -> None:
            self.bench.apply(level, "the reload")
            document.mark_saved(level, path)
            self.context.toast(f"Reloaded {path.name}. Undo takes it back.")

        base, self._last_good = document.saved or self._last_good, None
        if level in (base, document.level):
            document.mark_saved(level, path)
            return None
        if document.level == base:
            load()
            return None
        text = f"{path.name} was changed in another program, and you have unsaved changes here."
        choices = {"Keep mine": None, "Load the file": load}
        return Push(Confirm(self.context, "The file has changed", text, choices))
