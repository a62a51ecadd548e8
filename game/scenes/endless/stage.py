"""One stage of a run: the race, and its result."""

import math
from functools import partial

from pygame import Surface

from game.play.endless import Stage, recipe_of
from game.play.race.race import Race
from game.play.race.setup import face_of
from game.scenes.dialogs import Confirm
from game.scenes.endless.panels import STATUS, draw_award, draw_loss, draw_status
from game.scenes.endless.session import EndlessSession
from game.scenes.loading import Loading
from game.scenes.race import briefing
from game.scenes.race.pause import Pause
from game.scenes.race.result import ResultScene
from game.scenes.race.rival_overlay import TRAINING_SECONDS, draw_training, training_line
from game.scenes.race.scene import RaceScene
from game.ui.input.events import Command
from game.ui.scene import Action, Pop, Push, Replace, Scene, Shortcut, Transition

# Shares of the countdown: the training is over by one, and the view is clear from the other.
_TAUGHT_BY, _CLEAR_FROM = 0.6, 0.75
# A lost life is sounded this long after the result.
_LIFE_LOST_SECONDS = 0.9
_END = "End the run"


def next_stage(session: EndlessSession) -> Scene:
    title = f"Stage {session.run.raced + 1}"
    return Loading(session.context, title, session.coming.result, partial(StageRace, session))


class StageRace(RaceScene):
    def __init__(self, session: EndlessSession, stage: Stage) -> None:
        novice = not (session.table.value.rows or session.context.progress.results)
        super().__init__(
            session.context,
            stage.setup(novice=novice),
            lambda race: Replace(StageResult(session, stage, race)),
            on_decided=session.settle,
        )
        self.session, self.stage = session, stage
        self.hud.foot_reserved = STATUS.w
        self._countdown_seconds = recipe_of(stage.number).countdown_seconds
        self._countdown_rate = self.countdown.left / self._countdown_seconds
        self._counted = 0.0
        self._began = False

    def shortcuts(self) -> list[Shortcut]:
        return [*super().shortcuts(), Shortcut(Command.BACK, "Pause", self.pause)]

    def pause(self) -> Transition:
        return Push(Pause(self.context, None, leave=_END))

    def update(self, dt: float) -> Transition:
        if self.teaching:
            return super().update(dt)
        if self.is_starting:
            self._counted += dt / self._countdown_seconds
            self.stage.teach(self._counted / _TAUGHT_BY, TRAINING_SECONDS)
            dt *= self._countdown_rate
        elif not self._began:
            # Not before, or the two learners would share the countdown's time.
            self._began = True
            self.session.begin(self.stage)
        settings = self.context.settings
        self.session.assisted |= settings.speed < 1 or settings.turn_based
        return super().update(dt)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        draw_status(canvas, self.session.run, self.stage.number)

    def draw_overlays(self, canvas: Surface) -> None:
        if self._is_learning and self.stage.learner:
            draw_training(canvas, self.arena.view, self.stage.learner, self.arena.you.clock)
        super().draw_overlays(canvas)

    def draw_briefing(self, canvas: Surface) -> None:
        if self._is_learning and self.stage.learner:
            line = f"{self.stage.rival.name} is learning it: {training_line(self.stage.learner)}"
            briefing.draw_notice(canvas, self.setup.title, line)
        else:
            super().draw_briefing(canvas)

    @property
    def _is_learning(self) -> bool:
        return self.is_starting and 0 < self._counted < _CLEAR_FROM


class StageResult(ResultScene):
    def __init__(self, session: EndlessSession, stage: Stage, race: Race) -> None:
        self._session, self._number = session, stage.number
        run = session.run
        choices: dict[str, Action] = {"Continue": Pop}
        if run.lives:
            choices = {
                f"On to stage {stage.number + 1}": lambda: Replace(next_stage(session)),
                _END: self.back,
            }
        self._until_life_lost = math.inf if race.won else _LIFE_LOST_SECONDS
        super().__init__(session.context, race, face_of(stage.rival), choices)

    def update(self, dt: float) -> None:
        self._until_life_lost -= dt * self.counted
        if self._until_life_lost <= 0:
            self._until_life_lost = math.inf
            self._session.context.sound.play("life_lost")
        super().update(dt)

    def back(self) -> Transition:
        session = self._session
        if not session.run.lives:
            return Pop()
        text = f"Your {session.run.points:,} points will stand."
        return Push(Confirm(session.context, f"{_END}?", text, {"Play on": None, _END: Pop}))

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        session = self._session
        draw_status(canvas, session.run, self._number)
        if self.counted and self.race.won:
            draw_award(canvas, session.award)
        elif self.counted:
            draw_loss(canvas, session.run.lives)
