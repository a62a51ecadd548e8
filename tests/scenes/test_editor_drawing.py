"""Drawing a level, by mouse and by keyboard."""

import msgspec
import pygame
import pytest

from game.learn.generator import generate_level
from game.scenes.editor.layout import BOARD
from game.scenes.editor.settings import REWARDS
from game.scenes.editor.toolbox import all_chars
from game.ui.art.font import text_width
from game.world.level import Level, Rewards
from game.world.tiles import BUILT_IN_TILES, Tile, TileKind
from tests.scenes.editing import ROOM, answered, at, fill_in, level_of, paint

HUGE = Level(name="Huge", grid=("S" + "." * 99, *["." * 100] * 98, "." * 99 + "E"))


def test_a_fast_drag_leaves_no_gaps_and_is_one_step(game):
    editor = game.open("edit", ROOM)
    paint(game, editor, (0, 1), (5, 1))
    assert level_of(editor).grid[1] == "######"
    assert "No way out" in answered(game, editor)
    paint(game, editor, (2, 1), (3, 1), button=3)
    assert level_of(editor).grid[1] == "##..##"
    assert "It can be won" in answered(game, editor)
    game.press("ctrl+z", "ctrl+z")
    assert level_of(editor) == ROOM
    game.press("ctrl+y", "ctrl+shift+z")
    assert level_of(editor).grid[1] == "##..##"


def test_a_drag_that_ends_over_a_panel_still_ends(game):
    editor = game.open("edit", ROOM)
    game.drag(at(editor, 2, 0), (20, at(editor, 2, 0)[1]))
    game.move(at(editor, 3, 3))
    assert level_of(editor).grid == ("###...", *ROOM.grid[1:]) == editor.tools.shown.grid


def test_the_keyboard_does_all_that_the_mouse_does(game):
    editor = game.open("edit", ROOM)
    game.move((20, 150))  # Resting on a tile of the palette, it must not take the arrow keys.
    game.press("5", "shift+left", "shift+up", "right")
    with game.holding("space"):
        game.press("right", "right")
    game.press("delete", "2", "o", "down", "space", "down", "right", "space")
    assert level_of(editor).grid == ("STT...", "...##.", "...##.", ".....E")
    game.press("l", "enter", "up", "left", "enter", "enter", "left", "left", "enter")
    assert level_of(editor).grid == ("STT...", ".##...", ".##...", ".....E")
    game.press("ctrl+x", "ctrl+v", "right", "right", "right", "up", "enter")
    assert level_of(editor).grid == ("STT.##", "....##", "......", ".....E")
    game.press("i", "left", "left", "space", "f", "down", "space", "ctrl+left", "ctrl+shift+up")
    assert level_of(editor).grid == (".TTTT##", ".TTTTTT", ".TTTTTE")


def test_escape_drops_a_stroke_before_it_leaves(game):
    editor = game.open("edit", ROOM)
    game.press("o", "space", "left", "escape")
    assert game.scene is editor
    assert editor.tools.shown == ROOM


def test_tab_reaches_the_panels_and_choosing_returns_to_the_board(game):
    editor = game.open("edit", ROOM)
    game.press("tab", "right", "enter", "shift+left", "shift+up", "space")
    assert level_of(editor).grid[0] == "......"


def test_zoom_and_pan_reach_every_corner_of_the_largest_level(game):
    editor = game.open("edit", HUGE)
    camera = editor.board.view.camera
    assert not camera.scrolls
    game.move(at(editor, 50, 50))
    for _ in range(4):
        game.wheel(1)
    assert camera.cell_size == 16
    for corner in ((0, 0), (99, 0), (0, 99), (99, 99)):
        dx, dy = (-170 if part else 170 for part in corner)
        while not BOARD.contains(camera.rect_of(corner)):
            game.drag(BOARD.center, BOARD.move(dx, dy).center, button=2)
        paint(game, editor, corner)
        assert level_of(editor).char_at(corner) == "#"
    game.press("home")
    assert not camera.scrolls


def test_the_help_line_tells_what_is_under_the_pointer(game):
    editor = game.open("edit", ROOM)
    game.move(at(editor, 5, 3))
    assert "Row 4, column 6 · Exit: reach it to win, pays 20." in game.text
    game.move("9")
    assert "Key: opens every door" in game.text


def test_arrows_step_through_the_treats(game):
    editor = game.open("edit")
    answered(game, editor)
    game.press("v")
    assert "Best moves with nothing held" in game.text
    game.press(".", ".")
    assert "Best moves with 2 treats" in game.text


def test_the_brain_meter_warns_long_before_the_limit(game):
    editor = game.open("edit", HUGE)
    game.press("5")
    paint(game, editor, (10, 10), (15, 10))
    assert "6 treats" in game.text
    assert "≤ 639,936" in game.text


def test_every_field_can_be_set(game):
    editor = game.open("edit", ROOM)
    game.press("g")
    paint(game, editor, (1, 1), (3, 1))
    game.click("Settings")
    for label, text in {"Name": "Crypt", "Author": "Me", "Hint": "Run", "JSON Schema": "s"}.items():
        fill_in(game, label, text)
    game.click("Theme")
    fill_in(game, "Width", "7")
    game.click("Rules")
    game.click("Can wait")
    game.click("Random start")
    numbers = ["Slip", "Random walls", "Treats needed", "Mess timer", "Move limit", "Discount"]
    for label, text in zip(numbers, ["0.25", "2", "1", "8", "50", "0.5"], strict=True):
        fill_in(game, label, text)
    game.click("Rewards")
    names = "Step,Exit,Hole,Cliff,Treat,Ghost,Bed,Mess in the box,Mess elsewhere".split(",")  # noqa: SIM905
    for number, label in enumerate(names, 2):
        fill_in(game, label, str(number))
    game.click("Patrols")
    game.click("Start further on")
    game.click("Rivals")
    game.click("Set paces by hand")
    fill_in(game, "Pace of rival 2", "0.6")
    game.press("escape", "ctrl+t")
    game.click("Kind")
    fill_in(game, "Reward", "-4")
    fill_in(game, "Slip", "0.5")
    game.click("Wind")
    fill_in(game, "Wind strength", "2")
    fill_in(game, "Letter", "é")
    game.press("escape")
    paint(game, editor, (2, 2))
    wanted = Level(
        schema="s",
        name="Crypt",
        author="Me",
        hint="Run",
        theme="lake",
        grid=("S......", ".......", "..é....", ".....E."),
        legend={"é": Tile(TileKind.START, -4, 0.5, "up", 2)},
        rewards=Rewards(*range(2, 11)),
        discount=0.5,
        slip=0.25,
        wait=True,
        random_start=True,
        treats_needed=1,
        patrols=(((2, 1), (3, 1), (2, 1), (1, 1)),),
        mess_every=8,
        random_walls=2,
        max_steps=50,
        rival_paces=(0.55, 0.6, 0.83, 0.96),
    )
    assert level_of(editor) == wanted
    blank, given = map(msgspec.structs.asdict, (Level(grid=()), wanted))
    assert [name for name in given if given[name] == blank[name]] == ["format"]


def test_narrowing_and_widening_again_in_settings_cuts_nothing(game):
    editor = game.open("edit", ROOM)
    game.press("f3")
    game.move("Width")
    game.press("left", "left", "right", "right", "right", "escape")
    assert level_of(editor).grid[3] == ".....E."
    game.press("ctrl+z")
    assert level_of(editor) == ROOM


def test_the_generator_gives_the_level_that_was_asked_for(game):
    editor = game.open("edit")
    game.click("Generate")
    fill_in(game, "Seed", "7")
    game.click("Use it")
    game.until(lambda: game.scene is editor)
    assert level_of(editor) == generate_level("mansion", 11, 9, 2, 7)


def test_a_level_that_cannot_be_won_says_why_instead_of_racing(game):
    editor = game.open("edit", Level(grid=("..E",)))
    answered(game, editor)
    game.press("f5")
    assert game.scene.text == "There is no start. Paint one."


@pytest.mark.parametrize(("there", "back"), [("f5", "f8"), ("f6", "f8"), ("f7", "escape")])
def test_one_key_plays_the_level_and_history_is_there_afterwards(game, there, back):
    editor = game.open("edit", ROOM)
    paint(game, editor, (1, 1))
    game.press(there)
    assert type(game.settle()).__module__.split(".")[2] in ("race", "lab")
    game.press(back)
    assert game.settle() is editor
    game.press("ctrl+z")
    assert level_of(editor) == ROOM


def test_a_treat_stands_out_when_the_largest_board_is_shown_whole(game):
    floor = "." * 100
    editor = game.open(
        "edit", Level(grid=(floor,) * 50 + ("." * 50 + "T" + "." * 49,) + (floor,) * 49)
    )
    canvas = game.context.window.canvas

    def brightest(x, y):
        around = pygame.Rect(0, 0, 8, 8).move_to(center=at(editor, x, y))
        return pygame.surfarray.array3d(canvas.subsurface(around)).max()

    assert brightest(50, 50) > brightest(20, 20) + 80


def test_long_medal_scores_are_shown_in_full(game):
    editor = game.open("edit", Level(grid=("STE",), rewards=Rewards(treat=1234567.25)))
    answered(game, editor)
    course = editor.solver.report.course
    widths = {text: rect.w for text, rect in game.drawn()}
    for score in map(course.show, course.medals):
        assert widths[score] >= text_width(score)


def test_the_palette_and_the_forms_leave_nothing_out():
    assert set(all_chars(ROOM)) == set(BUILT_IN_TILES)
    assert set(REWARDS) == set(Rewards.__struct_fields__)


def test_z_zooms_closer_and_comes_round_to_the_whole_board(game):
    camera = game.open("edit").board.view.camera
    sizes = []
    for key in ("z", "shift+z", "z", "z", "z"):
        game.press(key)
        sizes.append(camera.cell_size)
    assert sizes == [48, 32, 48, 64, 32]


def test_a_new_built_in_tile_is_in_the_palette_with_no_more_work(game, monkeypatch):
    monkeypatch.setitem(BUILT_IN_TILES, "*", Tile(slip=0.9))
    editor = game.open("edit", ROOM)
    game.press("1", "page up", "space")
    assert level_of(editor).char_at(editor.tools.cursor) == "*"
