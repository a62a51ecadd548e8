"""Unattended training: one run to its end, and many runs measured along the way."""

import math
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.learn.engines import turbo
from game.learn.exact.evaluation import Outcome
from game.learn.settings import Settings
from game.learn.solver import solve_if_possible
from game.learn.trainer import Trainer
from game.learn.training.feature_brain import FeatureBrain
from game.learn.training.sampling import SampledVerdict, judge
from game.world.world import World

CHECKPOINTS = 40
_FEATURE_CHECKPOINTS = 10  # Judging weights costs far more than judging a table.

_FIRST_SLICE, _SLICE = 0.01, 0.05
# A worker's trials share one world.
_solved = lru_cache(maxsize=1)(solve_if_possible)


class Length(NamedTuple):
    """How long to train. With neither, the agent's default, or until a planner has settled."""

    steps: int | None = None
    episodes: int | None = None


class Training:
    """Trains for a set length, and loads numba if that will pay for itself."""

    def __init__(self, trainer: Trainer, length: Length, runs_to_come: int = 1) -> None:
        self.trainer = trainer
        self.seconds = 0.0  # Of learning alone.
        self.unit = "steps" if length.episodes is None else "episodes"
        self.total = next((n for n in length if n is not None), trainer.default_steps)
        self._stops_when_settled = length == Length() and trainer.agent.sweeps
        self._runs_to_come = runs_to_come
        self._start = getattr(trainer, self.unit)
        trainer.advance(0)  # Starting a user's agent is not learning.

    @property
    def done(self) -> int:
        return int(getattr(self.trainer, self.unit) - self._start)

    @property
    def settled(self) -> bool:
        return self._stops_when_settled and self.trainer.settled

    def slices(self, until: int) -> Iterator[int]:
        """Gives the amount done in each moment of training, so that the caller can stop."""
        arrived = False
        while not (arrived or self.settled):
            work_left = self.total * self._runs_to_come / max(self.done, 1) - 1
            turbo.load_if_worthwhile(self.trainer.agent, self.seconds * work_left)
            before, began = self.done, time.perf_counter()
            limits = {self.unit: until - before}
            if self._stops_when_settled:
                limits["episodes"] = 1
            arrived = self.trainer.spend(_SLICE if self.seconds else _FIRST_SLICE, **limits)
            arrived &= self.done >= until
            self.seconds += time.perf_counter() - began
            yield self.done - before


class Point(NamedTuple):
    steps: int
    episodes: int
    score: float  # The mean since the last point; NaN if no episode has ended since.
    greedy_value: float  # NaN where it is not finite.
    learned: int | None  # 1 or 0, if the figures are exact.
    sampled_runs: int | None = None  # If they are not.


class Trial(NamedTuple):
    agent: str
    seed: int
    points: list[Point]
    seconds: float
    outcome: Outcome  # Of the greedy policy at the last point.


def run_trial(
    world: World,
    settings: Settings,
    seed: int,
    length: Length,
    runs_to_come: int,
    should_stop: Callable[[], bool],
) -> Trial:
    """Every seed of an agent is measured at the same points, which are closer early on."""
    trainer = Trainer(world, settings, seed)
    training = Training(trainer, length, runs_to_come)
    count = _FEATURE_CHECKPOINTS if isinstance(trainer.brain, FeatureBrain) else CHECKPOINTS
    shares = np.linspace(0, 1, count + 1)[1:] ** (4 if trainer.agent.sweeps else 2)
    points: list[Point] = []
    scored, played = 0.0, 0
    verdict = None
    for until in sorted({math.ceil(training.total * share) for share in shares}):
        if any(should_stop() for _ in training.slices(until)):
            break
        curve = trainer.curve()
        total = float(curve.scores @ np.diff(curve.episodes, prepend=0))
        new_episodes = 0 if trainer.agent.planner else trainer.episodes - played
        score = (total - scored) / new_episodes if new_episodes else math.nan
        scored, played = total, trainer.episodes
        verdict = judge(trainer.brain, _solved(world))
        value = math.nan if verdict.value is None else verdict.value
        runs = verdict.runs if isinstance(verdict, SampledVerdict) else None
        learned = None if runs else int(verdict.learned)
        points.append(Point(trainer.steps, played, score, value, learned, runs))
        if training.settled:
            break
    outcome = verdict.outcome if verdict else Outcome(math.nan, math.nan, math.nan)
    return Trial(settings.agent, seed, points, training.seconds, outcome)
