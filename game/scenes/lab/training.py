"""The training screen: an agent learns, and the user may interfere in every way."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from game.learn.agents.registry import traits_of
from game.learn.settings import OwnAgentSettings, Settings
from game.learn.solver import Solution
from game.play.lab.classics import carried_to, starts_afresh
from game.play.lab.session import TrainingSession
from game.play.lab.timeline import table_states
from game.play.lab.training_run import TrainingRun
from game.scenes.context import Context
from game.scenes.lab.board.boards import RUN_LETTERS, Boards
from game.scenes.lab.board.builder import Builder
from game.scenes.lab.files.commands import BrainCommands, more_rows
from game.scenes.lab.files.unsaved_guard import UnsavedGuard
from game.scenes.lab.panels import agent_status
from game.scenes.lab.panels.agent_rows import agent_rows, pick_agent
from game.scenes.lab.panels.progress import ProgressPanel
from game.scenes.lab.panels.side import BOARDS, Page
from game.scenes.lab.view import LabView
from game.scenes.lab.viewpoint import FIRST_LAYERS, Layer
from game.scenes.lab.watch import watch_brain
from game.scenes.loading import Loading
from game.store.agent_files import SaveWatch
from game.store.levels import LevelEntry
from game.ui.input.events import DIRECTIONS, Command, InputEvent, Press
from game.ui.layout import rows
from game.ui.scene import Action, Pop, Push, Scene, Shortcut, Transition
from game.ui.widgets.controls import Widget
from game.ui.widgets.rows import Choice
from game.world.numerals import short

_QUICK_STATES = 50_000
_PICTURE_AFTER = 12.0


class LessonParts(NamedTuple):
    """What a lesson adds to the screen. Its training can be redone, and so is not kept."""

    title: str
    strip_height: int
    widgets: Sequence[Widget]
    agent_rows: Sequence[Widget]
    redo: Action


class TrainingScreen(Scene):
    about = "The agent learns by playing. Each arrow is the move that it rates best so far."

    def __init__(
        self,
        context: Context,
        entry: LevelEntry,
        session: TrainingSession,
        layers: frozenset[Layer] = FIRST_LAYERS,
        lesson: LessonParts | None = None,
    ) -> None:
        self._context, self.entry, self.session, self._lesson = context, entry, session, lesson
        self.tune = entry.level.theme
        self._title = f"{lesson.title if lesson else 'Training'}: {entry.title}"
        self._area = rows(BOARDS, lesson.strip_height if lesson else 0, None, gap=0)[1]
        self.boards = Boards(self._area, context.sound, layers)
        # Exploring can hide all progress in the score, but with no discount the value has gaps.
        by_value = (
            session.level.discount < 1 and not lesson and isinstance(session.solution, Solution)
        )
        self.progress = ProgressPanel(context, session, self.boards, by_value=by_value)
        pages: dict[str, Page] = {
            "Agent": self._agent_rows,
            "View": self.boards.layer_rows,
            "More": lambda: more_rows(context, self._more_keys()),
        }
        widgets = lesson.widgets if lesson else ()
        self.view = LabView(context, session, self.boards, self.progress, pages, widgets)
        self._guard = UnsavedGuard(context, lambda: session.runs, keeps=not lesson)
        opened = partial(TrainingScreen, context)
        self._commands = BrainCommands(
            context, entry, self.view, self._guard, opened, self._snapshot
        )
        self.builder: Builder | None = None
        self._first_agent = self.run.trainer.settings
        self._saves = SaveWatch(session.files)
        self._rows_are_for: object = None
        self._rebuilds: list[Callable[[], None]] = []
        self._age = 0.0
        self._refresh(0)

    @property
    def run(self) -> TrainingRun:
        return self.session.runs[min(self.boards.chosen, len(self.session.runs) - 1)]

    def shortcuts(self) -> list[Shortcut]:
        steering = [Shortcut(DIRECTIONS, "Steer"), Shortcut(Command.WAIT, "Wait")]
        steering = steering[: 1 + self.session.level.wait] if self.session.driving else []
        taken = [key.key for key in steering]
        others = [key for key in self.view.shortcuts() if key.key not in taken]
        return [*steering, *others, *self._more_keys()]

    def handle(self, event: InputEvent) -> Transition:
        session = self.session
        actions = (*DIRECTIONS, Command.WAIT)[: session.solution.world.n_actions]
        if not (session.driving and isinstance(event, Press) and event.command in actions):
            return self.view.handle(event, self._handle_board)
        if not (event.repeat and self.boards.pane.hero.is_acting):
            self.boards.stop_inspecting()
            session.drive(actions.index(event.command))
        return None

    def dropped(self, path: Path) -> Transition:
        return self._commands.dropped(path)

    def back(self) -> Transition:
        if self.builder and self.builder.carried:
            self.builder.carried = None
        elif self.builder:
            self._toggle_building()
        elif self.session.driving:
            self.session.toggle_driving()
        elif self.view.side.menu:
            self.view.side.close()
        else:
            return self._guard.before(Pop)
        return None

    def update(self, dt: float) -> Transition:
        context, session = self._context, self.session
        self._age += 0 if session.delay else dt
        self._guard.effort += dt * (
            session.is_running and (bool(session.speed) or not session.is_done)
        )
        if self._saves.saved(session.files, dt):
            agents = [run.trainer.settings for run in session.runs]
            return self._guard.before(partial(self._restart_with, *agents), ask=False)
        if session.edit_is_ready:
            self._rebuild(session.apply_edit)
        if self._rebuilds:
            work, title = self._rebuilds.pop(0), self.entry.title
            return Push(
                Loading(context, title, work, lambda _: self._refresh(0), cancellable=False)
            )
        self.view.update(dt, self._refresh)
        if session.refusal:
            context.sound.play("error")
            context.toast(f"That change was undone: {session.refusal}")
            session.refusal = ""
        return None

    def save_work(self) -> None:
        self._guard.keep_now()

    def removed(self) -> None:
        self.session.close()

    def release(self) -> None:
        self.view.release()
        vars(self).clear()

    @property
    def idle(self) -> bool:
        return not self.session.is_running

    @property
    def ready(self) -> bool:
        return self.session.is_done or bool(self.session.fault) or self._age > _PICTURE_AFTER

    def draw(self, canvas: Surface, note: str = "") -> None:
        title = partial(agent_status.draw_title, title=self._title, session=self.session)
        self.view.draw(canvas, title, note or self._note)
        self.progress.charts.draw(canvas)
        if self.builder:
            self.builder.draw(canvas)
        agent_status.draw_trouble(canvas, self._area, self.session)

    @property
    def _note(self) -> str:
        if self.builder:
            return self.builder.note
        if self.session.driving:
            return "You have the controls, and it learns from your moves. Esc hands them back."
        if self.session.past is None:
            return ""
        watch, now = map(self._context.key_name, (Command.WATCH, Command.PAUSE))
        step = short(self.session.past)
        return f"The past, at step {step}. {watch} watches this brain; {now} returns to now."

    def _refresh(self, dt: float) -> None:
        view, trainer = self.view, self.run.trainer
        self.boards.rect = agent_status.divide(self._area, self.session)[1]
        view.refresh(dt)
        self.progress.update(dt, is_open=not view.side.menu, has_time=view.frames.has_time)
        if self._rows_are_for != (now := (len(self.session.runs), trainer.settings, trainer.world)):
            self._rows_are_for = now
            view.side.refresh()

    def _snapshot(self, canvas: Surface) -> None:
        self._refresh(0)
        self.draw(canvas)

    def _handle_board(self, event: InputEvent) -> None:
        self.progress.charts.handle(event)
        (self.builder or self.boards).handle(event)

    def _rebuild(self, work: Callable[[], None]) -> Transition:
        """Work that makes a new table of values, which on a huge level is too slow for a frame."""
        if table_states(self.session.solution.world) > _QUICK_STATES:
            self._rebuilds.append(work)
        else:
            work()
        return None

    def _restart_with(self, *agents: Settings) -> Transition:
        return self._rebuild(partial(self.session.restart_with, *agents))

    def _agent_rows(self) -> list[Widget]:
        form = agent_rows(self._context, lambda: self.run.trainer, self._change, self._swap_agent)
        if len(self.session.runs) > 1:
            boards, letters = self.boards, dict(enumerate(RUN_LETTERS))
            choose = partial(setattr, boards, "chosen")
            help = "Which of the two these settings, the table and the inspector are about."
            form.insert(0, Choice("Board", letters, lambda: boards.chosen, choose, help=help))
        return [*(self._lesson.agent_rows if self._lesson else ()), *form]

    def _change(self, settings: Settings) -> Transition:
        return self._rebuild(partial(self.session.change, self.run, settings))

    def _swap_agent(self) -> Transition:
        def swap(new: Settings) -> Transition:
            # A user's agent must not look good on another's values.
            if isinstance(new, OwnAgentSettings) or starts_afresh(self.run.trainer.settings, new):
                agents = [new if r is self.run else r.trainer.settings for r in self.session.runs]
                return self._guard.before(partial(self._restart_with, *agents))
            apply = partial(self._change, new)
            return self._guard.before(apply) if traits_of(new).keeps == "nothing" else apply()

        text = "One with a table keeps what was learned. Any other starts from nothing."
        return self._pick_agent("Which agent?", text, swap)

    def _pick_agent(
        self, title: str, text: str, then: Callable[[Settings], Transition]
    ) -> Transition:
        now = self.run.trainer.settings
        return pick_agent(
            self._context,
            title,
            text,
            self.run.trainer,
            self._first_agent,
            lambda s: then(carried_to(now, s)),
        )

    def _more_keys(self) -> list[Shortcut]:
        session, key = self.session, partial(Shortcut, bar=False)
        restart = partial(self._guard.before, partial(self._rebuild, session.restart))
        return [
            key("h", "Take the controls", self._toggle_driving, lit=session.driving),
            key("e", "Walls and exit", self._toggle_building, lit=bool(self.builder)),
            key("b", "Side by side" if len(session.runs) == 1 else "One agent", self._compare),
            key(Command.RETRY, "Start again", self._lesson.redo if self._lesson else restart),
            Shortcut(Command.WATCH, "Watch", self._watch, help="Watch it play"),
            *self._commands.shortcuts(),
        ]

    def _toggle_driving(self) -> None:
        if all(run.trainer.agent.planner for run in self.session.runs):
            self._context.toast("This agent never walks the level, so it cannot be steered.")
            return
        self.builder = None
        self.boards.stop_inspecting()
        self.session.toggle_driving()
        self.view.side.close()

    def _toggle_building(self) -> None:
        self.builder = None if self.builder else Builder(self._context, self.session, self.boards)
        self.boards.stop_inspecting()
        if self.session.driving:
            self.session.toggle_driving()
        if self.builder:
            self.boards.show("table", False)
            self.boards.move_cursor((0, 0))
            self.view.side.close()

    def _compare(self) -> Transition:
        first, guard = self.run.trainer, self._guard
        if len(self.session.runs) > 1:
            return guard.before(partial(self.session.keep_only, self.run))

        def start(second: Settings) -> Transition:
            self.boards.show("curves", True)
            self.view.side.close()
            return self._restart_with(first.settings, second)

        text = f"Choose who learns beside {first.agent.title}. Both start afresh, on equal terms."
        return self._pick_agent(
            "Side by side with?", text, lambda s: guard.before(partial(start, s))
        )

    def _watch(self) -> Transition:
        self.session.stop_measuring()
        shown, seed, layers = self.view.shown, self.session.seed, self.boards.layers
        return Push(
            watch_brain(self._context, self.entry, shown, seed, layers, above_training=True)
        )
