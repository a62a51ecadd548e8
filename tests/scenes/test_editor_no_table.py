"""The editor on levels that no table holds."""

from game.play.editor.patrols import route_along
from game.ui import palette
from game.world.level import Level
from tests.scenes.editing import ROOM, answered, at, fill_in, level_of, paint

HALL = Level(name="Hall", grid=("S" + "." * 19, *["." * 20] * 4, "." * 19 + "E"))
CANDY = Level(name="Candy", grid=("S" + "T" * 19, "T" * 20, "." * 19 + "E"))


def test_a_trail_of_candy_goes_past_the_table_and_undo_comes_back(game):
    editor = game.open("edit", HALL)
    game.press("5")
    paint(game, editor, (0, 1), (19, 1), (19, 2), (0, 2), (0, 3), (19, 3), (19, 4), (0, 4))
    text = answered(game, editor)
    assert "It can be won" in text and "Too big to solve" in text
    assert "× 1.2e24 80 treats" in text and "≤ 1.4e26" in text
    assert "Best found" in text and "best run found" in text
    assert "Best race score" not in text and "best route" not in text
    game.press("ctrl+z")
    text = answered(game, editor)
    assert "Best race score" in text and "Too big to solve" not in text


def test_a_wall_across_the_way_is_noticed(game):
    editor = game.open("edit", CANDY)
    paint(game, editor, (18, 0), (18, 2))
    text = answered(game, editor)
    assert "No way out" in text and "Out of reach" in text


def test_arrows_say_why_there_are_none(game):
    editor = game.open("edit", CANDY)
    game.press("v", ".")
    text = answered(game, editor)
    assert "No arrows: they need a table" in text and "Best moves" not in text


def test_a_board_full_of_treats_has_a_size_and_a_refusal(game):
    editor = game.open("edit", Level(grid=("SE" + "T" * 98, *["T" * 100] * 99)))
    text = answered(game, editor)
    assert "There are over 1,000 treats" in text and "× 5.0e3009" in text


def test_a_trail_of_treats_shows_on_the_largest_board(game):
    editor = game.open("edit", Level(grid=("S" + "." * 99, *["." * 100] * 98, "." * 99 + "E")))
    game.press("5", "q")
    paint(game, editor, (0, 50), (99, 50))
    assert game.context.window.canvas.get_at(at(editor, 80, 50))[:3] == palette.PINK


def test_a_patrol_may_be_of_any_length(game):
    editor = game.open("edit", Level(grid=("S" + "." * 99, *["." * 100] * 6, "." * 99 + "E")))
    corners = [(x, y) for y in range(1, 7) for x in ((0, 99) if y % 2 else (99, 0))]
    game.press("g")
    paint(game, editor, *corners)
    trail = [(x if y % 2 else 99 - x, y) for y in range(1, 7) for x in range(100)]
    assert level_of(editor).patrols == (route_along(tuple(trail)),)
    assert "It can be won" in answered(game, editor)


def test_the_mess_timer_may_be_longer_than_a_table_allows(game):
    editor = game.open("edit", ROOM)
    game.press("f3")
    game.click("Rules")
    fill_in(game, "Mess timer", "5000")
    game.press("escape")
    assert level_of(editor).mess_every == 5000
    assert "Too big to solve" in answered(game, editor)
