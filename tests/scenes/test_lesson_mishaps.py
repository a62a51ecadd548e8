"""Pupils who wander off, and teachers' files."""

import json

import pytest

from game.scenes.lessons.start import LessonList
from game.scenes.loading import Refusal
from game.store.lessons import BrokenLesson, Lessons
from tests.driver import Driver
from tests.scenes.pupil import do_page, do_task, page_on_screen, turn_page

CORRIDOR = {"grid": ["S..E"]}
RUN = {"say": "Run.", "episodes": 5, "speed": 1000}
SET = {"say": "Press G, and set Exploring ε to 0.3.", "set": {"epsilon": 0.3}}
STEER = {"say": "Steer.", "steer": 1}


def page(*tasks, **fields):
    agents = [{"epsilon": 0.1, "alpha": 0.5}]
    usual = {"level": CORRIDOR, "agents": agents, "text": "Before.", "result": "After."}
    return usual | {"tasks": list(tasks)} | fields


def write(home, name, content):
    path = home / "lessons" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return path


def begin(game, home, *pages):
    write(home, "mine.json", {"format": 1, "title": "Mine", "pages": pages})
    game.open("lessons")
    game.click(". Mine")
    return page_on_screen(game)


def brain_of(screen):
    return screen.session.runs[0].trainer.brain.action_values().tolist()


def test_a_page_waits_for_the_pupil_and_stops_on_the_very_episode(game, home):
    screen = begin(game, home, page(RUN))
    game.wait(1)
    game.press("enter")
    assert game.scene is screen
    assert "Before." in game.text
    assert "0/5" in game.text
    # In one frame: a press after the fifth episode would set it going again.
    for _ in range(3):
        game.key_down("+")
        game.key_up("+")
    game.until(lambda: screen.attempt.task is None)
    game.wait(1)
    assert screen.session.runs[0].trainer.episodes == 5
    assert "After." in game.text


def test_another_experiment_does_not_count_until_the_page_is_begun_again(game, home):
    screen = begin(game, home, page(RUN))
    game.press("g", "down", "down", "right", "left", "g", "p")
    game.until(lambda: screen.session.runs[0].trainer.episodes > 5)
    assert screen.attempt.task
    assert "press R to redo the page" in game.text
    turn_page(game, "r")
    do_page(game)
    assert "After." in game.text


def test_steering_unasked_does_not_count(game, home):
    screen = begin(game, home, page({"say": "Run.", "episodes": 1}))
    game.press("h", "right", "right", "right")
    game.wait(1)
    assert screen.session.runs[0].trainer.episodes == 1
    assert screen.attempt.task


def test_the_result_is_the_same_however_the_dial_came_to_be_set(game, home):
    direct = begin(game, home, page(SET, RUN))
    do_page(game)
    fumbled = turn_page(game, "r")
    game.press("p")
    game.wait(0.5)
    do_task(game, fumbled.attempt.task)
    assert "Run." in game.text
    game.press("right")
    assert SET["say"] in game.text
    game.press("left")
    do_page(game)
    assert brain_of(fumbled) == brain_of(direct)
    assert fumbled.side.page == "Progress"


def test_the_pupil_keeps_the_controls_and_one_escape_leaves(game, home):
    screen = begin(game, home, page(STEER))
    game.press("p")
    game.wait(3)
    assert screen.session.runs[0].trainer.steps == 0
    game.press("escape")
    assert isinstance(game.scene, LessonList)


def test_any_page_can_be_skipped_but_the_tick_needs_them_all(game, home):
    begin(game, home, page(STEER), page(RUN))
    game.click("Skip")
    page_on_screen(game)
    game.click("Run")
    game.until(lambda: game.scene.attempt.task is None, dt=0.1)
    game.click("Next ▶")
    assert "The task on page 1 is still to do" in game.text
    assert not (home / "completed-lessons.json").exists()
    assert turn_page(game).place.number == 0
    do_page(game)
    game.stop()

    stored = json.loads((home / "completed-lessons.json").read_text())
    assert stored == {"format": 1, "lessons": ["added/mine.json"]}
    later = Driver(home)
    later.open("lessons")
    assert later.find("✓ Done").y == later.find(". Mine").y
    assert not list(home.glob("*brains*/*"))


def test_a_pointer_that_only_passes_over_the_cell_has_not_pointed_at_it(game, home):
    screen = begin(game, home, page({"say": "Point.", "point_at": [1, 0]}))
    for x in range(3):
        game.move(screen.boards.pane.view.camera.rect_of((x, 0)).center)
    game.wait(0.5)
    assert screen.attempt.task
    game.press("left")
    game.wait(0.5)
    assert "After." in game.text


def test_learning_can_be_the_goal(game, home):
    screen = begin(game, home, page({"say": "Run.", "learned": True}))
    do_page(game)
    assert screen.session.runs[0].learned
    assert not screen.session.is_running


def test_a_sentence_names_the_key_as_it_is_mapped_now(game, home):
    begin(game, home, page({"say": "Press {run} or {this}.", "steps": 1}))
    assert "Press P or {this}." in game.text
    game.press("pad y")
    page_on_screen(game)
    assert "Press Start or {this}." in game.text


def test_a_level_is_built_in_or_beside_the_lesson_or_inside_it(game, home):
    write(home, "Maze.json", {"grid": ["S.....E"]})
    levels = ["Cliff", "maze.json", "maze", CORRIDOR]
    pages = [page(RUN, level=level) for level in levels] + [{"text": "Again.", "tasks": [RUN]}]
    widths = [begin(game, home, *pages).session.level.width]
    widths += [turn_page(game, "ctrl+right").session.level.width for _ in levels]
    assert widths == [12, 7, 7, 4, 4]
    game.press("escape")
    assert "Maze" not in game.text


def test_a_bad_file_hides_no_other(game, home):
    write(home, "bad.json", '{"pages": [,]}')
    begin(game, home, page(RUN))
    game.press("escape", "up")
    assert "bad.json: line 1, column 12" in game.text
    game.press("enter")
    assert isinstance(game.scene, Refusal)


def test_a_level_that_cannot_be_won_is_refused_before_the_first_page(game, home):
    write(home, "mine.json", {"pages": [page(RUN), page(RUN, level={"grid": ["S#E"]})]})
    game.open("lessons")
    game.click(". mine")
    assert isinstance(game.settle(), Refusal)
    assert "field pages[1].level" in game.scene.text


def one(*tasks, **fields):
    return {"pages": [page(*tasks, **fields)]}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "the file is empty; a lesson looks like"),
        ({"format": 2, "chapters": []}, "update the game"),
        ({"pages": []}, "at least one item"),
        ({"pages": [{"text": "", "tasks": [RUN]}]}, 'field "level" in pages[0] is missing'),
        (one(RUN, txt=""), 'did you mean "text"?'),
        (one(RUN, text="x" * 601), "pages[0].text: it has 601 characters; cut it to 600"),
        (one(RUN, level="clif"), 'did you mean "cliff"?'),
        (one(RUN, level="../elsewhere.json"), "nor a file in this folder"),
        (one(RUN, level=3), "write a level's name"),
        (one(RUN, level={"grid": ["S?E"]}), "pages[0].level: grid row 1, column 2"),
        (one(RUN, agents=[{"agent": "sarsaa"}]), 'did you mean "sarsa"?'),
        (one(RUN, agents=[{"alpha": 2}]), "a number from 0 to 1"),
        (one(RUN, agents=[{}, {}, {}]), "cut it to 2"),
        (one({"say": "Hm."}), "it has no goal"),
        (one(RUN | STEER), "it has episodes and steer"),
        (one({"say": "", "point_at": [4, 0]}), "off the grid"),
        (one({"say": "", "tick": 12}, level="dog"), "no such tick"),
        (one({"say": "", "tick": 0}), "no timer"),
        (one({"say": "", "set": 3}), "named fields"),
        (one({"say": "", "pay": {"hole": 1}}), 'field "hole" in pages[0].tasks[0].pay is unknown'),
        (one(STEER, level="dog"), "no exit"),
        (one(STEER, agents=[{"agent": "cheater"}]), "cannot be steered"),
        (one(SET, agents=[{"agent": "cheater"}]), "cheater has no epsilon"),
        (one(SET, SET), "give each a page"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_place_and_the_fix(home, content, words):
    path = write(home, "bad.json", content)
    *built_in, broken = Lessons(home, print).all()
    assert isinstance(broken, BrokenLesson)
    assert broken.problem.startswith(f"{path}: ")
    assert words in broken.problem
    assert "\n" not in broken.problem
    assert not any(isinstance(each, BrokenLesson) for each in built_in)


def test_the_manuals_example_can_be_finished(game, home, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "lessons.md").read_text("utf-8")
    example = manual.split("```json")[1].split("```")[0]
    path = write(home, "example.json", "")
    path.write_text(example, "utf-16", newline="\r\n")
    game.open("lessons")
    game.press("up")
    for _ in json.loads(example)["pages"]:
        turn_page(game)
        do_page(game)
    game.press("enter")
    assert "Lesson complete" in game.text
