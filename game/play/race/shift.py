"""Exact values on a shift, where a state's worth depends on the beats that are left."""

import math
from collections.abc import Callable

import numpy as np

from game.learn.exact.mdp import Mdp
from game.world.jobs import stop_if_cancelled
from game.world.table import HEADINGS, Floats, Table, outcome_chances

_VALUES_KEPT = 4_000_000


class ShiftValues:
    """Backward induction. A large table keeps every few beats, and works out the rest again."""

    def __init__(
        self,
        table: Table,
        length: int,
        idle_cost: float,
        arrival: Callable[[int], Floats] | None = None,
        *,
        keep_all: bool = False,
    ) -> None:
        """`arrival` gives, by state, further points for moving there with so many beats left."""
        self._arrival = arrival
        self._mdp = Mdp.of(table)
        self._idle_cost = idle_cost
        fits = length * table.n_states <= _VALUES_KEPT
        self._stride = 1 if fits or keep_all else math.isqrt(length)
        values = np.zeros(table.n_states + 1)
        self._kept = [values]
        for left in range(1, length + 1):
            values = self._one_beat_earlier(values, left)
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
            for left in range(first + 1, first + self._stride):
                stretch.append(self._one_beat_earlier(stretch[-1], left))
            self._stretch = (first, stretch)
        return stretch[beats - first]

    def _one_beat_earlier(self, values: Floats, left: int) -> Floats:
        stop_if_cancelled()
        earlier = values.copy()
        moving = self._mdp.backup(values + self._arrival(left) if self._arrival else values)
        np.maximum(moving.max(0), values[:-1] - self._idle_cost, out=earlier[:-1])
        return earlier


def one_move_ahead(table: Table, state: int, values: Floats) -> Floats:
    """By action, the mean of its reward and the value of where it leads."""
    ahead = table.reward[state] + values[table.successor[state]]
    by_outcome = ahead[np.array(HEADINGS[: table.n_actions])]
    return np.asarray(by_outcome @ outcome_chances(table.slip[state]))
