import json

import pytest

from game.play.race.rivals import policy_of
from game.scenes.endless.intro import Intro
from game.scenes.endless.stage import StageRace
from game.store.high_scores import FILE_NAME
from tests.driver import Driver
from tests.scenes.endless_run import cross_the_line, end_the_run, lose, start, win


def saved(home):
    rows = json.loads((home / FILE_NAME).read_text())["rows"]
    return [(row["initials"], row["points"]) for row in rows]


@pytest.fixture
def winner(game):
    """At the initials, after one win."""
    start(game)
    win(game)
    end_the_run(game)
    return game


def test_a_whole_run_from_the_title_to_the_table(game, home):
    game.click("ENDLESS")
    game.settle()
    game.click("START")
    first = game.settle()
    assert "STAGE 1 TOTAL 0" in game.text
    points = win(game)
    margin = first.race.player.score - first.race.rival.score
    assert points == 100 + 10 * margin + 300
    assert f"+{points:,}" in game.text

    for stage, left in enumerate(["TWO LIVES", "ONE LIFE", "LAST LIFE"], 2):
        game.press("enter")
        game.settle()
        assert f"STAGE {stage} TOTAL {points:,}" in game.text
        lose(game)
        game.press("r")
        assert left in game.text
    game.press("enter")
    assert "GAME OVER" in game.text
    assert "1 win in 4 stages" in game.text
    game.type("wsm")
    game.press("enter")
    assert isinstance(game.scene, Intro)
    assert f"WSM 1 {points:,}" in game.text
    assert saved(home) == [("WSM", points)]
    assert not game.context.settings.mute


def test_the_rival_is_the_learner_that_the_countdown_shows(game):
    scene = start(game)
    learner, counts = scene.stage.learner, []
    assert learner.steps < scene.stage.rival.trained.steps / 10
    game.wait(1)
    assert f"Bumble is learning it: {learner.steps:,} moves" in game.text
    while scene.countdown.running:
        counts.append(learner.steps)
        game.app.step(0.02)
    assert len(set(counts)) > 30
    assert learner.steps == scene.stage.rival.trained.steps
    assert (policy_of(learner.brain) == scene.stage.rival.policy).all()


def test_a_learner_that_falls_behind_holds_up_no_race(game, monkeypatch):
    scene = start(game)
    monkeypatch.setattr(scene.stage.learner, "spend", lambda *_: False)
    game.wait(5)
    assert scene.race.rival.log


def test_a_pause_stops_the_race_and_offers_no_retry(game):
    scene = start(game)
    game.wait(5)
    game.press("r", "escape")
    beat = scene.race.player.beat
    game.wait(2)
    assert "Retry" not in game.text
    assert "STAGE 1" in game.text
    game.press("r", "escape")
    assert game.scene is scene
    assert scene.race.player.beat == beat > 0


def test_ending_the_run_in_mid_race_keeps_the_points(game, home):
    start(game)
    points = win(game)
    game.press("escape", "enter", "enter")
    assert isinstance(game.settle(), StageRace)
    game.press("p")
    game.click("End the run")
    game.type("me")
    game.close_window()
    assert saved(home) == [("ME", points)]


def test_closing_the_window_just_past_the_line_keeps_the_win(game, home):
    start(game)
    scene = cross_the_line(game)
    game.close_window()
    assert saved(home) == [("", scene.session.run.points)]
    assert scene.session.run.points > 0


def test_a_run_with_no_win_asks_for_no_initials(game, home):
    start(game)
    lose(game)
    end_the_run(game)
    game.press("enter")
    assert "Win one race to get on the table" in game.text
    assert not (home / FILE_NAME).exists()


def test_initials_by_mouse(winner, home):
    for label in ("Q", "X", "Rub out", "7", "Z", "Done"):
        winner.click(
            next(rect for text, rect in winner.drawn() if text == label and rect.h < 12).center
        )
    assert saved(home)[0][0] == "Q7Z"


def test_initials_by_gamepad_are_offered_again_after_a_slowed_run(winner, home):
    winner.press("pad a", "pad right", "pad a", "pad x", "pad a", "pad down", "pad a", "pad a")
    assert saved(home)[0][0] == "ABN"
    assert "slowed down" not in winner.text
    winner.context.change_settings(speed=0.8)
    winner.press("pad a")
    win(winner)
    end_the_run(winner)
    winner.press("pad a")
    assert [initials for initials, _ in saved(home)] == ["ABN", "ABN"]
    assert "* slowed down" in winner.text


def test_typing_keeps_letters_and_digits_only(winner, home):
    winner.type("é -/ß9")
    winner.press("backspace", "escape")
    assert saved(home)[0][0] == "ÉS"


def test_the_seed_fixes_the_run(home):
    def first_maze(seed):
        game = Driver(home, seed)
        stage = start(game).stage
        game.stop()
        return stage.course.level.grid, stage.dice, stage.rival.policy.tobytes()

    assert first_maze(5) == first_maze(5) != first_maze(6)


def test_a_newcomer_who_starts_with_endless_is_taught_the_controls(game):
    game.open("endless")
    game.press("enter")
    learner = game.settle().stage.learner
    game.wait(5)
    assert "How to race" in game.text
    assert learner.steps == 0
