"""Sees that no unsaved training is lost, whether to a stray key or to the window closing."""

from contextlib import suppress
from functools import partial

from game.play.lab.session import TrainingSession
from game.play.lab.training_run import TrainingRun
from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.scenes.lab.files import actions
from game.store.files import SaveError
from game.store.recent_brains import keep_brain
from game.ui.scene import Action, Push, Transition

# Training that has run for this many seconds is worth a question before it is put away.
_WORTH_ASKING = 30.0


class UnsavedGuard:
    def __init__(self, context: Context, session: TrainingSession, *, on: bool) -> None:
        self._context, self._session, self._on = context, session, on
        self._effort = 0.0

    def update(self, dt: float) -> None:
        session = self._session
        is_idling = not session.is_running or (session.is_done and not session.speed)
        self._effort += 0 if is_idling else dt

    def before(self, then: Action) -> Transition:
        """Puts the training somewhere safe, and then does what would have lost it."""
        context, brains = self._context, [run.trainer.brain for run in self._unsaved]
        if not brains:
            return then()

        def go_on() -> Transition:
            self.mark_saved(*self._session.runs)
            return then()

        if self._effort < _WORTH_ASKING:
            return actions.keep(context, brains, go_on)
        choices = {
            "Stay": None,
            "Save and go on": partial(actions.save, context, *brains, then=go_on),
            "Go on": partial(actions.keep, context, brains, go_on),
        }
        text = "This training is not saved. If you go on, it is kept only among the recent brains."
        return Push(Confirm(context, "Save the brain?", text, choices))

    def mark_saved(self, *runs: TrainingRun) -> Transition:
        for run in runs:
            run.saved_at, self._effort = run.trainer.steps, 0
        return None

    def keep_now(self) -> None:
        """The game is ending, so there is nobody to tell if the disk refuses."""
        for run in self._unsaved:
            with suppress(SaveError):
                keep_brain(run.trainer.brain)

    @property
    def _unsaved(self) -> list[TrainingRun]:
        return [run for run in self._session.runs if run.unsaved and self._on]
