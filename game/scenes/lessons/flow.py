"""One lesson being taken: turns its pages, and at the end offers the next lesson."""

from collections.abc import Sequence
from functools import partial

from game.learn.agents.registry import traits_of
from game.learn.solver import Solution, Unsolved, solve_if_possible, solve_level
from game.play.lab.session import prepared
from game.play.lessons.attempt import Attempt, start_session
from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.scenes.lessons.screen import LessonScreen, Place
from game.scenes.loading import Loading
from game.store.lessons import LessonEntry, Lessons
from game.ui.scene import Action, Pop, Push, Replace, Scene, Transition
from game.world.compile import open_world
from game.world.level import LevelError


class LessonFlow:
    def __init__(self, context: Context, lessons: Lessons, entries: Sequence[LessonEntry]) -> None:
        """Of the first of the `entries`. The others follow it."""
        self._context, self._lessons = context, lessons
        self._entry, *self._later = entries
        self._lesson = self._entry.lesson
        self._undone = set(range(len(self._lesson.pages)))

    def begin(self) -> Scene:
        """A level that is refused is reported now, and not half-way through."""
        pages = self._lesson.pages

        def check() -> None:
            for number in range(1, len(pages)):
                if pages[number].level is not pages[number - 1].level:
                    self._solve(number)

        return Loading(self._context, self._lesson.title, check, lambda _: self._open(0))

    def _solve(self, number: int) -> Solution | Unsolved:
        page = self._lesson.pages[number]
        try:
            if any(traits_of(agent).needs_table for agent in page.agents):
                return solve_level(page.level, page.seed)
            return solve_if_possible(open_world(page.level, page.seed))
        except LevelError as error:
            raise error.within(f"{self._entry.path}: field pages[{number}].level") from None

    def _open(self, number: int) -> Scene:
        page = self._lesson.pages[number]
        place = Place(self._lesson, number, self._turn_to, partial(self._mark_done, number))

        def prepare() -> Attempt:
            return Attempt(page, start_session(page, prepared(self._solve(number))))

        show = partial(LessonScreen, self._context, place)
        return Loading(self._context, self._lesson.title, prepare, show)

    def _turn_to(self, number: int) -> Transition:
        if number < len(self._lesson.pages):
            return Replace(self._open(number))
        return Push(self._ending())

    def _mark_done(self, number: int) -> None:
        self._undone.discard(number)
        if not self._undone:
            self._lessons.complete(self._entry)

    def _ending(self) -> Scene:
        choices: dict[str, Action | None] = {}
        title, text = "Lesson complete", f"✓ {self._lesson.title}"
        if self._undone:
            first = min(self._undone)
            title, text = "Not quite finished", f"The task on page {first + 1} is still to do."
            choices[f"Go to page {first + 1}"] = partial(self._turn_to, first)
        if self._later:
            text += f"\n\nNext: {self._later[0].lesson.title}"
            choices["Next lesson"] = self._go_on
        elif not self._undone:
            text += (
                "\n\nThat was the last one. Now build a level, and see what an agent makes of it."
            )
        return Confirm(self._context, title, text, choices | {"All lessons": Pop, "Stay": None})

    def _go_on(self) -> Transition:
        return Replace(LessonFlow(self._context, self._lessons, self._later).begin())
