"""Trains a brain flat out, in full view, for when there is none to watch or race."""

from collections.abc import Callable

from pygame import Surface

from game.play.lab.pace import FLAT_OUT
from game.play.lab.session import TrainingSession
from game.scenes.lab.board.pane import Pane
from game.scenes.lab.panels import agent_status
from game.scenes.lab.viewpoint import Viewpoint
from game.store.agent_files import SaveWatch
from game.store.levels import LevelEntry
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.input.events import Command
from game.ui.layout import BODY, STAGE, centred, rows
from game.ui.scene import Replace, Scene, Shortcut, Transition
from game.ui.widgets.panels import draw_meter
from game.world.numerals import short

_BUDGET = 0.012
_BOARD, _FOOT = rows(BODY, None, 32, gap=0)


class WarmUp(Scene):
    """It trains for as long as the command line does. `verb` says what `then` does with it."""

    def __init__(
        self,
        entry: LevelEntry,
        verb: str,
        then: Callable[[LevelEntry, TrainingSession], Scene],
        session: TrainingSession,
    ) -> None:
        self._entry, self._verb, self._then, self._session = entry, verb, then, session
        self.tune = entry.level.theme
        self._saves = SaveWatch(session.files)
        self._pane = Pane(session.views()[0], None)
        self._show(0)

    def shortcuts(self) -> list[Shortcut]:
        keys = [Shortcut(Command.CONFIRM, f"{self._verb} it now", self._finish)]
        return [] if self._session.fault else keys

    def update(self, dt: float) -> Transition:
        session = self._session
        if self._saves.saved(session.files, dt):
            session.restart()
        run = session.runs[0]
        run.train(_BUDGET, run.trainer.default_steps - run.trainer.steps, None)
        self._show(dt)
        return self._finish() if run.trainer.steps >= run.trainer.default_steps else None

    def removed(self) -> None:
        self._session.close()

    @property
    def ready(self) -> bool:
        return self._session.fault is not None

    def draw(self, canvas: Surface) -> None:
        session, trainer = self._session, self._session.runs[0].trainer
        canvas.fill(palette.PANEL, STAGE)
        agent_status.draw_title(canvas, f"Training: {self._entry.title}", session)
        self._pane.draw(canvas)
        agent_status.draw_trouble(canvas, _BOARD, session)
        doing = "has stopped" if session.fault else "is learning the level first"
        words = f"{trainer.agent.title} {doing}: {short(trainer.steps)} steps"
        draw_text(canvas, words, (_FOOT.centerx, _FOOT.y + 4), anchor="midtop")
        draw_meter(canvas, centred(260, 8, _FOOT).move(0, 6), trainer.steps / trainer.default_steps)

    def _show(self, dt: float) -> None:
        self._pane.place(agent_status.divide(_BOARD, self._session)[1])
        self._pane.view.camera.show_all()
        rate = 0 if self._session.fault or self._session.delay else FLAT_OUT
        self._pane.update(self._session.views()[0], Viewpoint(), dt, rate)

    def _finish(self) -> Transition:
        return Replace(self._then(self._entry, self._session))
