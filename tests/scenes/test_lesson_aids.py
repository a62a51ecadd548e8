"""A teacher's lesson that turns aids on and off, and one written before there were any."""

import shutil

from msgspec.structs import replace

from game.store.lessons import Lessons
from tests.scenes.pupil import do_page, turn_page
from tests.scenes.test_lesson_mishaps import RUN, begin, one, page, write


def trainer_of(game):
    return game.scene.session.runs[0].trainer


def turn_on(game, *aids):
    session = game.scene.session
    session.change(session.runs[0], replace(trainer_of(game).settings, aids=aids))
    game.wait(0.1)


def test_a_page_gives_its_agent_the_aids_that_it_lists(game, home):
    begin(game, home, page(RUN, agents=[{"alpha": 0.5, "aids": ["optimism"]}]))
    do_page(game)
    assert trainer_of(game).aids == ("optimism",)


def test_a_task_may_ask_for_aids_in_any_order(game, home):
    task = {"say": "Help it.", "set": {"aids": ["optimism", "scouting"]}}
    attempt = begin(game, home, page(task, RUN)).attempt
    turn_on(game, "scouting")
    assert (attempt.finished, attempt.strayed) == (0, False)
    turn_on(game, "scouting", "optimism")
    assert (attempt.finished, attempt.strayed) == (1, False)


def test_a_task_may_ask_for_no_aids(game, home):
    attempt = begin(game, home, page({"say": "Alone.", "set": {"aids": []}}, agents=[{}])).attempt
    game.wait(0.1)
    assert attempt.finished == 0
    turn_on(game)
    assert attempt.finished == 1


def test_only_an_aid_that_the_page_lacks_makes_it_another_experiment(game, home):
    attempt = begin(game, home, page(RUN)).attempt
    turn_on(game)
    assert not attempt.strayed
    turn_on(game, "optimism")
    assert attempt.strayed


def test_an_aid_that_nobody_could_turn_on_is_refused(home):
    for aid, words in [("scouting", "sarsa cannot use scouting"), ("optimsm", "optimism")]:
        task = {"say": "", "set": {"aids": [aid]}}
        write(home, "bad.json", one(task, agents=[{"agent": "sarsa"}]))
        assert words in Lessons(home, print).all()[-1].problem


def test_a_format_1_lesson_can_be_finished(game, home, pytestconfig):
    shutil.copy(pytestconfig.rootpath / "tests/fixtures/lesson-1.json", write(home, "old.json", ""))
    game.open("lessons")
    game.press("up")
    for _ in range(2):
        turn_page(game)
        do_page(game)
    game.press("enter")
    assert "Lesson complete" in game.text
