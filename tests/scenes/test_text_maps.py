"""A text map opens on every screen that takes a level, and is never written to."""

import json

import pytest

from game.play.lessons.reading import read_lesson
from game.scenes.level_select import LevelSelect
from game.world.reading import read_level
from tests.scenes.editing import level_of, name_it, paint

MAZE = "#####\r\n#S  #\r\n#  E#\r\n#####\r\n"
GRID = ("#####", "#S..#", "#..E#", "#####")


@pytest.fixture
def maze(home):
    path = home / "levels" / "week 1" / "maze.txt"
    path.parent.mkdir(parents=True)
    path.write_bytes(MAZE.encode())
    return path


def test_a_dropped_map_is_edited_and_saved_as_a_copy(game, maze):
    game.drop(maze)
    game.click("Edit")
    editor = game.settle()
    assert level_of(editor).grid == GRID
    paint(game, editor, (2, 1))
    game.press("ctrl+s")
    assert "maze.txt stays as it is" in game.text
    game.press("enter")
    game.settle()
    paint(game, editor, (3, 1))
    game.press("ctrl+s")
    assert maze.read_bytes() == MAZE.encode()
    assert read_level(game.context.levels.folder / "maze.json").grid[1] == "#S###"


@pytest.mark.parametrize("now", [None, "", "S?"])
def test_a_map_that_is_gone_or_broken_is_not_replaced_with_json(game, maze, now):
    game.open("edit", maze)
    maze.unlink() if now is None else maze.write_text(now)
    game.press("f2")
    name_it(game, "Hall")
    game.press("ctrl+s", "enter")
    game.settle()
    assert (maze.read_text() if maze.exists() else None) == now
    assert read_level(game.context.levels.folder / "hall.json").grid == GRID


def test_the_editor_opens_a_map_by_its_folder_and_follows_its_changes(game, maze):
    editor = game.open("edit")
    game.press("ctrl+o")
    game.settle()
    game.click("week 1/maze")
    assert level_of(editor).grid == GRID
    maze.write_text("SFG")
    game.until(lambda: level_of(editor).grid == ("S.E",))
    assert level_of(editor).theme == "lake"


def test_my_levels_show_the_folder(game, maze):
    select = game.push(LevelSelect(game.context, "race"))
    game.click("My levels")
    game.until(lambda: select.ready)
    assert "week 1/maze" in game.text
    assert "1 in week 1" in game.text


@pytest.mark.parametrize("level", ["maze.txt", "Maze", MAZE.split("\r\n")])
def test_a_lesson_takes_a_map(maze, level):
    page = {"text": "Look.", "level": level, "tasks": [{"say": "Point.", "point_at": [1, 1]}]}
    path = maze.with_name("lesson.json")
    path.write_text(json.dumps({"pages": [page]}))
    assert read_lesson(path).pages[0].level.grid == GRID
    assert read_lesson(maze) is None
