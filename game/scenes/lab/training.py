"""The training screen: an agent learns, and the user may interfere in every way."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from game.learn.agents.registry import traits_of
from game.learn.settings import Settings
from game.learn.solver import Solution
from game.learn.trainer import Trainer
from game.learn.training.brain import Brain
from game.play.lab.agent_view import AgentView
from game.play.lab.session import TrainingSession
from game.play.lab.training_run import TrainingRun
from game.scenes.context import Context
from game.scenes.lab.board.boards import RUN_LETTERS
from game.scenes.lab.board.builder import Builder
from game.scenes.lab.files import actions
from game.scenes.lab.files.unsaved_guard import UnsavedGuard
from game.scenes.lab.panels import progress
from game.scenes.lab.panels.agent_rows import agent_rows, pick_agent
from game.scenes.lab.panels.curves import Charts
from game.scenes.lab.panels.scrubber import Scrubber
from game.scenes.lab.panels.side import Page
from game.scenes.lab.screen import LabScreen
from game.scenes.lab.viewpoint import Viewpoint
from game.scenes.lab.watch import watch_brain
from game.scenes.loading import Loading
from game.store.levels import LevelEntry
from game.ui.input.events import DIRECTIONS, Command, InputEvent, Press
from game.ui.layout import columns, rows
from game.ui.scene import Push, Replace, Scene, Shortcut, Transition
from game.ui.widgets.controls import Button, Widget
from game.ui.widgets.rows import Choice
from game.world.numerals import short

_QUICK_STATES = 50_000
_PICTURE_AFTER = 12.0


class TrainingScreen(LabScreen):
    mode, home_page = "Training", "Progress"
    about = "The agent learns by playing. Each arrow is the move that it rates best so far."
    keeps_brains = True
    """Whether leaving puts unsaved training among the recent brains."""

    def __init__(
        self,
        context: Context,
        entry: LevelEntry,
        session: TrainingSession,
        viewpoint: Viewpoint | None = None,
    ) -> None:
        self.session = session
        # Exploring can hide all progress in the score, but with no discount the value has gaps.
        viewpoint = viewpoint or Viewpoint(
            first_curve="value" if session.level.discount < 1 else "score"
        )
        super().__init__(context, entry, session, viewpoint)
        self.builder: Builder | None = None
        self._charts = Charts(session)
        self._keeper = UnsavedGuard(context, session, on=self.keeps_brains)
        auto, timeline = columns(self.spare, 34, None, gap=8)
        self._scrubber = Scrubber(session, timeline)
        self.transport += [
            Button("Auto", partial(session.set_speed, None), auto, lit=lambda: not session.speed),
            self._scrubber,
        ]
        self._cheered: set[tuple[TrainingRun, Solution]] = set()
        self._rows_shape: object = None
        self._rebuilds: list[Callable[[], None]] = []
        self._age = 0.0
        self.open_page(self.home_page)
        self.refresh(0)

    @property
    def run(self) -> TrainingRun:
        return self.session.runs[min(self.viewpoint.chosen, len(self.session.runs) - 1)]

    def performances(self) -> list[AgentView]:
        return [self.session.shown(run)[0] for run in self.session.runs]

    def pages(self) -> dict[str, Page]:
        return {"Agent": self._agent_rows, "View": self.view_rows, "More": self.more_rows}

    def shortcuts(self) -> list[Shortcut]:
        session, scrub = self.session, partial(Shortcut, bar=False, repeat=True)
        shared = super().shortcuts()
        if session.driving:
            steering = [Shortcut(DIRECTIONS, "Steer"), Shortcut(Command.WAIT, "Wait")]
            steering = steering[: 1 + session.level.wait]
            taken = [key.key for key in steering]
            shared = steering + [key for key in shared if key.key not in taken]
        return [
            *shared,
            self.page_key("g", "Agent", "The agent and its settings"),
            self.page_key("o", "View", "All the overlays"),
            self.page_key("f", "More", "More to do, and files"),
            scrub(",", "Back in time", partial(session.scrub_by, -1)),
            scrub(".", "Forward in time", partial(session.scrub_by, 1)),
            Shortcut("0", "Automatic speed", partial(session.set_speed, None), bar=False),
            *self.more_keys(),
        ]

    def handle(self, event: InputEvent) -> Transition:
        session = self.session
        if session.driving and isinstance(event, Press):
            actions = (*DIRECTIONS, Command.WAIT)[: session.solution.table.n_actions]
            if event.command in actions:
                if not (event.repeat and self.boards.pane.hero.is_acting):
                    self.viewpoint.cursor = None
                    session.drive(actions.index(event.command))
                return None
        return super().handle(event)

    def handle_board(self, event: InputEvent) -> None:
        self._charts.handle(event)
        if self.builder:
            self.builder.handle(event)
        else:
            super().handle_board(event)

    def back(self) -> Transition:
        if self.builder and self.builder.carried:
            self.builder.carried = None
        elif self.builder:
            self._toggle_building()
        elif self.session.driving:
            self.session.toggle_driving()
        else:
            return super().back()
        return None

    def update(self, dt: float) -> Transition:
        session = self.session
        self._age += dt
        self._keeper.update(dt)
        if session.edit_is_ready:
            self._rebuild(session.apply_edit)
        if self._rebuilds:
            work = self._rebuilds.pop(0)
            return Push(
                Loading(
                    self.context,
                    self.entry.title,
                    work,
                    lambda _: self.refresh(0),
                    cancellable=False,
                )
            )
        super().update(dt)
        if session.refusal:
            self.context.sound.play("error")
            self.context.toast(f"That change was undone: {session.refusal}")
            session.refusal = ""
        for run in session.runs:
            if run.learned and (run, run.solution) not in self._cheered:
                self._cheered = {(each, each.solution) for each in session.runs if each.learned}
                self.context.sound.play("learned")
        return None

    def refresh(self, dt: float) -> None:
        super().refresh(dt)
        self._scrubber.update()
        if self.session.driving:
            self._pause.label = "Run"
        settings = self.run.trainer.settings
        shape = (len(self.session.runs), self.run, settings.agent, settings.selection)
        if shape != self._rows_shape:
            self._rows_shape = shape
            self.side.refresh()
        boards = self.boards
        upper_is_free = not (self.side.menu or boards.fills_corner)
        busy = boards.inspected is not None or self.viewpoint.cursor or boards.pane.is_explaining
        places = [self.corner] * upper_is_free + [self.side.detail] * (not busy)
        self._charts.update(dt, places, self.viewpoint, has_time=self.rota.has_time)

    @property
    def corner(self) -> Rect:
        upper = self.side.upper
        return rows(upper, progress.height_of(self.session, self._advice, upper.w), None, gap=0)[1]

    @property
    def note(self) -> str:
        if self.builder:
            return self.builder.note
        if self.session.driving:
            return "You have the controls, and it learns from your moves. Esc hands them back."
        if self.session.past is not None:
            keys = [self.context.key_name(key) for key in (Command.WATCH, Command.PAUSE)]
            return "The past, at step {}. {} watches this brain; {} returns to now.".format(
                short(self.session.past), *keys
            )
        return ""

    @property
    def ready(self) -> bool:
        return self.session.is_done or self._age > _PICTURE_AFTER

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        self._charts.draw(canvas)
        if self.builder:
            self.builder.draw(canvas)

    def draw_home(self, canvas: Surface, rect: Rect) -> None:
        progress.draw_progress(canvas, rect, self.session, self._advice)

    def draw_spare_detail(self, canvas: Surface, rect: Rect) -> None:
        if self._charts.fill(rect):
            return
        shown = self.boards.pane.shown
        name = RUN_LETTERS[self.viewpoint.chosen] * (len(self.session.runs) > 1)
        progress.draw_tips(canvas, rect, self.context, shown, name, learned=self.run.learned)

    def leave(self, then: Callable[[], Transition]) -> Transition:
        return self._keeper.before(then)

    def save(self) -> Transition:
        saved = [self.run] if self.session.past is None else []
        return actions.save(self.context, self.brain, then=partial(self._keeper.mark_saved, *saved))

    def export(self) -> Transition:
        return actions.export(self.context, self.shown, self.session.runs)

    def save_work(self) -> None:
        self._keeper.keep_now()

    def removed(self) -> None:
        self.session.close()

    def with_trainer(self, entry: LevelEntry, trainer: Trainer, solution: Solution) -> Transition:
        session = TrainingSession(solution, trainer)
        return self.leave(lambda: Replace(TrainingScreen(self.context, entry, session)))

    @property
    def _advice(self) -> str:
        return progress.advice_of(self.session, self.viewpoint.chosen)

    def _rebuild(self, work: Callable[[], None]) -> Transition:
        """Work that makes a new table of values, which on a huge level is too slow for a frame."""
        if self.session.solution.table.n_states > _QUICK_STATES:
            self._rebuilds.append(work)
        else:
            work()
        return None

    def _agent_rows(self) -> list[Widget]:
        def change(settings: Settings) -> Transition:
            apply = partial(self._rebuild, partial(self.session.change, self.run, settings))
            return self.leave(apply) if traits_of(settings).keeps == "nothing" else apply()

        form = agent_rows(self.context, lambda: self.run.trainer.settings, change)
        if len(self.session.runs) == 1:
            return form
        viewpoint, letters = self.viewpoint, dict(enumerate(RUN_LETTERS))
        choose = partial(setattr, viewpoint, "chosen")
        help = "Which of the two these settings, the table and the inspector are about."
        return [Choice("Board", letters, lambda: viewpoint.chosen, choose, help=help), *form]

    def more_keys(self) -> list[Shortcut]:
        session, key = self.session, partial(Shortcut, bar=False)
        return [
            key("h", "Take the controls", self._toggle_driving, lit=session.driving),
            key("e", "Walls and exit", self._toggle_building, lit=bool(self.builder)),
            key("b", "Side by side" if len(session.runs) == 1 else "One agent", self._compare),
            key(
                Command.RETRY,
                "Start again",
                partial(self.leave, partial(self._rebuild, session.restart)),
            ),
            Shortcut(Command.WATCH, "Watch", self._watch, help="Watch it play"),
            *super().more_keys(),
        ]

    def _go_to_board(self) -> None:
        self.controls.focus(None)
        self.open_page(self.home_page)

    def _toggle_driving(self) -> None:
        if all(run.trainer.agent.planner for run in self.session.runs):
            self.context.toast("This agent never walks the level, so it cannot be steered.")
            return
        self.builder = self.viewpoint.cursor = None
        self.session.toggle_driving()
        self._go_to_board()

    def _toggle_building(self) -> None:
        self.builder = None if self.builder else Builder(self.context, self.session, self.boards)
        self.viewpoint.cursor = None
        if self.session.driving:
            self.session.toggle_driving()
        if self.builder:
            self.viewpoint.show("table", False)
            self.boards.move_cursor((0, 0))
            self._go_to_board()

    def _compare(self) -> Transition:
        session = self.session
        if len(session.runs) > 1:
            return self.leave(partial(session.keep_only, self.run))

        def start(agent: str) -> Transition:
            self._rebuild(partial(session.compare, replace(self.run.trainer.settings, agent=agent)))
            self.viewpoint.show("curves", True)
            self._go_to_board()
            return None

        def chosen(agent: str) -> Transition:
            return self.leave(partial(start, agent))

        agent = self.run.trainer.agent
        text = f"It and {agent.title} both start from nothing, with the same settings and seed."
        return pick_agent(self.context, "Side by side with?", text, agent.name, chosen)

    def _watch(self) -> Transition:
        self.session.stop_measuring()
        shown, seed = self.shown, self.session.seed
        train = partial(train_further, self.context, seed)
        return Push(
            watch_brain(
                self.context,
                self.entry,
                shown.brain,
                shown.solution,
                seed,
                train,
                self.viewpoint.layers,
                above_training=True,
            )
        )


def train_further(
    context: Context, seed: int, entry: LevelEntry, brain: Brain, solution: Solution
) -> Scene:
    return Loading(
        context,
        entry.title,
        lambda: TrainingSession(solution, Trainer.resume(brain, seed)),
        lambda session: TrainingScreen(context, entry, session),
    )
