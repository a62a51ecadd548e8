"""Deleting a level and bringing it back, for the level select and the editor."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.scenes.context import Context
from game.scenes.dialogs import Confirm, Message, Pick
from game.scenes.loading import Loading
from game.store.files import SaveError
from game.store.levels import Listing
from game.ui.scene import Action, Push, Scene, Transition
from game.ui.widgets.rows import Item


def ask_to_delete(context: Context, name: str, delete: Action) -> Transition:
    text = "Delete this level? You can bring it back with Undelete."
    return Push(Confirm(context, name, text, {"Delete": delete, "Keep": None}))


def undelete(context: Context, then: Callable[[Path], Transition]) -> Transition:
    """`then` gets the restored level's path."""

    def restore(deleted: Path) -> Transition:
        try:
            return then(context.levels.restore(deleted))
        except SaveError as error:
            context.toast(str(error))
            return None

    def offer(deleted: Listing) -> Scene:
        items = [Item(entry.title, partial(restore, entry.path)) for entry in deleted if entry.path]
        if not items:
            return Message(context, "Undelete", "No level has been deleted.")
        return Pick(context, "Undelete", items)

    return Push(Loading(context, "Deleted levels", context.levels.deleted, offer))
