"""Saves the level, asking before it would overwrite anything else."""

from functools import partial
from os.path import lexists
from pathlib import Path

from msgspec.structs import replace

from game.play.editor.tool_state import ToolState
from game.scenes.context import Context
from game.scenes.dialogs import Confirm, Prompt
from game.scenes.editor.words import brief
from game.scenes.loading import Loading
from game.store.files import SaveError
from game.store.levels import Listing, takes_json
from game.ui.scene import Action, Push, Scene, Transition
from game.world.files.writing import level_text
from game.world.level import Level, LevelError
from game.world.reading import MAX_FILE_BYTES, read_level


class Saver:
    """Each `then` runs only once the level is safely on disk."""

    def __init__(self, context: Context, tools: ToolState) -> None:
        self._context, self._tools = context, tools

    def save(self, then: Action | None = None) -> Transition:
        self._tools.put_down()
        level, path = self._tools.document.level, self._tools.document.path
        if path is None:
            return self._save_as("Save", level.name, then)
        if not takes_json(path):
            question = f"{brief(path.name)} stays as it is. What is your copy called?"
            return self._save_as("Save a copy", level.name, then, question)
        if not self._file_differs(path):
            return self._write(level, path, then)
        choices = {
            "Save a copy": partial(self.save_copy, then),
            "Overwrite": partial(self._write, level, path, then),
            "Cancel": None,
        }
        text = (
            f"Another program has changed {brief(path.name)}. "
            "Saving there would overwrite its changes."
        )
        return Push(Confirm(self._context, "The file has changed", text, choices))

    def save_copy(self, then: Action | None = None) -> Transition:
        self._tools.put_down()
        return self._save_as("Duplicate", f"{self._tools.document.level.name} copy", then)

    def _save_as(
        self,
        title: str,
        name: str,
        then: Action | None,
        question: str = "What is this level called?",
    ) -> Transition:
        context = self._context

        def accept(name: str) -> Transition:
            ask = partial(self._check_name, replace(self._tools.document.level, name=name), then)
            return Push(Loading(context, name, context.levels.all, ask))

        return Push(Prompt(context, title, question, accept, initial=name))

    def _file_differs(self, path: Path) -> bool:
        document = self._tools.document
        try:
            return lexists(path) and read_level(path) not in (document.saved, document.level)
        except LevelError:
            return True

    def _check_name(self, level: Level, then: Action | None, others: Listing) -> Scene | Transition:
        write = partial(self._write, level, None, then)
        paths = (e.path for e in others if e.title == level.name and not e.folder)
        namesake = next((path for path in paths if path and takes_json(path)), None)
        if namesake is None:
            return write()
        choices = {"Keep both": write, "Replace": partial(write, namesake), "Cancel": None}
        text = (
            f"You already have a level called “{brief(level.name)}”. "
            "If you replace it, it goes to the deleted levels."
        )
        return Confirm(self._context, "That name is taken", text, choices)

    def _write(
        self, level: Level, path: Path | None, then: Action | None, replacing: Path | None = None
    ) -> Transition:
        context, document = self._context, self._tools.document
        try:
            if len(level_text(level).encode()) > MAX_FILE_BYTES:
                raise SaveError("The file would be over the limit of 1 MB. Remove some patrols.")
            saved = context.levels.save(level, path).path
        except SaveError as error:
            context.sound.play("error")
            copy = {"Save a copy": partial(self.save_copy, then)} if path else {}
            text = f"{error}\n\nYour level is still here. Share can copy it out as a code."
            return Push(Confirm(context, "Not saved", text, {"OK": None} | copy))
        document.apply(level, "the new name")
        document.mark_saved(level, saved and saved.resolve())
        context.sound.play("save")
        context.toast(f"Saved “{brief(level.name)}”.")
        if replacing:
            try:
                context.levels.delete(replacing)
            except SaveError as error:
                context.toast(f"The other level of that name stays. {error}")
        return then() if then else None
