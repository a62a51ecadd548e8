"""A new user's first minutes, from the title screen, by keys and clicks alone."""

import json

import pytest

from game.scenes.menu import TitleMenu
from tests.scenes.editing import name_it, paint
from tests.scenes.racing import await_go, await_result, best_moves, play

WORLDS = ["Haunted Mansion", "Billy's Frozen Lake", "House Training", "Grid World"]


def race_to_the_result(game):
    game.press("enter")
    scene = await_go(game)
    play(game, best_moves(scene))
    await_result(game)
    return scene.race


def back_to_the_title(game):
    for _ in range(6):
        if not isinstance(game.settle(), TitleMenu):
            game.press("escape")
    assert isinstance(game.scene, TitleMenu), game.text


@pytest.mark.parametrize("title", WORLDS)
def test_train_watch_and_race_a_founding_world(game, title):
    game.click("TRAIN")
    game.until(lambda: "Grid World" in game.text)
    game.press(*["right"] * WORLDS.index(title), "enter")
    training = game.settle()
    game.until(lambda: training.ready, timeout=120)
    assert f"Training: {title}" in game.text
    assert "Learned" in game.text

    game.press("f7")
    game.settle()
    game.wait(1)
    assert f"Watching: {title}" in game.text

    game.press("f5")
    game.settle()
    race = race_to_the_result(game)
    assert race.won
    assert race.player.score == pytest.approx(race.course.best)
    back_to_the_title(game)


def test_draw_a_level_save_it_and_race_on_it(game, home):
    game.click("BUILD")
    editor = game.settle()
    paint(game, editor, (5, 0), (5, 2))
    game.press("ctrl+s", "ctrl+a")
    name_it(game, "My first maze")
    saved = json.loads((home / "levels" / "my-first-maze.json").read_bytes())
    assert [row[5] for row in saved["grid"][:3]] == ["#"] * 3

    game.press("f5")
    game.settle()
    race = race_to_the_result(game)
    assert list(race.course.level.grid) == saved["grid"]
    assert race.won
    back_to_the_title(game)
