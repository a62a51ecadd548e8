"""The latest moves, as features, to learn from again in random batches."""

import numpy as np

from game.learn.agents.task import Task
from game.world.table import Floats

CAPACITY = 2_000


class Replay:
    def __init__(self, task: Task) -> None:
        self.rng, self.added = task.rng, 0
        self.x = np.zeros((CAPACITY, len(task.feature_names)))
        self.rewards = np.zeros(CAPACITY)
        self.next_x = np.zeros((CAPACITY, task.n_actions, len(task.feature_names)))

    def add(self, x: Floats, reward: float, next_x: Floats | None) -> None:
        place = self.added % CAPACITY
        self.x[place], self.rewards[place] = x, reward
        self.next_x[place] = 0 if next_x is None else next_x
        self.added += 1

    def sample(self, size: int) -> tuple[Floats, Floats, Floats]:
        places = self.rng.integers(min(self.added, CAPACITY), size=size)
        return self.x[places], self.rewards[places], self.next_x[places]
