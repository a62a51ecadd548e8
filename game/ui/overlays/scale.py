"""The blue-to-orange scale. It also brightens all the way, so it reads without colour vision."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.ui import palette
from game.world.table import Floats

_STOPS = (palette.NAVY, palette.BLUE, palette.mix(palette.STEEL, palette.TAN, 0.35), palette.ORANGE)
_STOP_SHARES = (0, 0.3, 0.6, 1)
SHADES = 64


class Scale(NamedTuple):
    low: float
    high: float

    def share(self, values: Floats) -> Floats:
        """From 0 at or below `low` to 1 at or above `high`. NaN stays NaN."""
        return np.asarray(((values - self.low) / (self.high - self.low or 1)).clip(0, 1))


def round_away(value: float) -> float:
    """The next of 1, 2, 5, 10, 20 and so on, away from 0, so that a scale seldom has to move."""
    power = 10.0 ** math.floor(math.log10(abs(value)))
    return math.copysign(
        next(n * power for n in (1, 2, 5, 10, 20) if n * power >= abs(value)), value
    )


@cache
def ramp() -> NDArray[np.uint8]:
    """Red, green and blue for each of the `SHADES`, lowest first."""
    shares = np.linspace(0, 1, SHADES)
    channels = [np.interp(shares, _STOP_SHARES, channel) for channel in zip(*_STOPS, strict=True)]
    return np.column_stack(channels).round().astype(np.uint8)


def draw_ramp(canvas: Surface, rect: Rect) -> None:
    strip = pygame.surfarray.make_surface(ramp()[:, None])
    canvas.blit(pygame.transform.scale(strip, rect.size), rect)
