"""One learner's practice on a course, of which four snapshots become the rivals."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator

from game.learn.trainer import Trainer
from game.play.race.course import Course
from game.play.race.rivals import CHARACTERS, Rival
from game.world.level import Cell


class Practice(ABC):
    def __init__(self, course: Course) -> None:
        self.course = course
        self.rivals: list[Rival] = []
        self.trainer: Trainer | None = None
        self.corner: Cell = (0, 0)
        """Where the trainer's level lies on the course."""
        self.budget = 1
        """In steps, never seconds, so that the rivals are the same on every machine."""
        self.longest_step = 0.0
        """In seconds, for which it may be unable to pause."""
        self.deadline = 0.0
        """When this frame's share of the work must stop."""

    @property
    def done(self) -> bool:
        return len(self.rivals) == len(CHARACTERS)

    @abstractmethod
    def run(self) -> Iterator[None]:
        """Fills `rivals`, and yields wherever it can be paused."""

    def _train_until(self, trainer: Trainer, steps: int) -> Iterator[None]:
        while not trainer.spend(self.deadline - time.perf_counter(), steps - trainer.steps):
            yield
