"""Every race screen on a level that is too large for a table."""

import re

import pytest
from msgspec.structs import replace

from benchmarks.candy_mazes import candy_maze
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.play.race import best_found
from game.scenes.race.result import ResultScene
from game.store.brains import save_brain
from game.world.compile import open_world
from game.world.level import Level
from game.world.table import DOWN, RIGHT
from tests.scenes.racing import await_go, await_result, play, start_race

MAZE = candy_maze(7, treats=(80, 80), patrols=(3, 3))
TRAIL = Level(grid=("S." + "T" * 40 + "E", "G" + "#" * 42), name="Trail")


@pytest.fixture(autouse=True)
def few_styles(monkeypatch):
    monkeypatch.setattr(best_found, "_MOST_STYLES", 4)


def honest_text(game):
    """With the screen's help."""
    text = game.text
    assert not re.search("perfect|exact|can still", text + game.scene.about, re.IGNORECASE)
    return text


def test_the_best_found_earns_gold_and_comes_back_as_a_ghost(game):
    select = game.open("race", game.context.levels.save(MAZE))
    game.until(lambda: select.ready)
    assert "Best found" in honest_text(game)
    assert "Linear Q, after 1,000 moves on a small version of this level" in game.text
    game.press("enter")
    course = await_go(game).race.course
    game.wait(0)
    play(game, course.found.recording[:30])
    assert "ESTIMATE" in honest_text(game)
    play(game, course.found.recording[30:])
    race = await_result(game).race
    assert (race.player.score, race.won, race.rival.finished) == (course.best, True, True)
    assert "Gold medal" in honest_text(game)
    assert "You beat" not in game.text
    assert game.context.progress.best(MAZE).run.score == course.best

    game.click("Rivals")
    game.click("Your ghost")
    race = await_go(game).race
    game.wait(1)
    assert race.rival.run().score == course.best


def test_a_player_can_beat_the_best_found(game, monkeypatch):
    monkeypatch.setattr(best_found, "_MOST_STYLES", 0)
    monkeypatch.setattr(best_found, "_USUAL_STYLES", ())
    start_race(game, Level(grid=("T" * 40 + "S.E",)))
    play(game, "lll" + "r" * 5)
    await_result(game)
    assert "Gold medal You beat the best found! Best found 168" in honest_text(game)
    game.click("Review")
    game.settle()
    assert "Best found 168 · clock -6 · treats +30 · you scored 192" in honest_text(game)


def test_the_review_marks_a_loss_and_replays_the_best_found(game):
    start_race(game, TRAIL)
    play(game, "du" + "r" * 42)
    await_result(game)
    game.click("Review")
    review = game.settle()
    game.press("right")
    assert "On beat 1, going down lost 10." in honest_text(game)
    assert "Better" not in game.text
    game.press("v")
    game.wait(4.3)
    assert review.arena.race.rival.score == review.arena.race.course.best


def test_v_shows_what_the_rival_would_do_on_each_cell(game):
    scene = start_race(game, Level(grid=("S...." + "T" * 30 + "E", "T" * 10 + "#" * 26)))
    game.press("v")
    for _ in range(40):
        game.frames()
    cells, actions = scene.arrows.marks.nonzero()
    assert list(zip(cells, actions, strict=True)) == [
        *((x, DOWN) for x in range(4)),
        (4, RIGHT),
        (4, DOWN),
    ]


def test_skipping_lets_the_rival_finish_over_a_few_frames(game):
    scene = start_race(game, Level(grid=("T" * 90 + "SE",)))
    play(game, "r")
    game.until(lambda: "Skip" in game.text)
    game.press("enter")
    assert not scene.race.rival.done
    game.wait(0.5)
    assert isinstance(game.scene, ResultScene)
    assert scene.race.rival.finished


@pytest.mark.parametrize("level", [TRAIL, Level(grid=("S.T.", "G#.E"))])
def test_a_saved_brain_of_weights_races_on_a_level_that_it_never_saw(game, level):
    trainer = Trainer(open_world(candy_maze(1)))
    trainer.advance(4_000)
    save_brain(trainer.brain)
    game.open("race", level)
    game.click("Your brain")
    scene = await_go(game)
    game.press("v")
    game.wait(1)
    assert scene.setup.rival.trained.steps == 4_000
    assert scene.race.rival.run().finished


def test_a_brain_from_the_training_screen_races(game):
    trainer = Trainer(open_world(MAZE), Settings("reinforce"))
    trainer.advance(500)
    scene = start_race(game, MAZE, brain=trainer.brain.copy())
    game.wait(2)
    assert scene.setup.rival.name == "Your brain"
    assert len(scene.race.rival.log) >= 8


def test_a_shift_is_raced_to_its_end(game):
    level = replace(MAZE, grid=tuple(row.replace("E", "B") for row in MAZE.grid), max_steps=30)
    course = start_race(game, level).race.course
    play(game, course.found.recording)
    assert await_result(game).race.player.score == course.best
    assert "Gold medal" in honest_text(game)
