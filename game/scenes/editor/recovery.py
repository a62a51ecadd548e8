"""Offers back the work that a crash left behind. The title screen imports this, so it is light."""

from collections.abc import Callable
from functools import partial

from game.scenes import routes
from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.scenes.editor.words import brief
from game.scenes.loading import Loading
from game.store.drafts import left_behind, move_to_bin
from game.store.files import SaveError
from game.ui.scene import Action, Pop, Push, Transition


class DraftOffer(Confirm):
    """A screenshot of the editor leaves the draft for later."""

    ready = False

    def posed(self) -> Transition:
        return Pop()


def offer_draft(context: Context, recover: Callable[[str], Transition] | None = None) -> Transition:
    """Asks about the newest draft, if there is one. By default it opens in a new editor."""
    found = next(left_behind(context.folder, context.toast), None)
    if found is None:
        return None
    name, draft = found

    def open_editor(name: str) -> Transition:
        load = partial(routes.opener, "edit")
        return Push(Loading(context, "", load, lambda open_it: open_it(context, None, name)))

    def throw_away() -> Transition:
        try:
            move_to_bin(context.folder, name)
        except SaveError as error:
            context.toast(str(error))
            return None
        context.toast("It is among the deleted levels, should you want it back.")
        return offer_draft(context, recover)

    choices: dict[str, Action | None] = {
        "Carry on": partial(recover or open_editor, name),
        "Throw away": throw_away,
        "Later": None,
    }
    text = f"The game closed before “{brief(draft.level.name)}” was saved. Nothing is lost."
    return Push(DraftOffer(context, "Unsaved level found", text, choices))
