"""The More tab, and those of its commands that every lab screen has."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface

from game.play.lab.session import TrainingSession
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.lab.files import actions
from game.scenes.lab.files.opening import open_brain, pick_brain
from game.scenes.lab.files.unsaved_guard import UnsavedGuard
from game.scenes.lab.view import LabView
from game.store.brains import SUFFIX
from game.store.levels import LevelEntry
from game.ui.input.events import Command
from game.ui.layout import STAGE
from game.ui.scene import Push, Replace, Scene, Shortcut, Transition
from game.ui.widgets.controls import Widget
from game.ui.widgets.key_bar import cap_of
from game.ui.widgets.rows import Item

_PICTURE_SCALE = 2
_HELP: dict[object, str] = {
    "h": "Steer the hero yourself. The agent learns from every move that you make.",
    "e": "Drop or lift walls and move the exit. The agent keeps what it has learned, and adapts.",
    "b": "Two agents on the same level and seed, both starting from nothing.",
    Command.RETRY: "Starts from nothing again, with the same settings and seed.",
    Command.WATCH: "It plays as well as it can, without exploring or learning. This works for any "
    "moment of the timeline too.",
    Command.TRAIN: "Goes on teaching this brain.",
    Command.RACE: "You against the brain on show, just as it is.",
    Command.EDIT: "Opens this level in the editor.",
    "ctrl+s": "Saves the brain on show to a new file, with its level and settings.",
    "ctrl+o": "One that you saved, or one that was kept when you left. You can also drop its file "
    "on the window.",
    "ctrl+e": "Writes the table or the weights, and any learning curves, for a spreadsheet.",
    "f12": "Writes this view as a PNG file.",
}


def more_rows(context: Context, keys: list[Shortcut]) -> list[Widget]:
    bindings = context.input.bindings
    return [
        Item(key.label, key.action, detail=cap_of(key, bindings, pad=False), help=_HELP[key.key])
        for key in keys
        if key.action
    ]


class BrainCommands:
    """They act on the brain on show. `opened` makes the screen for a brain that is loaded."""

    def __init__(
        self,
        context: Context,
        entry: LevelEntry,
        view: LabView,
        guard: UnsavedGuard,
        opened: Callable[[LevelEntry, TrainingSession], Scene],
        snapshot: Callable[[Surface], None],
    ) -> None:
        self._context, self._entry, self._view, self._guard = context, entry, view, guard
        self._opened, self._snapshot = opened, snapshot

    def shortcuts(self) -> list[Shortcut]:
        context, view, key = self._context, self._view, partial(Shortcut, bar=False)
        return [
            key(Command.RACE, "Race this brain", lambda: actions.race(context, view.shown.brain)),
            key("ctrl+s", "Save the brain", lambda: self._guard.save(view.shown.brain)),
            key("ctrl+o", "Load a brain", partial(pick_brain, context, self._entry, self._load)),
            key("ctrl+e", "Export as CSV", self._export),
            key("f12", "Export a picture", self._export_picture),
            key(Command.EDIT, "Edit the level", partial(self._guard.before, self._edit)),
        ]

    def dropped(self, path: Path) -> Transition:
        return self._load(path) if path.suffix.lower() == SUFFIX else None

    def _load(self, path: Path) -> Transition:
        def show(entry: LevelEntry, session: TrainingSession) -> Transition:
            return self._guard.before(lambda: Replace(self._opened(entry, session)))

        return Push(open_brain(self._context, self._entry, path, show))

    def _edit(self) -> Transition:
        return Replace(routes.open_level(self._context, "edit", self._entry))

    def _export(self) -> Transition:
        return actions.export(self._context, self._view.shown, self._guard.runs())

    def _export_picture(self) -> Transition:
        picture, content = Surface(STAGE.size), io.BytesIO()
        self._view.side.close()
        self._snapshot(picture)
        pygame.image.save(pygame.transform.scale_by(picture, _PICTURE_SCALE), content, "png")
        return actions.export_picture(self._context, self._view.shown.brain, content.getvalue())
