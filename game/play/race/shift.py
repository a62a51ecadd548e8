"""Exact values on a shift, where a state's worth depends on the beats that are left."""

import math

import numpy as np

from game.learn.exact.mdp import Mdp
from game.world.jobs import stop_if_cancelled
from game.world.table import Floats, Table

_VALUES_KEPT = 4_000_000


class ShiftValues:
    """Backward induction. A large table keeps every few beats, and works out the rest again."""

    def __init__(self, table: Table, length: int, idle_cost: float) -> None:
        self._mdp = Mdp.of(table)
        self._idle_cost = idle_cost
        self._stride = 1 if length * table.n_states <= _VALUES_KEPT else math.isqrt(length)
        values = np.zeros(table.n_states + 1)
        self._kept = [values]
        for left in range(1, length + 1):
            values = self._one_beat_earlier(values)
            if left % self._stride == 0:
                self._kept.append(values)
        self._stretch = (length, [values])

    def with_left(self, beats: int) -> Floats:
        """By state, the best expected points from this many more beats."""
        if beats % self._stride == 0:
            return self._kept[beats // self._stride]
        first, stretch = self._stretch
        if not first <= beats < first + len(stretch):
            first, stretch = beats - beats % self._stride, [self._kept[beats // self._stride]]
            for _ in range(self._stride - 1):
                stretch.append(self._one_beat_earlier(stretch[-1]))
            self._stretch = (first, stretch)
        return stretch[beats - first]

    def _one_beat_earlier(self, values: Floats) -> Floats:
        stop_if_cancelled()
        earlier = values.copy()
        np.maximum(self._mdp.backup(values).max(0), values[:-1] - self._idle_cost, out=earlier[:-1])
        return earlier
