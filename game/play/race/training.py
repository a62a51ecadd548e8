"""Trains the four rivals, a slice of a frame at a time."""

import math
import time

from game.play.race.course import Course
from game.play.race.feature_practice import FeaturePractice
from game.play.race.rivals import Rival
from game.play.race.table_practice import TablePractice

_USUAL_SHARE_OF_BUDGET = 0.1


class RivalTraining:
    """Make it on a job, as that may solve the level. Then `spend` time on it each frame."""

    def __init__(self, course: Course) -> None:
        self.course = course
        found = course.found
        self.practice = practice = (
            FeaturePractice(course, found) if found else TablePractice(course)
        )
        self.rivals = practice.rivals
        """The clumsiest first, each added as it qualifies."""
        self.trainer = practice.trainer
        """None on a level too large to learn in time."""
        # Kept here and not by the practice, which it refers to: a cycle would hold on to tables.
        self._work = practice.run()

    @property
    def done(self) -> bool:
        return self.practice.done

    @property
    def progress(self) -> float:
        """A guess from 0 to 1, since nobody knows when a learner will have learned."""
        spent = self.trainer.steps / self.practice.budget if self.trainer else 0.0
        return spent / (spent + _USUAL_SHARE_OF_BUDGET)

    def spend(self, seconds: float) -> None:
        self.practice.deadline = deadline = (
            time.perf_counter() + seconds - self.practice.longest_step
        )
        for _ in self._work:
            if time.perf_counter() >= deadline:
                return

    def finish(self) -> list[Rival]:
        self.spend(math.inf)
        return self.rivals
