import random

import pytest

from game.world import compile as compiling
from game.world.compile import build_table
from game.world.level import Level, NoTableError
from game.world.rules import Rules
from game.world.state_count import surely_over
from tests import plain_rules


@pytest.mark.parametrize("seed", range(4))
def test_a_level_that_fits_is_never_said_to_be_over(seed):
    rng = random.Random(seed)
    for _ in range(100):
        level = plain_rules.random_level(rng)
        assert not surely_over(Rules(level), build_table(level).n_states), level


@pytest.mark.parametrize("seed", range(20))
def test_with_only_walls_holes_and_treats_it_counts_every_state(seed):
    rng = random.Random(seed)
    cells = "S" + "".join(rng.choices(".#OT", (5, 2, 1, 3), k=23))
    level = Level(grid=tuple(cells[n : n + 6] for n in range(0, 24, 6)), mess_every=1 + seed % 3)
    states = build_table(level).n_states
    assert surely_over(Rules(level), states - 1)
    assert not surely_over(Rules(level), states)


def test_scattered_treats_are_refused_without_listing_the_states(monkeypatch):
    monkeypatch.delattr(compiling, "_reachable_codes")
    with pytest.raises(NoTableError, match="over 1,000,000 states"):
        build_table(Level(grid=("S" + ".T" * 20, "." * 40 + "E")))


def test_states_behind_a_door_are_found_by_listing_them(monkeypatch):
    monkeypatch.setattr(compiling, "TABLE_STATES", 100)
    level = Level(grid=("KSD.T.T.T.T", "###.......E"))
    assert not surely_over(Rules(level), 100)
    with pytest.raises(NoTableError, match="over 100 states"):
        build_table(level)
