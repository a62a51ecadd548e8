"""Where a hero can get to, worked out from the cells and the key alone, with no table."""

import numpy as np

from game.world.graph import moves_from, moves_to
from game.world.rules import Rules
from game.world.table import Bools, Ints
from game.world.tiles import TileEffect, TileKind

# A *place* is `has_key * cells + cell`.


def stuck_starts(rules: Rules) -> Ints:
    """The starts from which no exit can be reached, with the treats that it needs."""
    landing, successor = _moves(rules, exits_open=True)
    beside_exit = np.flatnonzero(rules.cells_that_are(TileEffect.WINS)[landing].any(axis=1))
    can_leave = moves_to(beside_exit, successor, successor < len(successor))[:-1] >= 0
    if rules.level.treats_needed:
        can_leave = _most_treats(rules, can_leave) >= rules.level.treats_needed
    return np.asarray(rules.starts[~can_leave[rules.starts]])


def cells_reached(rules: Rules) -> Bools:
    """By cell, whether some move can end there."""
    landing, successor = _moves(rules, exits_open=True)
    places = moves_from(rules.starts, successor, np.ones(successor.shape, bool))[:-1] >= 0
    return np.bincount(landing[places].ravel(), minlength=len(landing) // 2) > 0


def _moves(rules: Rules, *, exits_open: bool) -> tuple[Ints, Ints]:
    """By (place, heading): the cell reached, and the next place or, at an ending, one past them."""
    landing = np.concatenate(rules.landings[2:] if exits_open else rules.landings[:2])
    cells, is_a = len(landing) // 2, rules.cells_that_are
    has_key = (np.arange(2 * cells) >= cells)[:, None] | is_a(TileEffect.GIVES_KEY)[landing]
    cell = np.where(is_a(TileEffect.SENDS_BACK)[landing], is_a(TileKind.START).argmax(), landing)
    ends = is_a(TileEffect.ENDS)[landing]
    return landing, np.where(ends, 2 * cells, has_key * cells + cell)


def _most_treats(rules: Rules, can_leave: Bools) -> Ints:
    """By place, the most treats on a way to somewhere that it can leave from, or -1.

    Wind is one-way, so a hero may have to choose between two parts of the level. Treats are
    gathered as sets, so that one which is passed both with and without the key counts once.
    """
    from scipy.sparse import csgraph, csr_array  # Slow to import, and few levels need it.

    _, successor = _moves(rules, exits_open=False)
    size = len(successor)
    origin, heading = np.nonzero(successor < size)
    target = successor[origin, heading]
    graph = csr_array((np.ones(len(origin)), (origin, target)), shape=(size, size))
    # SciPy numbers a part after all those that it leads to.
    count, part = csgraph.connected_components(graph, connection="strong")
    treats = [0] * count
    for number, cell in enumerate(np.flatnonzero(rules.cells_that_are(TileEffect.GIVES_TREAT))):
        for place in (cell, cell + size // 2):
            treats[part[place]] |= 1 << number
    best: dict[int, int] = {each: treats[each] for each in part[can_leave].tolist()}
    for before, after in np.unique(np.stack([part[origin], part[target]], 1), axis=0).tolist():
        if after in best:
            best[before] = max(best.get(before, 0), treats[before] | best[after], key=int.bit_count)
    return np.array([best[each].bit_count() if each in best else -1 for each in part.tolist()])
