import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph

from game.world import compile as compiling
from game.world.graph import moves_from, moves_to
from game.world.level import Level


@pytest.mark.parametrize("share", [0.3, 0.5, 1])
def test_distances_are_scipys_through_narrow_and_wide_frontiers(share):
    dice, size = np.random.default_rng(0), 2000
    successor, usable = dice.integers(size + 1, size=(size, 4)), dice.random((size, 4)) < share
    moves = (np.ones(usable.sum()), (usable.nonzero()[0], successor[usable]))
    onward = sparse.csr_matrix(moves, shape=(size + 1, size + 1))
    for roots in (np.array([5]), np.arange(100)):
        for search, graph in ((moves_from, onward), (moves_to, onward.T)):
            exact = csgraph.dijkstra(graph, indices=roots, unweighted=True, min_only=True)
            assert (search(roots, successor, usable) == np.where(np.isinf(exact), -1, exact)).all()


def test_a_level_has_the_same_states_however_often_older_ones_are_packed_away(monkeypatch):
    level = Level(grid=("S.T.K", ".T#D.", "O..TE"), mess_every=7)
    whole = compiling.build_table(level).codes
    monkeypatch.setattr(compiling, "_RECENT", 10)
    assert np.array_equal(compiling.build_table(level).codes, whole)
