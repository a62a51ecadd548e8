"""What makes a generated level fair to a person. That it can be won is tested by its command."""

import random

import pytest
from msgspec.structs import replace

from game.learn.generator import DIFFICULTIES, generate_level
from game.learn.solver import solve_level
from game.world.level import THEMES
from game.world.table import OFFSETS
from game.world.tiles import MoveEvent, TileKind


@pytest.fixture(scope="module", params=THEMES)
def levels(request):
    rng = random.Random(request.param)
    return [
        generate_level(request.param, rng.randint(9, 20), rng.randint(6, 11), difficulty, seed)
        for seed, difficulty in enumerate([*DIFFICULTIES] * 2)
    ]


def char_at(level, x, y):
    return level.char_at((x, y)) if level.contains((x, y)) else "#"


def test_no_hole_lies_at_the_end_of_a_straight(levels):
    for level in levels:
        for x, y in level.find(TileKind.PIT, TileKind.CLIFF):
            for dx, dy in OFFSETS[:4]:
                run_up = char_at(level, x + dx, y + dy) + char_at(level, x + 2 * dx, y + 2 * dy)
                assert set(run_up) & set("#OX"), level.grid


def test_there_is_a_way_round_every_ghost_gust_and_gamble(levels):
    for level in levels:
        holes = level.find(TileKind.PIT)
        brinks = {(x + dx, y + dy) for x, y in holes for dx, dy in OFFSETS[:4]}
        grid = tuple(
            "".join(
                "#" if char in "G^>v<" or (char == "~" and (x, y) in brinks) else char
                for x, char in enumerate(row)
            )
            for y, row in enumerate(level.grid)
        )
        assert MoveEvent.EXIT in solve_level(replace(level, grid=grid)).route()[-1].events


def test_the_best_route_fetches_a_treat_and_meets_nothing_nasty(levels):
    for level in levels:
        events = [move.events for move in solve_level(level).route()]
        assert any(MoveEvent.TREAT in found for found in events), level.grid
        assert not any(found & (MoveEvent.PATROL | MoveEvent.MESS_BAD) for found in events), (
            level.grid
        )
