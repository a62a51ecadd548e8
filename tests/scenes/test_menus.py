import pytest

from game.play.race.results import Result, SavedRun
from game.scenes import routes
from game.scenes.menu import DEMO_AFTER, TitleMenu
from game.store.levels import open_entry
from game.store.preferences import Preferences
from game.ui.input.events import Command
from game.world.level import Level
from tests.driver import Driver
from tests.scenes.probe import Probe


@pytest.fixture
def opened(monkeypatch):
    """Each screen that the menus ask for, with its level. A blank scene stands in for it."""
    asked = []

    def opener(name):
        return lambda context, entry=None: (
            asked.append((name, entry and entry.path.stem)) or Probe()
        )

    monkeypatch.setattr(routes, "opener", opener)
    return asked


def my_levels(game):
    game.click("RACE")
    game.click("My levels")
    game.until(lambda: game.scene.ready)


@pytest.mark.parametrize("key", ["enter", "pad a"])
def test_a_newcomer_who_keeps_confirming_lands_in_the_first_race(game, opened, key):
    game.press(key, key)
    game.settle()
    assert opened == [("race", "mansion-01")]


@pytest.mark.parametrize("name", routes.SCREENS)
def test_every_route_leads_somewhere(name):
    assert callable(routes.opener(name))


def test_the_demo_starts_only_when_the_title_is_left_alone_in_view(game, opened):
    for _ in range(2):
        game.frames(10, dt=DEMO_AFTER * 0.09)
        game.press("down")
    assert isinstance(game.scene, TitleMenu)
    game.frames(11, dt=DEMO_AFTER * 0.1)
    game.settle()
    game.press("escape")
    game.lose_focus()
    game.frames(20, dt=DEMO_AFTER * 0.1)
    assert opened == [("demo", None)]
    assert isinstance(game.scene, TitleMenu)


def test_escape_on_the_title_asks_before_quitting(game):
    game.press("escape", "escape", "escape")
    assert "Quit the game?" in game.text
    game.press("enter")
    assert not game.running


def test_a_locked_level_opens_after_a_medal_which_is_shown_and_kept(game, opened, home):
    game.press("enter", "right", "enter", "f6")
    assert "Locked. Win" in game.text and opened == []
    game.press("left", "enter")
    game.settle()
    game.context.record(open_entry("mansion-01"), Result(2, 1, SavedRun(137, 0, "")))
    game.press("escape")
    assert game.scene.selected.built_in == "mansion-02" and "Locked. Win" not in game.text

    again = Driver(home)
    again.press("enter", "left")
    assert "Silver" in again.text and "137" in again.text


def test_the_teachers_setting_opens_everything(game, opened):
    game.click("SETTINGS")
    game.click("Unlock everything")
    game.press("escape")
    game.click("RACE")
    game.press("page down", "down", "down", "right", "f7")
    game.settle()
    assert opened == [("watch", "lake-10")]


def test_the_mouse_selects_a_level_and_then_a_mode(game, opened):
    game.click("TRAIN")
    game.click("Cliff Walking")
    game.move("Dyna Maze")
    game.click("Edit")
    game.settle()
    assert opened == [("edit", "cliff")]


def test_own_levels_are_renamed_deleted_and_brought_back(game):
    for name in ("Alpha", "Beta"):
        game.context.levels.save(Level(name=name, grid=("S.E",)))
    my_levels(game)
    game.press("f2")
    game.type("Zed")
    game.press("enter")
    game.until(lambda: game.scene.ready)
    assert game.scene.selected.title == "Zed"
    game.press("delete", "enter")
    assert [entry.title for entry in game.context.levels.all()] == ["Beta"]
    game.press("ctrl+u")
    game.settle()
    game.press("enter")
    game.until(lambda: game.scene.ready)
    assert game.scene.selected.title == "Zed" and "2 levels" in game.text


def test_a_broken_level_shows_its_line_beside_the_good_ones(game):
    path = game.context.levels.save(Level(name="Good", grid=("S.E",))).path
    path.with_name("bad.json").write_text('{"grid": ["S.Q"]}')
    my_levels(game)
    game.press("right")
    assert "Good" in game.text and "bad.json: grid row 1, column 3" in game.text


def test_a_remapped_key_swaps_with_its_old_owner_and_is_remembered(game, home):
    game.click("SETTINGS")
    game.click("Retry")
    game.press("f5")
    assert "has a job of its own" in game.text
    game.press("w")
    game.click("Gamepad")
    game.click("Pause")
    game.press("x", "pad ls")

    again = Driver(home)
    probe = again.push(Probe())
    again.press("w", "r", "up", "pad ls", "pad start")
    assert probe.pressed() == [Command.RETRY, Command.UP, Command.UP, Command.PAUSE, None]


def test_reset_puts_the_keys_back(game):
    game.click("SETTINGS")
    game.press("page down", "enter", "m")
    assert game.context.settings.keys == {"go-up": "m", "mute": "w"}
    game.click("Reset these")
    assert game.context.settings.keys == {}


def test_damaged_progress_is_announced_and_the_settings_still_load(game, home):
    game.press("m")
    (home / "progress.json").write_text("{")
    again = Driver(home)
    assert "progress.json was damaged" in again.text
    assert again.context.settings == Preferences(mute=True)


def test_the_game_runs_and_says_so_when_it_cannot_save(home):
    home.write_text("a file, where the folder should be")
    game = Driver(home)
    game.press("m")
    assert game.context.settings.mute and "Cannot save settings.json" in game.text
    my_levels(game)
    assert "No levels yet" in game.text


def test_changing_to_a_built_in_tab_reads_no_file(game, monkeypatch):
    game.press("enter")
    monkeypatch.setattr("game.store.levels.read_level", pytest.fail)
    game.press("page down", "page down", "page down")
    assert "House Training" in game.text
