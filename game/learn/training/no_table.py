"""Stand-ins for a table's arrays, so that the one loop can also run straight on the rules."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from game.world.table import Table
from game.world.world import World


class Computed:
    """Is indexed as an array is, but works each entry out."""

    def __init__(self, entry: Callable[[int], Any]) -> None:
        self._entry = entry

    def __getitem__(self, index: int) -> Any:
        return self._entry(index)


class TriesByCell:
    """Is indexed by `state * n_actions + action`, but keeps a count only for each cell."""

    def __init__(self, world: World) -> None:
        self.counts = np.zeros(world.level.width * world.level.height * world.n_actions, np.int64)
        self._code_of, self._cell, self._n_actions = (
            world.code_of,
            world.layout.cell,
            world.n_actions,
        )

    def __getitem__(self, pair: int) -> Any:
        return self.counts[self._place(pair)]

    def __setitem__(self, pair: int, count: int) -> None:
        self.counts[self._place(pair)] = count

    def _place(self, pair: int) -> Any:
        state, action = divmod(pair, self._n_actions)
        return self._cell(self._code_of(state)) * self._n_actions + action


def moves_of(world: World) -> tuple[Any, Any, Any, Any]:
    """Successor, reward and events by `state * n_actions + heading`, and slip by state."""
    if isinstance(world, Table):
        return world.successor.ravel(), world.reward.ravel(), world.events.ravel(), world.slip
    n_actions = world.n_actions
    outcome = lru_cache(1)(lambda move: world.outcome(*divmod(move, n_actions)))
    return (
        Computed(lambda move: outcome(move)[0]),
        Computed(lambda move: outcome(move)[1]),
        Computed(lambda move: outcome(move)[2]),
        Computed(world.slip_at),
    )
