"""Proves in milliseconds that a level has too many states, which listing them takes a second to."""

import numpy as np

from game.world.jobs import stop_if_cancelled
from game.world.rules import Rules
from game.world.table import Ints
from game.world.tiles import TileEffect


def surely_over(rules: Rules, limit: int) -> bool:
    """Never true of a level with at most `limit` states. Wind and doors can hide those of others.

    It uses only moves that can be walked back. So with any set of treats taken, the hero can stand
    anywhere in the area that they opened up, and at any tick if it has somewhere to stand still.
    """
    level, period = rules.level, rules.layout.period
    treats = np.flatnonzero(rules.cells_that_are(TileEffect.GIVES_TREAT)).tolist()
    if 2 * level.width * level.height * period << len(treats) <= limit:
        return False
    moves = _two_way_moves(rules)
    start = int(rules.starts[0])
    opened = _areas_from([start, *treats], moves, set(treats))
    # Each set of cells is a whole number with a bit a cell.
    all_treats = sum(1 << cell for cell in treats)
    can_stay = sum(1 << cell for cell, ends in enumerate(moves) if cell in ends)

    # An area includes the treats at its edge. Those `passed` are left to another branch.
    count, waiting = 0, [(opened[start], all_treats, 0)]
    while waiting and count <= limit:
        stop_if_cancelled()
        area, left, passed = waiting.pop()
        standing = area & ~left
        count += standing.bit_count() * (period if standing & can_stay else 1)
        within_reach = area & left & ~passed
        while within_reach:
            cell = within_reach.bit_length() - 1
            treat = 1 << cell
            waiting.append((area | opened[cell], left ^ treat, passed))
            within_reach, passed = within_reach ^ treat, passed | treat
    return count > limit


def _two_way_moves(rules: Rules) -> list[list[int]]:
    """By (cell, heading), the cell reached, or -1 unless it is so whatever is held, and back."""
    landing: Ints = rules.landings[0]
    ends = rules.cells_that_are(TileEffect.ENDS | TileEffect.SENDS_BACK)
    landing = np.where((rules.landings == landing).all(axis=0) & ~ends[landing], landing, -1)
    leads_back = (landing[landing] == np.arange(len(landing))[:, None, None]).any(axis=2)
    return list(np.where(leads_back, landing, -1).tolist())


def _areas_from(cells: list[int], moves: list[list[int]], treats: set[int]) -> dict[int, int]:
    """For each of these cells, all that can be reached from it without passing over a treat."""
    around: dict[int, int] = {}

    def area_of(first: int) -> int:
        if first in treats:
            return 1 << first
        if first not in around:
            found, seen = [first], {-1, first}
            for cell in found:
                if cell not in treats:
                    found += set(moves[cell]) - seen
                    seen.update(moves[cell])
            around.update(dict.fromkeys(found, sum(1 << cell for cell in found)))
        return around[first]

    areas = {cell: area_of(cell) for cell in cells}
    for cell in treats:
        for beside in set(moves[cell]) - {-1}:
            areas[cell] |= area_of(beside)
    return areas
