"""Trains a brain flat out, in full view, for when there is none to watch."""

from collections.abc import Callable

from pygame import Surface

from game.learn.solver import Solution
from game.learn.trainer import Trainer
from game.play.lab.agent_view import AgentView
from game.play.lab.pace import FLAT_OUT
from game.scenes.lab.board.pane import Pane
from game.scenes.lab.viewpoint import Viewpoint
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.input.events import Command
from game.ui.layout import BODY, STAGE, centred, rows
from game.ui.scene import Replace, Scene, Shortcut, Transition
from game.ui.widgets.panels import draw_meter, draw_title_bar
from game.world.numerals import short

_BUDGET = 0.012


class WarmUp(Scene):
    """It trains for as long as the command line does, and so learns the same brain."""

    def __init__(
        self, title: str, trainer: Trainer, solution: Solution, then: Callable[[], Scene]
    ) -> None:
        self._title, self._trainer, self._solution, self._then = title, trainer, solution, then
        self.tune = solution.table.level.theme
        board, self._foot = rows(BODY, None, 32, gap=0)
        self._pane = Pane(self._now(), Viewpoint(), None)
        self._pane.place(board)
        self._pane.view.camera.show_all()

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(Command.CONFIRM, "Watch it now", lambda: Replace(self._then()))]

    def update(self, dt: float) -> Transition:
        trainer = self._trainer
        if trainer.spend(_BUDGET, trainer.default_steps - trainer.steps):
            return Replace(self._then())
        self._pane.update(self._now(), dt, FLAT_OUT)
        return None

    @property
    def ready(self) -> bool:
        return False

    def draw(self, canvas: Surface) -> None:
        trainer = self._trainer
        canvas.fill(palette.PANEL, STAGE)
        draw_title_bar(canvas, f"Watching: {self._title}")
        self._pane.draw(canvas)
        words = f"{trainer.agent.title} is learning the level first: {short(trainer.steps)} steps"
        draw_text(canvas, words, (self._foot.centerx, self._foot.y + 4), anchor="midtop")
        meter = centred(260, 8, self._foot).move(0, 6)
        draw_meter(canvas, meter, trainer.steps / trainer.default_steps)

    def _now(self) -> AgentView:
        trainer = self._trainer
        return AgentView(trainer.brain, self._solution, trainer.steps, trainer.loop.state)
