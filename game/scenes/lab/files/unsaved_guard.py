"""Sees that no unsaved training is lost, whether to a stray key or to the window closing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.learn.training.brain import Brain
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
    def __init__(
        self, context: Context, runs: Callable[[], list[TrainingRun]], *, keeps: bool = True
    ) -> None:
        self._context, self.runs, self._keeps = context, runs, keeps
        self.effort = 0.0
        """The seconds of training since the latest save, which the screen counts."""

    def save(self, brain: Brain) -> Transition:
        """A brain from the timeline leaves the present unsaved."""
        current = [run for run in self.runs() if run.trainer.brain.arrays is brain.arrays]
        return actions.save(self._context, brain, then=partial(self._mark_saved, current))

    def before(self, then: Action, *, ask: bool = True) -> Transition:
        """Puts the training somewhere safe, and then does what would have lost it."""
        context, brains = self._context, self._unsaved()
        if not brains:
            return then()

        def go_on() -> Transition:
            self._mark_saved(self.runs())
            return then()

        if self.effort < _WORTH_ASKING or not ask:
            return actions.keep(context, brains, go_on)
        choices = {
            "Stay": None,
            "Save and go on": partial(actions.save, context, *brains, then=go_on),
            "Go on": partial(actions.keep, context, brains, go_on),
        }
        text = "This training is not saved. If you go on, it is kept only among the recent brains."
        return Push(Confirm(context, "Save the brain?", text, choices))

    def keep_now(self) -> None:
        """The game is ending, so there is nobody to tell if the disk refuses."""
        for brain in self._unsaved():
            with suppress(SaveError):
                keep_brain(brain)

    def _mark_saved(self, runs: list[TrainingRun]) -> None:
        for run in runs:
            run.saved_at, self.effort = run.trainer.steps, 0

    def _unsaved(self) -> list[Brain]:
        return [run.trainer.brain for run in self.runs() if run.unsaved and self._keeps]
