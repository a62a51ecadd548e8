import json
import random

import pytest

from game.learn.solver import solve_level
from game.world.level import THEMES
from game.world.reading import read_level
from game.world.tiles import MoveEvent


@pytest.mark.parametrize("theme", THEMES)
def test_every_generated_level_can_be_won_by_a_route_that_is_not_trivial(cli, tmp_path, theme):
    rng = random.Random(theme)
    sizes = [(5, 5)] * 5 + [(rng.randint(5, 22), rng.randint(5, 12)) for _ in range(4)] + [(100, 5)]
    for seed in range(10):
        width, height = sizes[seed]
        path = tmp_path / f"{seed}.json"
        options = ["--size", f"{width}x{height}", "--difficulty", 1 + seed % 5, "--seed", seed]
        assert cli("generate", "--theme", theme, *options, "--out", path)[0] == 0
        assert json.loads(cli("check", path, "--json")[1])["levels"][0]["warnings"] == []
        level = read_level(path)
        route = solve_level(level).route()
        assert (level.theme, level.width, level.height) == (theme, width, height)
        assert MoveEvent.EXIT in route[-1].events
        assert len(route) >= 0.8 * (width + height)


def test_the_seed_decides_the_level(cli):
    first, again, other = (cli("generate", "--seed", seed)[1] for seed in (1, 1, 2))
    assert first == again != other


def test_an_existing_file_is_kept(cli, level_file):
    path = level_file("my work")
    status, _, err = cli("generate", "--out", path)
    assert (status, path.read_text()) == (2, "my work")
    assert "already exists" in err


@pytest.mark.parametrize("size", ["4x9", "101x5", "big"])
def test_a_size_out_of_range_is_bad_usage(cli, size):
    assert cli("generate", "--size", size)[0] == 2
