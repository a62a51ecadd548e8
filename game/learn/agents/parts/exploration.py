"""Choosing an action from its values: epsilon-greedy (greedy is epsilon 0) or softmax."""

import math

from numpy.random import Generator

from game.learn.agents.traits import Numbers, Traits
from game.learn.settings import Settings

TEMPERATURE = 1.0
COLDEST = 1e-200  # A decaying temperature reaches 0 in the end.
_LOWEST = -math.inf


def best_action(values: Numbers, rng: Generator) -> int:
    """Ties are taken at random: always taking the first would walk into a wall for ever."""
    best, choice, ties = _LOWEST, 0, 0
    for action, value in enumerate(values):
        if value > best:
            best, choice, ties = value, action, 1
        elif value == best:
            ties += 1
            if rng.random() * ties < 1.0:
                choice = action
    return choice


class Exploration:
    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.softmax = False
        self.amount = 0.0  # Epsilon, or the temperature.
        self.least = 0.0
        self.decay = 1.0
        self.cooling = 0.0  # What each step adds to 1 / amount.
        self.explored = False  # Whether the latest choice was left to chance.

    def configure(self, settings: Settings, traits: Traits, pairs: int) -> None:
        self.softmax = settings.selection == "softmax"
        given = settings.temperature if self.softmax else settings.epsilon
        usual = TEMPERATURE if self.softmax else traits.first_epsilon
        self.amount = float(usual if given is None else given)
        if settings.selection == "greedy" or traits.planner:
            self.amount = 0.0
        self.decay = 1.0 if settings.decay is None else float(settings.decay)
        self.cooling = self.least = 0.0
        if given is None and settings.decay is None and self.amount and "decay" in traits.options:
            self.cooling = 1 / (self.amount * traits.epsilon_half_life * pairs)
            self.least = self.amount * traits.last_epsilon / traits.first_epsilon

    def choose(self, values: Numbers) -> int:
        if self.softmax:
            return self._choose_by_weight(values)
        self.explored = self.rng.random() < self.amount
        if self.explored:
            return int(self.rng.random() * len(values))
        return best_action(values, self.rng)

    def mean(self, values: Numbers) -> float:
        """Of the values, each weighted by the chance that `choose` gives its action."""
        best: float = max(values)
        shortfall = weights = 0.0
        for value in values:
            weight = self._weight(value - best) if self.softmax else 1.0
            shortfall += weight * (best - value)
            weights += weight
        return best - shortfall / weights * (1.0 if self.softmax else self.amount)

    def end_episode(self, moves: int) -> None:
        self.amount *= self.decay / (1 + self.cooling * moves * self.amount)
        self.amount = max(self.amount, self.least)

    def _choose_by_weight(self, values: Numbers) -> int:
        best, weights, choice = max(values), 0.0, 0
        for action, value in enumerate(values):
            weight = self._weight(value - best)
            weights += weight
            if self.rng.random() * weights < weight:
                choice = action
        self.explored = values[choice] < best
        return choice

    def _weight(self, gap: float) -> float:
        return math.exp(gap / max(self.amount, COLDEST))
