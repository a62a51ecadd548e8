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
TAIL_SHARE = 0.45


class Scale(NamedTuple):
    low: float
    high: float
    least: float = math.inf
    """A value far below `low`. The first colours are then spread between the two."""

    @property
    def has_tail(self) -> bool:
        return self.least < self.low - (self.high - self.low) / 10

    def share(self, values: Floats) -> Floats:
        """From 0 at the bottom of the scale to 1 at or above `high`. NaN stays NaN."""
        shares = ((values - self.low) / (self.high - self.low or 1)).clip(0, 1)
        if self.has_tail:
            below = ((values - self.least) / (self.low - self.least)).clip(0, 1)
            shares = TAIL_SHARE * below + (1 - TAIL_SHARE) * shares
        return np.asarray(shares)

    def down_to(self, least: float) -> "Scale":
        """Rounded to two figures, so that it seldom has to move."""
        scale = self._replace(least=float(f"{least:.2g}"))
        return scale if self._replace(least=least).has_tail else self

    def widened(self, least: float, most: float) -> "Scale":
        """To round numbers, so that it seldom has to move, and only if these are well outside."""
        slack = (self.high - self.low) / 10
        low = self.low if least >= self.low - slack else -round_up(-least)
        high = self.high if most <= self.high + slack else round_up(most)
        if math.isclose(low, high, rel_tol=1e-6):
            return Scale(min(low, 0), max(high, 0)) if high else Scale(-1, 1)
        return Scale(low, high)


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten, of either sign."""
    if abs(value) < 1e-9:
        return 0.0
    power = 10.0 ** math.floor(math.log10(abs(value)))
    return min(n * power for n in (-10, -5, -2, -1, 1, 2, 5, 10, 20) if n * power >= value)


@cache
def ramp() -> NDArray[np.uint8]:
    """Red, green and blue for each of the `SHADES`, lowest first."""
    shares = np.linspace(0, 1, SHADES)
    channels = [np.interp(shares, _STOP_SHARES, channel) for channel in zip(*_STOPS, strict=True)]
    return np.column_stack(channels).round().astype(np.uint8)


def draw_ramp(canvas: Surface, rect: Rect, first: float = 0, last: float = 1) -> None:
    """The colours between these two shares."""
    colours = ramp()[round(first * SHADES) : round(last * SHADES)]
    strip = pygame.surfarray.make_surface(colours[:, None])
    canvas.blit(pygame.transform.scale(strip, rect.size), rect)
