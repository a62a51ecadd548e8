"""One axis of a chart: its range, its round ticks, and where a value falls on it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.world.numerals import short

Floats = NDArray[np.float64]

# Room to subtract any two values without overflow.
_LARGEST = 1e300


def extent(arrays: Iterable[ArrayLike]) -> tuple[float, float]:
    """The least and greatest finite values, or 0 and 1 if there are none."""
    ends = []
    for array in arrays:
        values = np.asarray(array, float)
        if (finite := values[np.isfinite(values)]).size:
            ends += [float(finite.min()), float(finite.max())]
    return (min(ends), max(ends)) if ends else (0, 1)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    pixels: int

    @classmethod
    def spanning(cls, low: float, high: float, pixels: int, margin: float = 0) -> "Axis":
        """`margin` is the share of the range to leave spare at each end."""
        low, high = (min(max(end, -_LARGEST), _LARGEST) for end in (low, high))
        spare = (high - low) * margin
        if high - low <= max(abs(low) * 1e-6, 1e-12):
            spare = abs(low) / 2 if abs(low) > 1e-9 else 1
            # With no margin, a lone point starts the axis: there are no episodes before the first.
            return cls(low - spare if margin else low, high + spare, pixels)
        return cls(low - spare, high + spare, pixels)

    def pixel(self, values: ArrayLike) -> Floats:
        """Counted from the low end. What is not finite becomes NaN."""
        array = np.asarray(values, float)
        span = self.high - self.low
        near = array.clip(self.low - 10 * span, self.high + 10 * span)
        return np.where(np.isfinite(array), (near - self.low) / span * (self.pixels - 1), np.nan)

    def value(self, pixel: float) -> float:
        share = min(max(pixel / max(1, self.pixels - 1), 0), 1)
        return self.low + share * (self.high - self.low)

    def ticks(self, gap: int, least_step: float = 0) -> list[tuple[int, str]]:
        """Pixels and labels of multiples of 1, 2 or 5, about `gap` pixels apart or more."""
        rough = max((self.high - self.low) / max(3, self.pixels / gap), least_step)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        multiples = range(
            math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1
        )
        values = [multiple * step for multiple in multiples]
        # Enough figures to tell 1000.1 from 1000.2.
        largest = max(abs(self.low), abs(self.high), step)
        digits = max(3, math.floor(math.log10(largest)) - math.floor(math.log10(step)) + 1)
        if step < 1:
            digits = max(digits, min(4, -math.floor(math.log10(step))))
        pixels = self.pixel(values).round().astype(int).tolist()
        return [(pixel, short(value, digits)) for pixel, value in zip(pixels, values, strict=True)]
