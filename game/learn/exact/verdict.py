"""The one definition of "learned", for the screens, the lessons and the command line.

A policy has learned a level if it passes three tests:

1. Its exact value is within 2% of the optimum.
2. Within the step limit, it finishes at least 95% as often as the best play.
3. It is nearer to the best play than to random moves, wherever those two differ.

The first is not enough alone: on a long route, the discount leaves the exit worth under 2%.
"""

import math
from collections.abc import Callable
from functools import cached_property, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from game.learn.exact.evaluation import Outcome, policy_outcome, policy_value
from game.learn.exact.mdp import Mdp
from game.learn.solver import Solution
from game.world.table import Bools, Floats, Table

T = TypeVar("T")

VALUE_WITHIN, FINISHES_AS_OFTEN = 0.02, 0.95
# Best play that farms or drowns still finishes now and then, by a slip.
_BY_ACCIDENT = 0.01
# The solver's values are good to 1e-8.
_NOISE = 1e-7
_BACKUPS_TRIED = 64


class Verdict:
    """Of a policy, as weights by (state, action). A figure is worked out when first asked for."""

    exact = True

    def __init__(self, solution: Solution, policy: Bools | Floats) -> None:
        self._solution, self._policy = solution, policy

    @cached_property
    def value(self) -> float | None:
        """At the level's discount. None if that is 1, and the policy may never finish."""
        return policy_value(self._solution.table, self._policy)

    @cached_property
    def outcome(self) -> Outcome:
        return policy_outcome(self._solution.table, self._policy)

    @property
    def learned(self) -> bool:
        return not self.why_not

    @cached_property
    def why_not(self) -> str:
        """The first test that it fails, in a few words. Empty if it has learned."""
        table, optimum = self._solution.table, self._solution.start_value
        if self.value is None:
            return "it may never finish"
        if self.value < optimum - VALUE_WITHIN * abs(optimum) - _NOISE:
            return f"over {VALUE_WITHIN:.0%} short of the best"
        rate = _finish_rate(table, self.outcome)
        if rate < FINISHES_AS_OFTEN:
            best = _finish_rate(table, best_outcome(self._solution))
            if rate < min(FINISHES_AS_OFTEN * best, best - _BY_ACCIDENT):
                verb = "lasts" if table.level.is_shift else "exits"
                return f"{verb} {percent(rate)} of runs, not {percent(best)}"
        return "" if self._beats_random(self.value) else "little better than random"

    def _beats_random(self, value: float) -> bool:
        """By the first of value, finishing and score in which the best play itself does."""
        solution, table = self._solution, self._solution.table
        if _is_above(solution.start_value, _random_value(solution)):
            return 2 * value > solution.start_value + _random_value(solution)
        outcomes = self.outcome, best_outcome(solution), _random_outcome(solution)
        rates = [_finish_rate(table, outcome) for outcome in outcomes]
        for own, best, random in (rates, [outcome.mean_score for outcome in outcomes]):
            if _is_above(best, random):
                return 2 * own > best + random
        return True


def percent(rate: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    return "<1%" if 0 < rate < 0.01 else f"{min(rate, 0.99) if rate < 1 else 1:.0%}"


def remembered(find: Callable[..., T]) -> Callable[..., T]:
    """For as long as the solution lives. `functools.cache` would keep it alive."""
    answers: WeakKeyDictionary[Solution, dict[tuple[float, ...], T]] = WeakKeyDictionary()

    @wraps(find)
    def recall(solution: Solution, *numbers: float) -> T:
        known = answers.setdefault(solution, {})
        if numbers not in known:
            known[numbers] = find(solution, *numbers)
        return known[numbers]

    return recall


@remembered
def best_outcome(solution: Solution) -> Outcome:
    return policy_outcome(solution.table, solution.policy)


@remembered
def _random_outcome(solution: Solution) -> Outcome:
    return policy_outcome(solution.table, np.ones_like(solution.optimal))


@remembered
def _random_value(solution: Solution) -> float:
    """Of random moves, or an upper bound on it so low that the first test is the stricter."""
    table, optimum = solution.table, solution.start_value
    mdp, values = Mdp.of(table), solution.values.copy()
    # A few random moves and then the best play: far cheaper than random moves to the end.
    for _ in range(_BACKUPS_TRIED):
        values[:-1] = mdp.backup(values).mean(axis=0)
        bound = float(values[table.starts].mean())
        if _is_above(optimum - 2 * VALUE_WITHIN * abs(optimum) - 2 * _NOISE, bound):
            return bound
    value = policy_value(table, np.ones_like(solution.optimal))
    return -math.inf if value is None else value


def _finish_rate(table: Table, outcome: Outcome) -> float:
    """A shift has no exit: it is finished by lasting to its end."""
    return 1 - outcome.fall_rate if table.level.is_shift else outcome.exit_rate


def _is_above(high: float, low: float) -> bool:
    return high - low > _NOISE * max(1, abs(high))
