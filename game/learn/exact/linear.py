"""Direct solution of a chain's equations, refused where rounding would swamp the answer."""

from collections.abc import Callable
from typing import Any

import numpy as np

from game.world.level import Cause, UnplayableError
from game.world.table import Floats

_LONGEST_EPISODE = 1e11


class TooSlowToEndError(UnplayableError):
    """Sure to end in theory, as a walk against the ice is, but not in any number we can hold."""

    def __init__(self) -> None:
        super().__init__(
            Cause.TOO_SLOW_TO_END,
            "field discount: play here takes too long to end for its values to be finite "
            "numbers; lower the discount, or use a less extreme slip",
        )


def solve_checked(solve: Callable[[Floats], Any], reward: Floats) -> Floats:
    """Also solves for the expected number of moves, which tells how far to trust the values."""
    try:
        values, moves = solve(np.column_stack([reward, np.ones_like(reward)])).T
    except (np.linalg.LinAlgError, RuntimeError):
        raise TooSlowToEndError from None
    if not (moves.min() > 0 and moves.max() < _LONGEST_EPISODE):
        raise TooSlowToEndError
    return np.asarray(values)
