"""The solution that an agent's values are held against: the one at the discount that it uses."""

from functools import partial

import numpy as np

from game.learn.exact.evaluation import with_rules
from game.learn.solver import Solution, Unsolved, solve
from game.play.lab.timeline import INSTANT_STATES
from game.world.jobs import Job
from game.world.level import LevelError
from game.world.table import Table


def solved_at(solution: Solution, discount: float) -> Solution:
    """Its values are NaN if they are not finite, as when a loop pays and the discount is 1."""
    if discount == solution.table.level.discount:
        return solution
    table = with_rules(solution.table, discount, solution.table.reward)
    try:
        return solve(table)
    except LevelError:
        return _unknown(table)


class TrueValues:
    """Follows a discount that may change. A large table is NaN until a job has solved it."""

    def __init__(self) -> None:
        self._wanted: tuple[Solution, float] | None = None
        self._job: Job[Solution] | None = None

    @property
    def is_pending(self) -> bool:
        return self._job is not None

    def at(self, solution: Solution | Unsolved, discount: float) -> Solution | Unsolved:
        if isinstance(solution, Unsolved):
            return solution
        if self._wanted != (solution, discount):
            if self._job:
                self._job.cancel()
            self._wanted, self._job, table = (solution, discount), None, solution.table
            if discount == table.level.discount or table.n_states <= INSTANT_STATES:
                self._found = solved_at(solution, discount)
            else:
                self._found = _unknown(table)
                self._job = Job(partial(solved_at, solution, discount))
        if self._job and self._job.done:
            self._found, self._job = self._job.result(), None
        return self._found


def _unknown(table: Table) -> Solution:
    values = np.broadcast_to(np.nan, table.n_states + 1)
    return Solution(table, values, np.broadcast_to(np.nan, table.reward.shape))
