"""Alpha, and the aid that adapts it to each entry of a table."""

import numpy as np


class StepSize:
    saved = ("reversals", "last_sign")

    def __init__(self, n_states: int, n_actions: int) -> None:
        self.alpha, self.is_given = 1.0, False
        self.adapts, self.half_life = False, 1.0
        self.n_actions = n_actions
        self.reversals = np.zeros(n_states * n_actions, np.int64)
        self.last_sign = np.zeros(n_states * n_actions, np.int8)

    def of(self, state: int, action: int, error: float) -> float:
        """Alpha itself, unless the aid is on. Then it falls each time the error changes sign.

        This is Kesten's rule: errors of one sign mean that the entry is still on its way, and
        reversals mean that there is luck to average.
        """
        if not self.adapts:
            return self.alpha
        entry = state * self.n_actions + action
        if error != 0.0:
            sign = 1 if error > 0.0 else -1
            self.reversals[entry] += sign == -self.last_sign[entry]
            self.last_sign[entry] = sign
        reversals: int = self.reversals[entry]
        return self.alpha * self.half_life / (self.half_life + reversals)
