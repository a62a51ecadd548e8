"""One page of a lesson, in the real training screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Surface

from game.play.lessons.attempt import Attempt, Sight
from game.play.lessons.lesson import Lesson
from game.scenes.context import Context
from game.scenes.lab.panels.side import BOARDS
from game.scenes.lab.training import LessonParts, TrainingScreen
from game.scenes.lessons.glossary import Words
from game.scenes.lessons.strip import Strip, strip_height
from game.store.levels import LevelEntry
from game.ui.input.events import Command, InputEvent
from game.ui.scene import Pop, Push, Scene, Shortcut, Transition
from game.ui.widgets.controls import Button, Widget
from game.ui.widgets.rows import Slider
from game.world.level import Level

_REWARD_STOPS = (-100, -50, -20, -10, -5, -2, -1, 0, 1, 2, 5, 10, 20, 50, 100)
_REWARD_NAMES = {"pit": "hole", "mess_ok": "good mess", "mess_bad": "bad mess"}


class Place(NamedTuple):
    """Where a page stands in its lesson."""

    lesson: Lesson
    number: int
    turn_to: Callable[[int], Transition]
    mark_done: Callable[[], None]


class LessonScreen(Scene):
    about = (
        "Read the page, and do the task under it. This is the real training screen, so every key "
        "works, and you may try what you like."
    )

    def __init__(self, context: Context, place: Place, attempt: Attempt) -> None:
        self._context, self.place, self.attempt = context, place, attempt
        lesson, page, self.session = place.lesson, attempt.page, attempt.session
        self.strip = BOARDS.move_to(h=strip_height(context, lesson, BOARDS.w))
        self._strip = Strip(context, self.strip, attempt)
        self._next = Button("Skip", self._turn(1), self._strip.next, lit=lambda: not attempt.task)
        previous = Button("◀", self._turn(-1), self._strip.previous, enabled=place.number > 0)
        self._buttons = [self._next, previous]
        # A task that changes rewards gets their dials, which the screen otherwise lacks.
        paid = (page.change.pay if page.change else None) or {}
        dials = [self._reward_row(name, wanted) for name, wanted in paid.items()]
        title = f"{lesson.title} ({place.number + 1} of {len(lesson.pages)})"
        parts = LessonParts(title, self.strip.h, self._buttons, dials, self._turn(0))
        entry = LevelEntry(self.session.level)
        self.training = TrainingScreen(context, entry, self.session, frozenset(page.show), parts)
        self.boards, self.side = self.training.boards, self.training.view.side
        self.tune = self.training.tune
        # The tab that a task sent the user to hides the curves, so it shuts when the run begins.
        self._awaits_progress = False

    def shortcuts(self) -> list[Shortcut]:
        keys = [
            Shortcut(Command.RETRY, "Redo", self._turn(0), help="Start this page again"),
            Shortcut("k", "Words", lambda: Push(Words(self._context)), help="What the words mean"),
            Shortcut("ctrl+right", "Skip this page", self._turn(1), bar=False),
            Shortcut("ctrl+left", "Previous page", self._turn(-1), bar=False),
        ]
        if not (self.attempt.task or self.side.menu or self.training.builder):
            keys.insert(0, Shortcut(Command.CONFIRM, "Next", self._turn(1), help="The next page"))
        return keys + [key for key in self.training.shortcuts() if key.key is not Command.RETRY]

    def handle(self, event: InputEvent) -> Transition:
        return self.training.handle(event)

    def dropped(self, path: Path) -> Transition:
        return self.training.dropped(path)

    def back(self) -> Transition:
        return Pop() if self._must_steer and not self.side.menu else self.training.back()

    def update(self, dt: float) -> Transition:
        transition = self.training.update(dt)
        attempt, boards, finished = self.attempt, self.boards, self.attempt.finished
        if self.session.past is None:
            tick = boards.pinned.tick if boards.pinned else None
            attempt.update(Sight(boards.layers, boards.cursor, tick), dt)
        if attempt.finished > finished:
            self._cheer()
        if self._awaits_progress and self.side.menu and self.session.is_running:
            self._awaits_progress = False
            self.side.close()
        return transition

    def removed(self) -> None:
        self.training.removed()

    def release(self) -> None:
        self.training.release()

    @property
    def idle(self) -> bool:
        return self.training.idle

    def draw(self, canvas: Surface) -> None:
        steering = "You have the controls, and the agent sees every move that you make."
        self.training.draw(canvas, steering if self._must_steer and self.session.driving else "")
        self._strip.draw(canvas)
        for button in self._buttons:
            button.draw(canvas, button is self.side.controls.focused)

    @property
    def _must_steer(self) -> bool:
        attempt = self.attempt
        return bool(attempt.task and attempt.task.steer and not attempt.strayed)

    def _cheer(self) -> None:
        self._context.sound.play("key" if self.attempt.task else "medal")
        self._awaits_progress = self.side.menu is not None
        if self.attempt.task is None:
            self._next.label = "Next ▶"
            self.place.mark_done()

    def _turn(self, pages: int) -> Callable[[], Transition]:
        return partial(self.place.turn_to, max(0, self.place.number + pages))

    def _reward_row(self, name: str, wanted: float) -> Widget:
        session = self.session

        def get(level: Level) -> float:
            return float(getattr(level.rewards, name))

        def pay(reward: float) -> None:
            level = session.level
            session.edit(replace(level, rewards=replace(level.rewards, **{name: float(reward)})))

        return Slider(
            f"{_REWARD_NAMES.get(name, name).capitalize()} pays",
            sorted({*_REWARD_STOPS, wanted, get(session.first_level)}),
            lambda: get(session.level),
            pay,
            help="A reward of the level. The agent has no say in it: this one is up to you.",
        )
