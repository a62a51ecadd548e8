"""How many steps fall due in a frame."""

import math
from bisect import bisect_left, bisect_right

from game.world.numerals import short

FLAT_OUT = math.inf
SPEEDS = (1, 2, 5, 10, 30, 100, 300, 1_000, 3_000, 10_000, 100_000, FLAT_OUT)
"""In steps a second."""
STROLL = 5
FASTEST_ACTED = 30
"""Up to this speed every step is reported, and so can be acted out."""

_DOUBLING_SECONDS = 0.5
_WARM_UP_SECONDS = 1.0


def speed_name(speed: float) -> str:
    return "Flat out" if speed == FLAT_OUT else f"{short(round(speed), 2)}/s"


def gathering(seconds: float, doubling: float = _DOUBLING_SECONDS) -> float:
    """A stroll that turns into a sprint: the speed after this long."""
    doublings = max(0.0, seconds - _WARM_UP_SECONDS) / doubling
    return STROLL * 2**doublings if doublings < math.log2(SPEEDS[-2] / STROLL) else FLAT_OUT


def next_speed(speed: float, step: int) -> float:
    """The nearest of `SPEEDS` above (1) or below (-1)."""
    place = bisect_right(SPEEDS, speed) if step > 0 else bisect_left(SPEEDS, speed) - 1
    return SPEEDS[max(0, min(place, len(SPEEDS) - 1))]


class StepClock:
    def __init__(self) -> None:
        self._owed = self._rest = 0.0

    def due(self, dt: float, speed: float) -> int | None:
        """None means as many as there is time for. What a frame cannot do is not owed later."""
        if speed == FLAT_OUT:
            return None
        if speed <= FASTEST_ACTED and self._rest > 0:
            self._rest -= dt
            return 0
        steps, self._owed = divmod(self._owed + dt * speed, 1)
        return int(steps)

    def rest(self, speed: float) -> None:
        """Leaves time to see how an episode ended."""
        self._rest = min(1.0, 4 / speed)
