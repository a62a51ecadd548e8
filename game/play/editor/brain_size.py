"""What multiplies a level's states, worked out at once and without building them."""

import math
from typing import NamedTuple

from game.world.level import Level
from game.world.numerals import counted
from game.world.tiles import TileEffect


class Factor(NamedTuple):
    cause: str
    times: int


def factors(level: Level) -> list[Factor]:
    """The cells to stand on, and then whatever else a brain must tell apart."""
    letters = "".join(level.grid)
    tiles = level.tiles
    counts = [(tiles[char].tile, letters.count(char)) for char in set(letters)]

    def number_of(effect: TileEffect) -> int:
        return sum(count for kind, count in counts if kind.is_any(effect))

    treats = number_of(TileEffect.GIVES_TREAT)
    cells = max(len(letters) - number_of(TileEffect.NO_STANDING) - level.random_walls, 0)
    others = [
        Factor(counted(treats, "treat"), 2**treats),
        Factor("the key", 2 if number_of(TileEffect.GIVES_KEY) else 1),
        Factor(
            "patrol timing" if level.patrols and not level.mess_every else "timing", level.period
        ),
    ]
    return [Factor("open cells", cells), *(factor for factor in others if factor.times > 1)]


def most_states(level: Level) -> int:
    """An upper bound: play may not reach every combination."""
    return math.prod(factor.times for factor in factors(level))
