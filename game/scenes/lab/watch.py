"""The watch screen: a brain plays its best, run after run, and a tally is kept."""

from functools import partial
from pathlib import Path

from pygame import Surface

from game.learn.settings import OwnAgentSettings
from game.play.lab.agent_view import AgentView
from game.play.lab.session import TrainingSession
from game.play.lab.watching import Watching
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.lab.board.boards import Boards
from game.scenes.lab.files.commands import BrainCommands, more_rows
from game.scenes.lab.files.unsaved_guard import UnsavedGuard
from game.scenes.lab.panels.side import BOARDS, Page
from game.scenes.lab.panels.tally import TallyPanel
from game.scenes.lab.view import LabView
from game.scenes.lab.viewpoint import BOARD_LAYERS, FIRST_LAYERS, Layer
from game.scenes.loading import Loading
from game.store.levels import LevelEntry
from game.ui.input.events import Command, InputEvent
from game.ui.scene import Pop, Replace, Scene, Shortcut, Transition
from game.ui.widgets.panels import draw_title_bar

_PICTURE_AFTER = 0.5


def watch_brain(
    context: Context,
    entry: LevelEntry,
    shown: AgentView,
    seed: int,
    layers: frozenset[Layer] = FIRST_LAYERS,
    *,
    above_training: bool = False,
) -> Scene:
    """A training screen below stands still meanwhile, so the brain needs no copy."""
    work = partial(Watching, shown.brain, shown.solution, seed)
    show = partial(WatchScreen, context, entry, layers=layers, above_training=above_training)
    return Loading(context, entry.title, work, show)


class WatchScreen(Scene):
    about = TallyPanel.about

    def __init__(
        self,
        context: Context,
        entry: LevelEntry,
        watching: Watching,
        layers: frozenset[Layer],
        above_training: bool,
    ) -> None:
        self._context, self.entry, self.watching = context, entry, watching
        self._above_training, self._age = above_training, 0.0
        self.tune = entry.level.theme
        self.boards = Boards(BOARDS, context.sound, layers, offered=BOARD_LAYERS)
        self._tally = TallyPanel(watching, self.boards)
        pages: dict[str, Page] = {
            "View": self.boards.layer_rows,
            "More": lambda: more_rows(context, self._more_keys()),
        }
        self.view = LabView(context, watching, self.boards, self._tally, pages)
        guard = UnsavedGuard(context, runs=list)
        self._commands = BrainCommands(
            context, entry, self.view, guard, self._opened, self._snapshot
        )
        self.view.refresh(0)

    def shortcuts(self) -> list[Shortcut]:
        return [*self.view.shortcuts(), *self._more_keys()]

    def handle(self, event: InputEvent) -> Transition:
        return self.view.handle(event, self.boards.handle)

    def dropped(self, path: Path) -> Transition:
        return self._commands.dropped(path)

    def back(self) -> Transition:
        if not self.view.side.menu:
            return Pop()
        self.view.side.close()
        return None

    def update(self, dt: float) -> Transition:
        self._age += dt
        self.view.update(dt, self.view.refresh)
        return None

    def removed(self) -> None:
        self._tally.measuring.cancel()

    def release(self) -> None:
        self.view.release()
        vars(self).clear()

    @property
    def idle(self) -> bool:
        return not self.watching.is_running

    @property
    def ready(self) -> bool:
        return self._tally.measuring.done and self._age > _PICTURE_AFTER

    def draw(self, canvas: Surface) -> None:
        title, seed = f"Watching: {self.entry.title}", f"seed {self.watching.seed}"
        self.view.draw(canvas, partial(draw_title_bar, title=title, detail=seed))

    def _snapshot(self, canvas: Surface) -> None:
        self.view.refresh(0)
        self.draw(canvas)

    def _more_keys(self) -> list[Shortcut]:
        return [
            Shortcut(Command.TRAIN, "Train", self._train),
            Shortcut(Command.RETRY, "Clear the tally", self.watching.restart, bar=False),
            *self._commands.shortcuts(),
        ]

    def _opened(self, entry: LevelEntry, session: TrainingSession) -> Scene:
        shown = session.views()[0]
        return watch_brain(self._context, entry, shown, session.seed, self.boards.layers)

    def _train(self) -> Transition:
        """An agent's file may have changed since it learned this, so it starts from nothing."""
        if self._above_training:
            return Pop()
        brain, train = self.watching.brain, partial(routes.open_level, self._context, "train")
        if isinstance(brain.settings, OwnAgentSettings):
            return Replace(train(self.entry, agent=brain.settings))
        return Replace(train(self.entry, brain))
