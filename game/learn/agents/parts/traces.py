"""Replacing eligibility traces, as a short list of the moves that still hold one."""

import numpy as np

_FAINTEST, _MOST = 0.01, 1_000


class Traces:
    def __init__(self) -> None:
        self.length = 0
        self.states = np.zeros(_MOST, np.int32)
        self.actions = np.zeros(_MOST, np.int32)
        self.sizes = np.zeros(_MOST)

    def fade(self, factor: float, state: int) -> None:
        """Drops those of this state too, for every action, as its new trace replaces them."""
        kept = 0
        for i in range(1 if self.length == _MOST else 0, self.length):
            size = self.sizes[i] * factor
            if size >= _FAINTEST and self.states[i] != state:
                self.states[kept], self.actions[kept] = self.states[i], self.actions[i]
                self.sizes[kept] = size
                kept += 1
        self.length = kept

    def add(self, state: int, action: int) -> None:
        self.states[self.length], self.actions[self.length] = state, action
        self.sizes[self.length] = 1.0
        self.length += 1

    def clear(self) -> None:
        self.length = 0
