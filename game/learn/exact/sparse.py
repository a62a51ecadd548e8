"""Solves a large, slowly ending chain as a sparse linear system."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from game.learn.exact.linear import solve_checked
from game.world.jobs import stop_if_cancelled
from game.world.table import Floats, Ints

_BLOCK_STATES = 4_000
# Past this, a block that branches fills its factors with too many entries.
_FACTOR_STATES = 30_000


def solve_by_components(successor: Ints, weight: Floats, reward: Floats, guess: Floats) -> Floats:
    """Treats are never put back, so the chain falls into parts that are solved last to first."""
    size = len(reward)
    live = (weight > 0) & (successor < size)
    moves = (weight[live], (np.nonzero(live)[1], successor[live]))
    onward = sparse.csr_array(moves, shape=(size, size))
    # SciPy numbers a component after all those that it leads to.
    _, component = csgraph.connected_components(onward, connection="strong")
    order = np.argsort(component, kind="stable")
    system = (sparse.eye_array(size, format="csr") - onward)[order][:, order]
    cuts = np.unique(np.searchsorted(component[order], component[order][::_BLOCK_STATES]))

    solved = np.zeros(size)
    for start, stop in pairwise([*cuts, size]):
        stop_if_cancelled()
        rows, states = system[start:stop], order[start:stop]
        known = reward[states] - rows @ solved
        solved[start:stop] = _solve_block(rows[:, start:stop], known, guess[states])
    values = np.zeros(size + 1)
    values[order] = solved
    return values


def _solve_block(matrix: Any, known: Floats, guess: Floats) -> Any:
    if len(known) > _FACTOR_STATES and matrix.nnz > 2 * len(known):
        values, failed = linalg.gcrotmk(
            matrix, known, guess, rtol=1e-11, atol=0, m=10, callback=lambda _: stop_if_cancelled()
        )
        if not failed:
            return values
    return solve_checked(lambda sides: linalg.splu(matrix.tocsc()).solve(sides), known)
