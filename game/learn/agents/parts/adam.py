"""Adam (Kingma and Ba, 2015): gradient descent with a step size for each weight."""

import numpy as np

from game.world.table import Floats

_MEAN_DECAY, _SQUARE_DECAY, _TINY = 0.9, 0.999, 1e-8


class Adam:
    def __init__(self, *weights: Floats) -> None:
        self.steps = 0
        self.arrays = [(each, np.zeros_like(each), np.zeros_like(each)) for each in weights]

    def step(self, alpha: float, *gradients: Floats) -> None:
        self.steps += 1
        # The running means start at 0, and so are too small at first.
        alpha *= (1 - _SQUARE_DECAY**self.steps) ** 0.5 / (1 - _MEAN_DECAY**self.steps)
        for (weights, mean, square), gradient in zip(self.arrays, gradients, strict=True):
            mean += (1 - _MEAN_DECAY) * (gradient - mean)
            square += (1 - _SQUARE_DECAY) * (gradient**2 - square)
            weights -= alpha * mean / (np.sqrt(square) + _TINY)
