"""The scores of a run's episodes, in a fixed amount of memory."""

from typing import NamedTuple

import numpy as np

from game.world.table import Floats

CURVE_POINTS = 512


class Curve(NamedTuple):
    """Each point is the mean score of the episodes since the point before."""

    episodes: Floats
    steps: Floats
    scores: Floats


class ScoreCurve:
    def __init__(self) -> None:
        self.totals, self.steps = np.zeros(CURVE_POINTS), np.zeros(CURVE_POINTS)
        self.episodes, self.episodes_a_point = 0, 1

    def add(self, score: float, steps: int) -> None:
        if self.episodes == CURVE_POINTS * self.episodes_a_point:
            self._halve()
        point = self.episodes // self.episodes_a_point
        self.totals[point] += score
        self.steps[point] = steps
        self.episodes += 1

    def points(self, last_episode: int) -> Curve:
        width = self.episodes_a_point
        ends = np.arange(width, self.episodes + width, width).clip(max=self.episodes)
        scores = self.totals[: len(ends)] / np.diff(ends, prepend=0)
        return Curve(
            ends + float(last_episode - self.episodes), self.steps[: len(ends)].copy(), scores
        )

    def _halve(self) -> None:
        for point in range(CURVE_POINTS // 2):
            self.totals[point] = self.totals[2 * point] + self.totals[2 * point + 1]
            self.steps[point] = self.steps[2 * point + 1]
        for point in range(CURVE_POINTS // 2, CURVE_POINTS):
            self.totals[point] = 0.0
        self.episodes_a_point *= 2
