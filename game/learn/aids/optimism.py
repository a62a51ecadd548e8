"""What an untried action is taken to be worth. The optimism aid raises it as rewards are met."""

from collections.abc import Iterator

import numpy as np

from game.world.table import Floats, Ints

_STATES_AT_A_TIME = 16_384


class FirstGuess:
    def __init__(self, value: float) -> None:
        self.value = self.given = float(value)
        self.optimism = 0.0  # In best rewards met so far.
        self.tables: list[Floats] = []

    def wanted(self, best_reward: float) -> float:
        return max(self.given, self.optimism * best_reward) if self.optimism else self.given

    def new_table(self, shape: tuple[int, ...]) -> Floats:
        """The terminal state, which is the last, is worth 0."""
        self.tables.append(table := np.zeros(shape))
        if self.value:
            table[:-1] = self.value
        return table

    def change(self, value: float, tries: Ints) -> Iterator[None]:
        """Rewrites the untried entries a piece at a time, so as never to hold up a frame."""
        for start in range(0, len(tries) - 1, _STATES_AT_A_TIME):
            piece = slice(start, min(start + _STATES_AT_A_TIME, len(tries) - 1))
            for table in self.tables:
                untried = tries[piece] == 0 if table.ndim == 2 else ~tries[piece].any(axis=1)
                table[piece][untried & (table[piece] == self.value)] = value
            yield
        self.value = float(value)
