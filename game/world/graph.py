"""Which states can lead where."""

from collections.abc import Iterable

import numpy as np

from game.world.jobs import stop_if_cancelled
from game.world.table import Bools, Ints

# In a narrower frontier, such as a corridor's, array operations cost more than they save.
_WIDE = 24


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
    """Breadth first, a whole frontier at a time."""
    stop_if_cancelled()
    neighbours = np.ascontiguousarray(heads[np.argsort(tails, kind="stable")], np.intp)
    degrees = np.bincount(tails, minlength=size)
    firsts = np.concatenate([[0], degrees.cumsum()])
    distances = np.full(size, -1, np.int32)
    distances[roots] = 0
    neighbour, first, distance = neighbours.data, firsts.data, distances.data

    def spread_narrow(frontier: Iterable[int], depth: int) -> list[int]:
        found = []
        for node in frontier:
            for near in neighbour[first[node] : first[node + 1]]:
                if distance[near] < 0:
                    distance[near] = depth
                    found.append(near)
        return found

    def spread_wide(frontier: Ints, depth: int) -> Ints:
        counts = degrees[frontier]
        edges = (firsts[frontier] + counts - counts.cumsum()).repeat(counts)
        near = neighbours[edges + np.arange(len(edges))]
        near = near[distances[near] < 0]
        # Of each node's repeats, one is the last to write its own place here.
        distances[near] = places = np.arange(len(near))
        found: Ints = near[distances[near] == places]
        distances[found] = depth
        return found

    frontier: Ints | list[int] = roots
    depth = 0
    while len(frontier):
        depth += 1
        wide = len(frontier) >= _WIDE
        frontier = (
            spread_wide(np.asarray(frontier), depth) if wide else spread_narrow(frontier, depth)
        )
    return distances
