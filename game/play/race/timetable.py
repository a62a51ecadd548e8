"""Where to be, and when, for the beds and the messes of a level that has no table."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from game.play.race.scoring import Scoring, place_in
from game.play.race.shift import ShiftValues, one_move_ahead
from game.world.level import Level
from game.world.table import Floats, Table
from game.world.tiles import MoveEvent, TileKind

_FURTHEST_MESS = 300  # In moves.
_MOST_VALUES = 12_000_000  # Many runs read them all, so working them out again would be slow.


class Timetable:
    """Solves the level's outline backwards in time, so it knows of everything but the treats.

    It looks to the end of a shift or, on the way to an exit, to the next mess and nothing else.
    """

    def __init__(self, scoring: Scoring, outline: Table, shift_length: int = 0) -> None:
        """`outline` is scored as the race is."""
        self._layout, level = scoring.world.layout, scoring.world.level
        self._is_shift = bool(shift_length)
        self._end = shift_length or level.mess_every
        self._horizon = shift_length or min(level.mess_every, _FURTHEST_MESS)
        if not shift_length:
            falls = outline.has_event(MoveEvent.PIT | MoveEvent.CLIFF)
            outline = replace(outline, reward=np.where(falls, -abs(level.rewards.mess_bad), 0.0))
        self._outline = outline
        messes = np.full(level.width * level.height, float(level.rewards.mess_bad))
        messes[[y * level.width + x for x, y in level.find(TileKind.MESS)]] = level.rewards.mess_ok
        self._arrival = partial(_arrival, level, outline, messes, self._end)
        keep_all = self._horizon * outline.n_states <= _MOST_VALUES
        self._values = ShiftValues(
            outline, self._horizon, math.inf, self._arrival, keep_all=keep_all
        )

    def losses(self, state: int, moves_made: int) -> Floats:
        """By action, how much worse it is than the best."""
        outline, (_, tick, _, _) = self._outline, self._layout.unpack(state)
        left = self._end - (moves_made if self._is_shift else tick) % self._end
        place = place_in(outline, self._layout, state)
        if left > self._horizon or place is None:
            return np.zeros(outline.n_actions)
        ahead = self._values.with_left(left - 1) + self._arrival(left)
        values = one_move_ahead(outline, place, ahead)
        return np.asarray(values.max() - values)


def _arrival(level: Level, outline: Table, messes: Floats, end: int, left: int) -> Floats:
    """By the outline's state, what the timer and the patrols add to a move that ends there."""
    move = end - left + 1
    is_due = level.mess_every and move % level.mess_every == 0
    by_cell = messes.copy() if is_due else np.zeros_like(messes)
    for x, y in set(level.patrols_at(move)) if level.is_shift else ():
        by_cell[y * level.width + x] += level.rewards.ghost
    return np.append(by_cell[outline.cells], 0.0)
