"""Nothing is lost: saving, asking first, drafts, reloading and sharing."""

import json

import pytest
from msgspec.structs import replace

from game.store.drafts import left_behind
from game.ui.input.clipboard import copy_text, paste_text
from game.world.catalogue import find_level
from game.world.files.share import share_code
from game.world.files.writing import level_text
from game.world.level import Level
from game.world.reading import parse_level, read_level
from tests.cli.test_level_files import AS_PEOPLE_SAVE_IT, CLEAN
from tests.driver import Driver
from tests.scenes.editing import ROOM, answered, level_of, name_it, open_saved, paint
from tests.store.test_records import fill_disk

ELSEWHERE = replace(ROOM, grid=("S.T.E",))


def saved_levels(game):
    return [entry.level for entry in game.context.levels.all()]


def test_an_unfinished_level_is_saved_and_opens_again(game):
    editor = game.open("edit", Level(grid=("...",)))
    game.press("ctrl+s")
    name_it(game, "Bare")
    game.press("ctrl+n", "ctrl+o")
    game.settle()
    game.click("Bare")
    assert level_of(editor) == Level(name="Bare", grid=("...",))
    assert "Saved" in game.text


def test_any_name_is_safe(game, home):
    names = ["../x", "CON", "a/b", "a b", "Maze", "maze", "..", "幽霊 🎃"]
    game.open("edit")
    for name in names:
        game.press("ctrl+d")
        name_it(game, name)
    assert sorted(level.name for level in saved_levels(game)) == sorted(names)
    assert [path.name for path in home.parent.iterdir()] == [home.name]


def test_a_taken_name_asks_and_the_replaced_level_can_come_back(game):
    game.context.levels.save(ROOM)
    editor = game.open("edit")
    game.press("ctrl+s")
    name_it(game, "Room")
    assert saved_levels(game) == [ROOM]
    game.click("Replace")
    assert saved_levels(game) == [level_of(editor)]
    assert [entry.level for entry in game.context.levels.deleted()] == [ROOM]


def test_a_built_in_level_is_edited_as_a_copy(game):
    original = read_level(find_level("windy"))
    game.open("edit", "windy")
    game.press("ctrl+s", "enter")
    game.settle()
    assert saved_levels(game) == [replace(original, name=f"{original.name} copy")]
    assert read_level(find_level("windy")) == original


def test_rename_delete_and_undelete(game):
    editor, path = open_saved(game)
    game.press("f2")
    name_it(game, "Hall")
    game.click("File")
    game.click("Delete")
    game.press("enter")
    assert not path.exists()
    game.press("ctrl+u")
    game.settle()
    game.press("enter")
    game.settle()
    assert level_of(editor) == read_level(path) == replace(ROOM, name="Hall")


@pytest.mark.parametrize("answer", ["Save", "Don't save", "Cancel"])
@pytest.mark.parametrize("closing", [False, True])
def test_leaving_with_unsaved_work_asks(game, home, answer, closing):
    editor, path = open_saved(game)
    paint(game, editor, (1, 1))
    painted = level_of(editor)
    game.close_window() if closing else game.press("escape")
    game.click(
        game.scene.controls.widgets[["Save", "Don't save", "Cancel"].index(answer)].rect.center
    )
    assert (editor in game.app.stack) == (answer == "Cancel")
    assert game.running == (answer == "Cancel" or not closing)
    assert (read_level(path) == painted) == (answer == "Save")
    game.stop()
    assert len(list(left_behind(home))) == (answer == "Cancel")


def test_a_save_that_fails_stays_in_the_editor(game, home):
    editor = game.open("edit", ROOM)
    home.mkdir(exist_ok=True)
    (home / "levels").write_text("a file in the folder's place")
    game.press("escape", "enter", "enter")
    game.settle()
    assert "Cannot save" in game.text
    game.press("enter")
    assert game.scene is editor


def test_the_draft_is_back_at_the_next_start_after_a_kill(game, home):
    editor, path = open_saved(game)
    paint(game, editor, (1, 1))
    game.stop()
    again = Driver(home)
    again.frames()
    again.click("Carry on")
    assert level_of(again.settle()) == level_of(editor)
    again.press("ctrl+s")
    again.stop()
    assert read_level(path) == level_of(editor)
    assert not list((home / "drafts").iterdir())


def test_two_games_keep_their_own_drafts(game, home):
    first = game.open("edit", ROOM)
    first.save_work()
    other = Driver(home)
    second = other.open("edit", ELSEWHERE)
    other.frames(2)
    assert other.scene is second
    other.stop()
    game.stop()
    assert {draft.level.grid for _, draft in left_behind(home)} == {ROOM.grid, ELSEWHERE.grid}


def test_a_screenshot_leaves_a_draft_alone(game, home):
    game.open("edit", ROOM)
    game.stop()
    again = Driver(home)
    editor = again.open("edit", "windy")
    again.frames()
    assert not again.scene.ready
    again.app.apply(again.scene.posed())
    assert again.scene is editor
    again.stop()
    assert [draft.level for _, draft in left_behind(home)] == [ROOM]


def test_a_draft_thrown_away_can_come_back_and_a_damaged_one_is_kept(game, home):
    game.open("edit", ROOM)
    game.stop()
    (home / "drafts" / "torn.json").write_text('{"level": "{')
    again = Driver(home)
    again.frames()
    again.click("Throw away")
    assert [entry.level for entry in again.context.levels.deleted()] == [ROOM]
    assert not list(left_behind(home))
    assert len(list((home / "drafts").glob("*.bak"))) == 1


def test_a_file_changed_in_a_text_editor_reloads_even_after_being_broken(game):
    editor, path = open_saved(game)
    path.write_text('{"grid": ["S.Q"]}')
    game.wait(1)
    assert 'room.json: grid row 1, column 3: "Q" is not a tile' in game.text
    assert level_of(editor) == ROOM
    path.write_text(level_text(ELSEWHERE))
    game.wait(1)
    assert level_of(editor) == ELSEWHERE
    assert "not a tile" not in game.text
    game.press("ctrl+z")
    assert level_of(editor) == ROOM


def test_changes_on_both_sides_lose_neither(game):
    editor, path = open_saved(game)
    paint(game, editor, (1, 1))
    mine = level_of(editor)
    path.write_text(level_text(ELSEWHERE))
    game.wait(1)
    game.click("Keep mine")
    game.press("ctrl+s", "enter", "enter")
    game.settle()
    assert saved_levels(game) == [ELSEWHERE, replace(mine, name="Room copy")]


def test_a_file_deleted_elsewhere_counts_as_unsaved(game):
    _, path = open_saved(game)
    path.unlink()
    game.wait(1)
    game.press("escape", "enter")
    assert read_level(path) == ROOM


def test_a_share_code_travels_through_the_clipboard(game):
    editor, _ = open_saved(game)
    game.press("ctrl+a", "ctrl+c", "ctrl+shift+c", "ctrl+n")
    code = paste_text()
    copy_text(f"Try this!\n> {code[:2]}\n> {code[2:]}\n")
    game.press("ctrl+v")
    assert level_of(editor) == ROOM
    copy_text(code[:-9])
    game.press("ctrl+v")
    assert "copy all of it again" in game.text


def test_a_dropped_file_opens_after_asking_about_unsaved_work(game, tmp_path):
    editor = game.open("edit", ROOM)
    path = tmp_path / "gift.json"
    path.write_text(level_text(ELSEWHERE))
    game.drop(path)
    assert level_of(editor) == ROOM
    game.click("Don't save")
    assert level_of(editor) == ELSEWHERE


def test_each_way_of_saving_a_file_gives_the_clean_level_dropped_reloaded_and_saved(game, tmp_path):
    clean, editor = parse_level(CLEAN.encode()), game.open("edit")
    for name, form in AS_PEOPLE_SAVE_IT.items():
        text = json.dumps(form) if isinstance(form, dict) else form
        raw, path = text.encode() if isinstance(text, str) else text, tmp_path / f"{name}.json"
        path.write_bytes(raw)
        game.drop(path)
        assert (level_of(editor), editor.tools.document.path.name) == (clean, path.name)
        game.press("ctrl+s")
        assert path.read_text("utf-8") == level_text(clean)
        path.write_bytes(raw)
        game.frames(8, dt=0.1)
        assert game.scene is editor
        assert (level_of(editor), editor.tools.document.unsaved) == (clean, False)


def test_renaming_does_not_write_to_a_file_outside_the_users_folder(game, tmp_path):
    path = tmp_path / "gift.json"
    path.write_text(typed := '{"grid": ["s . e"]}')
    game.open("edit", path)
    game.press("f2")
    name_it(game, "Mine now")
    assert path.read_text() == typed
    assert "Not saved" in game.text


def test_a_read_only_file_is_never_replaced_and_a_copy_is_offered(game, tmp_path):
    path = tmp_path / "gift.json"
    path.write_text(level_text(ROOM))
    path.chmod(0o444)
    editor = game.open("edit", path)
    paint(game, editor, (1, 1))
    game.press("ctrl+s")
    assert "read-only" in game.text
    game.click("Save a copy")
    name_it(game, "Mine")
    assert read_level(path) == ROOM
    assert saved_levels(game) == [level_of(editor)]


def test_after_keeping_mine_no_undo_is_called_saved(game):
    editor, path = open_saved(game)
    paint(game, editor, (1, 1))
    path.write_text(level_text(ELSEWHERE))
    game.wait(1)
    game.click("Keep mine")
    game.press("ctrl+z")
    assert "Not saved" in game.text
    path.write_text(level_text(ROOM))
    game.wait(1)
    assert "✓ Saved" in game.text


def test_a_save_counts_even_if_the_level_that_it_replaces_cannot_be_moved(game, home):
    game.context.levels.save(ROOM)
    (home / "deleted-levels").write_text("a file in the folder's place")
    editor = game.open("edit", ELSEWHERE)
    game.press("ctrl+s")
    name_it(game, "Room")
    game.click("Replace")
    assert not editor.tools.document.unsaved
    assert "other level of that name stays" in game.text


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ('{"level": "{', "was damaged"),
        ('{"more": ' + "[" * 100_000, "was damaged"),
        ('{"format": 2, "level": []}', "newer version"),
    ],
    ids=range(3),
)
def test_a_draft_that_cannot_be_opened_is_kept_and_mentioned(game, home, content, told):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts" / "left.json").write_text(content)
    game.frames()
    assert told in game.text
    assert [path.read_text() for path in home.glob("drafts/*.json*")] == [content]


def test_a_copied_piece_is_pasted_whatever_else_the_clipboard_holds(game):
    editor = game.open("edit", ROOM)
    copy_text("milk, eggs")
    game.press("ctrl+v")
    assert "Nothing to paste" in game.text
    game.press("ctrl+a", "ctrl+c")
    copy_text("milk, eggs")
    game.press("ctrl+v")
    assert game.scene is editor
    assert editor.tools.pasting


def test_a_code_is_found_under_a_heading_that_looks_like_one(game):
    editor = game.open("edit")
    copy_text(f"TRACTOR 2: the return\n{share_code(ROOM)}")
    game.press("ctrl+v")
    assert level_of(editor) == ROOM


def test_a_long_name_leaves_room_for_the_question_and_for_the_fix(game):
    _, path = open_saved(game, replace(ROOM, name="Wide " * 1000))
    path.write_text('{"grid": ["S.E", "."]}')
    game.wait(1)
    assert "spaces do not count" in game.text
    assert all(rect.right < 640 for _, rect in game.drawn())
    game.press("escape")
    assert "has changes that are not saved" in game.text


def test_a_patrol_far_off_the_board_is_only_a_problem_to_fix(game):
    editor = game.open("edit", replace(ROOM, patrols=(((1, 1), (10**30, -5)),)))
    assert "Patrol off the board" in answered(game, editor)


def test_a_full_disk_is_reported_harms_no_file_and_the_draft_is_tried_again(
    game, home, monkeypatch
):
    editor, path = open_saved(game)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        paint(game, editor, (1, 1))
        editor.save_work()
        game.frames()
        assert "would not survive a crash" in game.text
        game.press("ctrl+s")
        assert "Your level is still here" in game.text
    assert read_level(path) == ROOM
    painted = level_of(editor)
    game.close_window()
    game.close_window()
    assert [draft.level for _, draft in left_behind(home)] == [painted]
