"""The Markov chain that a fixed policy makes of a table, and its values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.learn.exact.linear import TooSlowToEndError, solve_checked
from game.world.graph import moves_to
from game.world.jobs import stop_if_cancelled
from game.world.table import Bools, Floats, Ints

_DENSE_STATES = 250
_SWEEPS_BETWEEN_CHECKS = 25
_MOST_SWEEPS = 3_000
_DOUBLINGS = 64
_ROUNDING = 1e-14


@dataclass(frozen=True)
class Chain:
    """values = reward + weight * values[successor]. Values end with the terminal state's 0."""

    successor: Ints  # By (outcome, state).
    weight: Floats  # Chance times discount, by (outcome, state).
    reward: Floats  # Expected, by state.

    def may_reach(self, targets: Ints) -> Bools:
        return moves_to(targets, self.successor.T, self.weight.T > 0) >= 0

    def may_end(self) -> Bools:
        return self.may_reach(np.array([len(self.reward)]))[:-1]

    def sweep(self, values: Floats, times: int) -> None:
        stop_if_cancelled()
        ahead, live = np.empty_like(self.weight), values[:-1]
        weigh: Callable[..., object] = partial(np.einsum, "os,os->s", self.weight)
        if (self.weight == self.weight[:, :1]).all():  # The same slip everywhere: twice as quick.
            weigh = partial(np.dot, self.weight[:, 0].copy())
        for _ in range(times):
            values.take(self.successor, out=ahead, mode="clip")
            weigh(ahead, out=live)
            live += self.reward

    @property
    def solves_at_once(self) -> bool:
        """Whether exact values cost little more than a round of sweeps."""
        return len(self.successor) == 1 or len(self.reward) <= _DENSE_STATES

    def values(self, guess: Floats | None = None) -> Floats:
        """Exact to rounding. With discount 1, the chain must be sure to end."""
        size = len(self.reward)
        if len(self.successor) == 1:
            return self._values_by_doubling()
        if size <= _DENSE_STATES:
            matrix = np.eye(size, size + 1)
            np.subtract.at(matrix, (np.arange(size), self.successor), self.weight)
            solve = partial(np.linalg.solve, matrix[:, :size])
            return np.append(solve_checked(solve, self.reward), 0.0)
        values = np.zeros(size + 1) if guess is None else guess.copy()
        if self.settle(values, _MOST_SWEEPS):
            return values
        # Only a chain that takes very long to end needs SciPy, which is slow to import.
        from game.learn.exact.sparse import solve_by_components

        return solve_by_components(self.successor, self.weight, self.reward, values)

    def _values_by_doubling(self) -> Floats:
        """With no chance involved, each pass sums twice as many moves as the one before."""
        size = len(self.reward)
        ahead, weight = np.append(self.successor, size), np.append(self.weight, 0.0)
        values = np.append(self.reward, 0.0)
        for _ in range(_DOUBLINGS):
            values += weight * values[ahead]
            weight, ahead = weight * weight[ahead], ahead[ahead]
            if weight.max() < _ROUNDING**2:
                return values
        raise TooSlowToEndError

    def settle(self, values: Floats, most_sweeps: int) -> bool:
        """Sweeps until rounding is all that changes, unless that takes too many sweeps."""
        for _ in range(most_sweeps // _SWEEPS_BETWEEN_CHECKS):
            self.sweep(values, _SWEEPS_BETWEEN_CHECKS - 1)
            before = values.copy()
            self.sweep(values, 1)
            if np.abs(values - before).max() <= _ROUNDING * np.abs(values).max():
                return True
        return False
