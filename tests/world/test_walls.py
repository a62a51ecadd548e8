import random

import pytest

from game.world.compile import compile_level
from game.world.generate.walls import with_random_walls
from game.world.level import Level, LevelError
from game.world.tiles import Tile, TileKind


def within_reach(level):
    queue, seen = level.find(TileKind.START), set()
    for x, y in queue:
        if level.contains((x, y)) and (x, y) not in seen and level.char_at((x, y)) != "#":
            seen.add((x, y))
            if level.char_at((x, y)) not in "EOX":
                queue += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return seen


def test_walls_go_on_plain_floor_off_the_patrols_and_cut_nothing_off():
    rng, placed = random.Random(1), 0
    for _ in range(200):
        chars = [*"SE", *rng.choices("." * 20 + "#OXTD~", k=28)]
        rng.shuffle(chars)
        grid = tuple("".join(chars[y * 6 : y * 6 + 6]) for y in range(5))
        level = Level(grid=grid, patrols=(((1, 1), (2, 1)),), random_walls=rng.randint(1, 12))
        try:
            walled = with_random_walls(level, rng)
        except LevelError:
            continue
        placed += 1
        new = set(walled.find(TileKind.WALL)) - set(level.find(TileKind.WALL))
        assert len(new) == level.random_walls
        assert {level.char_at(cell) for cell in new} == {"."}
        assert new.isdisjoint(level.patrols[0])
        assert within_reach(walled) == within_reach(level) - new
    assert placed > 120


def test_the_seed_alone_picks_the_walls():
    level = Level(grid=("B...", ".S..", "...M"), random_walls=2)
    grids = [compile_level(level, seed).level.grid for seed in range(20)]
    assert grids == [compile_level(level, seed).level.grid for seed in range(20)]
    assert len(set(grids)) > 10


@pytest.mark.parametrize("seed", range(10))
def test_the_most_walls_that_fit_are_placed_on_every_seed(seed):
    level = Level(grid=("S...E", ".....", "....."), random_walls=10)
    assert compile_level(level, seed).level.grid == ("S...E", "#####", "#####")


def test_too_many_walls_are_refused_with_the_number_that_fits():
    with pytest.raises(LevelError, match=r"random_walls: 4 is too many.*at most 3"):
        compile_level(Level(grid=("S.E", "..."), random_walls=4))


@pytest.mark.parametrize("seed", range(10))
def test_walls_never_leave_only_a_way_that_wind_blocks(seed):
    # The hero can only leave the wind tile back to the start.
    gale = {"<": Tile(wind="left", strength=2)}
    level = Level(grid=("S<.E", ".#.#", "...."), random_walls=1, legend=gale)
    assert compile_level(level, seed).level.grid[2] == "...#"


def test_walls_are_walls_when_the_legend_redefines_the_hash():
    level = Level(grid=("S#E", "..."), legend={"#": Tile()}, random_walls=3)
    assert compile_level(level).level.find(TileKind.WALL) == [(0, 1), (1, 1), (2, 1)]
