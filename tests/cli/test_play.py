import pygame
import pytest

from game.learn import solver
from game.ui import palette


@pytest.mark.parametrize("mode", ["race", "train", "watch"])
@pytest.mark.parametrize("command", ["play", "shot"])
def test_a_refused_level_is_one_line(cli, level_file, tmp_path, command, mode):
    out = ["--out", tmp_path / "level.png"] * (command == "shot")
    status, _, error = cli(command, level_file({"grid": ["S#E"]}), "--mode", mode, *out)
    assert status == 1
    assert len(error.splitlines()) == 1 and "level.json" in error
    assert not (tmp_path / "level.png").exists()


@pytest.mark.parametrize("words", ["--mode race", "billy --mode edit --brain b", "billy --mode x"])
def test_bad_usage(cli, words):
    assert cli("play", *words.split())[0] == 2


@pytest.mark.parametrize("mode", ["race", "train", "watch", "edit"])
def test_a_shot_shows_the_level_and_writes_nothing_else(cli, home, tmp_path, mode):
    out = tmp_path / "new folder" / "billy.png"
    assert cli("shot", "billy", "--mode", mode, "--out", out, "--scale", 1)[0] == 0
    picture = pygame.image.load(out)
    assert picture.size == (640, 360)
    assert pygame.mask.from_threshold(picture, palette.LAKE, (1, 1, 1)).count() > 0
    assert not list(home.rglob("*.json"))


def test_only_the_editor_opens_an_unfinished_level(cli, level_file, tmp_path):
    words = ["shot", level_file({"grid": ["..."]}), "--out", tmp_path / "level.png"]
    assert cli(*words)[0] == 1
    assert cli(*words, "--mode", "edit")[0] == 0


def test_a_file_that_is_no_brain_is_one_line(cli, level_file):
    status, _, error = cli("play", "billy", "--brain", level_file("{}", "my.brain"))
    assert status == 1
    assert len(error.splitlines()) == 1 and "my.brain" in error


@pytest.mark.parametrize("mode", ["race", "train", "watch"])
def test_a_level_is_compiled_and_solved_only_once(cli, monkeypatch, tmp_path, mode):
    calls, solve = [], solver.solve_if_possible
    monkeypatch.setattr(
        solver, "solve_if_possible", lambda world: calls.append(world) or solve(world)
    )
    assert cli("shot", "billy", "--mode", mode, "--out", tmp_path / "billy.png")[0] == 0
    assert len(calls) == 1


def test_a_level_with_no_table_opens_unless_the_agent_needs_one(cli, level_file, tmp_path):
    level = level_file("S" + "T" * 80 + "E", "trail.txt")
    words = ("shot", level, "--out", tmp_path / "trail.png")
    assert cli(*words, "--mode", "race")[0] == 0
    status, _, error = cli(*words, "--agent", "sarsa")
    assert status == 1
    assert "trail.txt" in error and "linear-q" in error
