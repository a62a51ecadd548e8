"""Opens any screen by name. Screens are imported on a job when first used, to keep launch quick."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.scenes.loading import Loading
from game.store.levels import LevelEntry, open_entry
from game.ui.scene import Push, Scene

if TYPE_CHECKING:
    from game.learn.settings import Settings
    from game.learn.training.brain import Brain

SCREENS = {
    "race": ("game.scenes.race.start", "open_race"),
    "train": ("game.scenes.lab.start", "open_training"),
    "watch": ("game.scenes.lab.start", "open_watch"),
    "edit": ("game.scenes.editor.start", "open_editor"),
    "lessons": ("game.scenes.lessons.start", "open_lessons"),
    "endless": ("game.scenes.endless.start", "open_endless"),
    "board-games": ("game.scenes.board_games.start", "CabinetChoice"),
    "tictactoe": ("game.scenes.board_games.start", "open_tictactoe"),
    "four-in-a-row": ("game.scenes.board_games.start", "open_four_in_a_row"),
    "demo": ("game.scenes.race.start", "open_demo"),
}
MODES = {"race": "Race", "train": "Train", "watch": "Watch", "edit": "Edit"}


def open_screen(context: Context, name: str) -> Scene:
    """One of the screens that need no level."""
    return Loading(context, "", partial(opener, name), lambda open_it: open_it(context))


def open_level(
    context: Context,
    mode: str,
    entry: LevelEntry | None,
    brain: "Brain | Path | None" = None,
    agent: "Settings | None" = None,
) -> Scene:
    """One of the `MODES`. Only "edit" takes None, for a new level, and "watch" takes no `Brain`."""
    extra = {"brain": brain} if brain else {"agent": agent} if agent else {}
    title = entry.title if entry else ""
    return Loading(
        context, title, partial(opener, mode), lambda open_it: open_it(context, entry, **extra)
    )


def open_file(context: Context, path: Path) -> Push:
    """Asks what to do with a level file that was dropped on the window."""

    def start(mode: str, entry: LevelEntry) -> Push:
        return Push(open_level(context, mode, entry))

    def ask(entry: LevelEntry) -> Scene:
        choices = {label: partial(start, mode, entry) for mode, label in MODES.items()}
        return Confirm(context, entry.title, f"What shall we do with {path.name}?", choices)

    return Push(Loading(context, path.name, partial(open_entry, path), ask))


def opener(name: str) -> Callable[..., Scene | None]:
    module, function = SCREENS[name]
    found: Callable[..., Scene | None] = getattr(import_module(module), function)
    return found
