import os
import subprocess
import sys
from threading import Event

import pygame
import pytest

from game.scenes.dialogs import Confirm, Prompt
from game.scenes.loading import Loading
from game.ui.input.events import Command, FocusLost, PointerDown, PointerMove, Press, Release
from game.ui.scene import Pop, Push, Quit, Shortcut
from game.world.jobs import stop_if_cancelled
from tests.scenes.probe import Probe


@pytest.fixture
def probe(game):
    return game.push(Probe())


def test_wasd_go_by_position(game, probe):
    azerty = {pygame.K_z: pygame.KSCAN_W, pygame.K_q: pygame.KSCAN_A, pygame.K_w: pygame.KSCAN_Z}
    for key, scancode in azerty.items():
        game.post(pygame.KEYDOWN, key=key, scancode=scancode)
    game.post(pygame.KEYDOWN, key=ord("к"), scancode=pygame.KSCAN_R, unicode="к")
    game.press("d", "ctrl+s", "shift+up")
    up, left, right = Command.UP, Command.LEFT, Command.RIGHT
    assert probe.pressed() == [up, left, None, Command.RETRY, right, None, up]


def test_a_held_key_repeats_and_says_so(game, probe):
    game.hold("right", 0.2)
    assert probe.events == [Press(Command.RIGHT, "right"), Release(Command.RIGHT, "right")]
    game.hold("right", 1)
    assert all(event.repeat for event in probe.events[3:-1]) and len(probe.events) > 10
    game.hold("enter", 1)
    assert probe.pressed().count(Command.CONFIRM) == 1


def test_the_latest_held_direction_wins_until_focus_is_lost(game, probe):
    game.key_down("up")
    with game.holding("d"):
        game.frames()
        assert game.context.input.direction is Command.RIGHT
    assert game.context.input.direction is Command.UP
    game.lose_focus()
    assert game.context.input.direction is None
    assert probe.events[-2:] == [Release(Command.UP, "up"), FocusLost()]


def test_a_stick_is_one_direction_and_does_not_chatter(game, probe):
    across, down = pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY
    for axis, value in [(across, v) for v in (5000, 20000, 17000, 20000)] + [(down, 19000)]:
        game.post(pygame.CONTROLLERAXISMOTION, axis=axis, value=value)
    game.frames()
    assert probe.pressed() == [Command.RIGHT]
    game.post(pygame.CONTROLLERAXISMOTION, axis=across, value=0)
    game.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    game.post(pygame.CONTROLLERDEVICEADDED, device_index=9)
    game.frames()
    assert probe.pressed() == [Command.RIGHT, Command.DOWN]
    assert probe.events[-1] == FocusLost()


def test_the_black_bars_take_no_click_but_a_drag_may_cross_them(game, probe):
    game.click((-20, 100))
    assert probe.events == []
    game.drag((5, 100), (-20, 100))
    assert [event.pos for event in probe.events] == [(5, 100), (5, 100), (0, 100), (0, 100)]


def test_a_window_appearing_under_the_pointer_is_no_motion(game, probe):
    game.post(pygame.WINDOWENTER)
    game.click((300, 180))
    assert isinstance(probe.events[0], PointerDown)
    game.wait(0.2)
    game.move((301, 180))
    assert isinstance(probe.events[-1], PointerMove)


def test_a_shortcut_works_by_key_by_the_bar_and_from_the_help_sheet(game):
    used = []
    many = [Shortcut(k, f"Do {k} thing", lambda k=k: used.append(k)) for k in "bcefghijklnoq"]
    game.push(Probe(*many))
    game.hold("b", 1)
    game.click("Do c thing")
    assert "Do q thing" not in game.text
    game.type("?")
    game.click("Do q thing")
    assert used == ["b", "c", "q"]


def test_the_key_bar_follows_the_device(game):
    game.push(Probe(Shortcut(Command.RETRY, "Retry")))
    assert "R Retry" in game.text
    game.press("pad left")
    assert "Y Retry" in game.text and "B Back" in game.text


def test_a_prompt_takes_every_letter_but_the_one_that_opened_it(game):
    names = []
    game.push(
        Probe(Shortcut("n", "Name", lambda: Push(Prompt(game.context, "", "", names.append))))
    )
    game.press("n", "enter")
    assert names == []
    game.type("mad swap? Ü")
    game.press("enter")
    assert names == ["mad swap? Ü"]
    assert not game.context.settings.mute


def test_a_dialog_closes_before_its_action_runs(game, probe):
    game.push(Confirm(game.context, "Leave?", "", {"Stay": None, "Leave": Pop}))
    game.press("right", "enter")
    assert probe.calls == ["removed"]
    assert len(game.app.stack) == 1


@pytest.mark.parametrize("answer", ["enter", "close again"])
def test_closing_the_window_asks_a_buried_scene_and_saves_everything(game, probe, answer):
    probe.closing = lambda: Push(Confirm(game.context, "Unsaved", "", {"Quit": Quit}))
    above = game.push(Probe())
    game.close_window()
    assert "Unsaved" in game.text
    game.press("enter") if answer == "enter" else game.close_window()
    assert not game.running
    assert probe.calls == above.calls == ["saved", "removed"]


def test_a_crash_saves_drafts_and_writes_a_log(game, probe, home, capsys):
    broken = game.push(Probe())
    broken.update = lambda dt: 1 / 0
    broken.save_work = lambda: {}["draft"]
    interval = sys.getswitchinterval()
    assert game.app.run() == 1
    sys.setswitchinterval(interval)
    (log,) = home.glob("crash-*.log")
    assert "ZeroDivisionError" in log.read_text() and "KeyError" in log.read_text()
    assert str(log) in capsys.readouterr().err
    assert probe.calls == ["saved"]


def test_loading_shows_only_when_slow_and_escape_stops_the_work(game):
    stopped = Event()

    def work():
        try:
            while not stopped.wait(0.001):
                stop_if_cancelled()
        finally:
            stopped.set()

    game.app.apply(Push(Loading(game.context, "Huge", work, pytest.fail)))
    game.wait(0.1)
    assert "Huge" not in game.text
    game.wait(0.5)
    assert "Huge" in game.text
    game.press("escape")
    assert stopped.wait(10)


def test_a_refused_level_is_one_line_that_names_the_file(game, tmp_path):
    (path := tmp_path / "sealed.json").write_text('{"grid": ["S#E"]}')
    game.open("race", path)
    assert "sealed.json" in game.scene.text and "exit" in game.scene.text
    game.press("enter")
    assert len(game.app.stack) == 1


def test_a_dropped_file_is_offered_or_refused(game, tmp_path):
    (path := tmp_path / "gift.json").write_text('{"name": "A gift", "grid": ["S.E"]}', "utf-16")
    game.drop(path)
    assert "A gift" in game.text and "Race Train Watch Edit" in game.text
    path.write_text("{")
    assert "gift.json: line 1" in game.drop(path).text


def run_game(*words, code="", **environment):
    variables = {k: v for k, v in os.environ.items() if "DISPLAY" not in k} | environment
    program = f"{code}\nfrom game.cli.main import main\nraise SystemExit(main())"
    command = [sys.executable, "-c", program, *map(str, words)]
    done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stderr.splitlines()


def test_no_display_is_one_line():
    status, (line,) = run_game(SDL_VIDEODRIVER="no-such-driver")
    assert status == 1 and "no display" in line and "shot" in line


def test_plain_pygame_is_one_line():
    status, (line,) = run_game(code="import pygame; del pygame.IS_CE")
    assert status == 1 and "pip install pygame-ce" in line


def test_the_menu_is_pictured_without_the_slow_imports(tmp_path):
    forbid = "import sys; sys.modules.update(scipy=None, numba=None, filelock=None)"
    assert run_game("shot", "--out", tmp_path / "menu.png", code=forbid) == (0, [])
    assert pygame.image.load(tmp_path / "menu.png").size == (1280, 720)


def test_a_dialog_over_a_hidden_scene_stands_on_the_screen_before_it(game):
    game.app.apply(Push(Loading(game.context, "Quick", lambda: None, pytest.fail)))
    game.press("f1")
    assert "Keys" in game.text and "ENDLESS" in game.text
    assert "Quick" not in game.text


def test_help_and_back_keep_their_corner_of_the_key_bar(game):
    assert game.find("F1").right < game.find("Esc").left
    game.press("enter")
    assert game.find("F1").right < game.find("Esc").left
