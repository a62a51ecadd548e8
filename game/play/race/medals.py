"""Bronze, silver and gold: margins below the best expected score."""

import math
from typing import NamedTuple

# On the way to an exit: the beats that may be wasted, as a share of par plus a few for reacting.
_SPARE_BEATS = ((0.9, 10), (0.35, 5), (0.1, 2))
# On a shift: the share of the best score, and the least share of what it has over camping.
_SHIFT_SHARES = ((0.5, 0.05), (0.72, 0.3), (0.9, 0.6))


class Medals(NamedTuple):
    """The least score that earns each."""

    bronze: float
    silver: float
    gold: float

    def earned_by(self, score: float) -> int:
        """0 for none, up to 3 for gold."""
        return sum(score >= needed for needed in self)


def exit_medals(best: float, par: float, drain: float, digits: int) -> Medals:
    margins = (drain * math.ceil(share * par + extra) for share, extra in _SPARE_BEATS)
    return Medals(*(_rounded_down(best - margin, digits) for margin in margins))


def shift_medals(best: float, standing: float, camping: float, digits: int) -> Medals:
    """Neither standing still nor sitting on the box earns one, unless nothing does better."""
    lazy = camping if camping < best else standing
    scores = (
        max(standing + share * (best - standing), lazy + edge * (best - lazy))
        for share, edge in _SHIFT_SHARES
    )
    top = _rounded_down(best, digits)
    return Medals(*(min(-_rounded_down(-score, digits), top) for score in scores))


def _rounded_down(score: float, digits: int) -> float:
    return round(math.floor(score * 10.0**digits + 1e-6) / 10.0**digits, digits)
