"""Which states can lead where."""

import numpy as np

from game.world.jobs import stop_if_cancelled
from game.world.table import Bools, Ints


def moves_to(targets: Ints, successor: Ints, usable: Bools) -> Ints:
    """By state, the fewest usable moves that may reach a target, or -1 if none can.

    `successor` and `usable` are by (state, move). The answer covers the terminal state too.
    """
    origin = np.nonzero(usable)[0].astype(np.int32)
    return _search(targets, successor[usable], origin, len(successor) + 1)


def moves_from(sources: Ints, successor: Ints, usable: Bools) -> Ints:
    """As `moves_to`, but onwards from the sources."""
    origin = np.nonzero(usable)[0].astype(np.int32)
    return _search(sources, origin, successor[usable], len(successor) + 1)


def _search(roots: Ints, tails: Ints, heads: Ints, size: int) -> Ints:
    # A plain queue: array operations would pay their overhead at each step of a long corridor.
    stop_if_cancelled()
    neighbours = np.ascontiguousarray(heads[np.argsort(tails, kind="stable")]).data
    first = np.concatenate([[0], np.bincount(tails, minlength=size).cumsum()]).data
    distances = np.full(size, -1, np.int32)
    distances[roots] = 0
    distance = distances.data
    queue = roots.tolist()
    for node in queue:
        for neighbour in neighbours[first[node] : first[node + 1]]:
            if distance[neighbour] < 0:
                distance[neighbour] = distance[node] + 1
                queue.append(neighbour)
    return distances
