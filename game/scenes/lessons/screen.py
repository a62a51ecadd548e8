"""One page of a lesson, in the real training screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.play.lessons.attempt import Attempt, Sight
from game.play.lessons.lesson import Lesson
from game.scenes.context import Context
from game.scenes.lab.panels.side import Page
from game.scenes.lab.screen import SIDE_WIDTH
from game.scenes.lab.training import TrainingScreen
from game.scenes.lab.viewpoint import Viewpoint
from game.scenes.lessons.glossary import Words
from game.scenes.lessons.strip import Strip, strip_height
from game.store.levels import LevelEntry
from game.ui.art.font import draw_paragraph
from game.ui.input.events import Command
from game.ui.layout import WIDTH
from game.ui.scene import Pop, Push, Shortcut, Transition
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


class LessonScreen(TrainingScreen):
    about = (
        "Read the page, and do the task under it. This is the real training screen, so every key "
        "works, and you may try what you like."
    )
    keeps_brains = False

    def __init__(self, context: Context, place: Place, attempt: Attempt) -> None:
        self.place, self.attempt = place, attempt
        lesson, page = place.lesson, attempt.page
        self.mode = f"{lesson.title} ({place.number + 1} of {len(lesson.pages)})"
        self.strip_height = strip_height(context, lesson, WIDTH - SIDE_WIDTH)
        entry = LevelEntry(attempt.session.level)
        super().__init__(context, entry, attempt.session, Viewpoint(set(page.show)))
        self._strip = Strip(context, self.strip, attempt)
        self._next = Button("Skip", self._turn(1), self._strip.next, lit=lambda: not attempt.task)
        previous = Button("◀", self._turn(-1), self._strip.previous, enabled=place.number > 0)
        self._page_buttons: list[Widget] = [self._next, previous]
        self.transport += self._page_buttons
        # The tab that a task sent the user to hides the curves, so it shuts when the run begins.
        self._awaits_progress = False
        self.open_page(self.home_page)

    def shortcuts(self) -> list[Shortcut]:
        keys = [
            Shortcut(Command.RETRY, "Redo", self._turn(0), help="Start this page again"),
            Shortcut("k", "Words", lambda: Push(Words(self.context)), help="What the words mean"),
            Shortcut("ctrl+right", "Skip this page", self._turn(1), bar=False),
            Shortcut("ctrl+left", "Previous page", self._turn(-1), bar=False),
        ]
        if not (self.attempt.task or self.side.menu or self.builder):
            keys.insert(0, Shortcut(Command.CONFIRM, "Next", self._turn(1), help="The next page"))
        return keys + [key for key in super().shortcuts() if key.key is not Command.RETRY]

    def more_keys(self) -> list[Shortcut]:
        return [
            Shortcut(key.key, key.label, self._turn(0)) if key.key is Command.RETRY else key
            for key in super().more_keys()
        ]

    def pages(self) -> dict[str, Page]:
        """A task that changes rewards gets their dials, which the screen otherwise lacks."""
        pages, change = super().pages(), self.attempt.page.change
        paid = (change.pay if change else None) or {}
        agent_rows = pages["Agent"]
        return pages | {"Agent": lambda: [*map(self._reward_row, paid.items()), *agent_rows()]}

    def back(self) -> Transition:
        return Pop() if self._must_steer and not self.side.menu else super().back()

    def update(self, dt: float) -> Transition:
        transition = super().update(dt)
        attempt, viewpoint, finished = self.attempt, self.viewpoint, self.attempt.finished
        if self.session.past is None:
            tick = viewpoint.pinned.tick if viewpoint.pinned else None
            attempt.update(Sight(viewpoint.layers, viewpoint.cursor, tick), dt)
        if attempt.finished > finished:
            self._cheer()
        if self._awaits_progress and self.side.menu and self.session.is_running:
            self._awaits_progress = False
            self.controls.focus(None)
            self.open_page(self.home_page)
        return transition

    @property
    def note(self) -> str:
        steering = "You have the controls, and the agent sees every move that you make."
        return steering if self._must_steer and self.session.driving else super().note

    def draw_spare_detail(self, canvas: Surface, rect: Rect) -> None:
        if self._must_steer:
            draw_paragraph(canvas, "You choose the moves. Each will be explained here.", rect)
        else:
            super().draw_spare_detail(canvas, rect)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        self._strip.draw(canvas)
        for button in self._page_buttons:
            button.draw(canvas, button is self.controls.focused)

    @property
    def _must_steer(self) -> bool:
        attempt = self.attempt
        return bool(attempt.task and attempt.task.steer and not attempt.strayed)

    def _cheer(self) -> None:
        self.context.sound.play("key" if self.attempt.task else "medal")
        self._awaits_progress = self.side.menu is not None
        if self.attempt.task is None:
            self._next.label = "Next ▶"
            self.place.mark_done()

    def _turn(self, pages: int) -> Callable[[], Transition]:
        return partial(self.place.turn_to, max(0, self.place.number + pages))

    def _reward_row(self, asked: tuple[str, float]) -> Widget:
        session, (name, wanted) = self.session, asked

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
