"""A user's agent file on the lab's screens."""

import json
import os
import zipfile

import numpy as np
import pygame
import pytest

from game.cli.learner_options import chosen_agent
from game.cli.main import main
from game.learn.settings import OwnAgentSettings
from game.scenes.lab.panels.side import DETAIL
from game.scenes.lab.watch import WatchScreen
from game.store import brains
from game.store.agent_files import agents_folder, starter_agent
from game.store.recent_brains import recent_brains
from game.world.level import Level
from tests.scenes.test_lab import centre, no_numba, saved_brain, texts_in, trained  # noqa: F401

TARGET = "target = reward + self.discount * ahead"


@pytest.fixture
def file(home):
    """The starter, which also notes the id of each process that runs it."""
    agents_folder().mkdir(parents=True)
    path = agents_folder() / "mine.py"
    note = f"\nimport os\nprint(os.getpid(), file=open({str(home / 'pids')!r}, 'a'), flush=True)\n"
    path.write_text(starter_agent().decode() + note)
    return path


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def pids(home):
    return list(map(int, (home / "pids").read_text().split())) if (home / "pids").exists() else []


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def opened(game, file, mode="train", level="billy"):
    return game.open(mode, level, agent=chosen_agent(str(file)))


def test_a_listed_file_runs_only_when_chosen_and_starts_from_nothing(game, file, home):
    screen = trained(game, "billy", 2_000, auto=False)
    before = screen.run.trainer.settings
    game.press("g", "enter")
    assert "mine.py your own" in game.text
    assert not pids(home)
    game.click("mine.py")
    assert "Starting mine.py" in game.text
    assert not screen.view.shown.brain.known().any()
    assert brains.read_label(recent_brains()[0]).progress.steps == 2_000
    game.until(lambda: screen.run.learned)
    task = screen.run.trainer.task
    assert (task.alpha, task.epsilon) == (before.alpha, before.epsilon)


def test_with_no_files_the_list_says_how_to_get_one(game):
    game.open("train", "billy")
    game.press("b")
    assert "trick-or-retreat new-agent" in game.text


def test_nothing_is_shown_that_is_not_known_of_it(game, file):
    screen = opened(game, file)
    game.until(lambda: screen.run.learned)
    game.press("p")
    assert "given ε" in game.text
    assert "by chance" not in game.text
    game.move(centre(screen, (0, 0)))
    assert texts_in(game.drawn(), DETAIL).count("-") == 4


def test_a_fault_is_shown_with_its_line_and_saving_tries_again(game, file, home):
    screen = opened(game, file)
    game.until(lambda: screen.run.learned)
    game.press("-")
    game.frames(31, 1)  # So long that leaving would ask.
    run = screen.run
    edit(file, TARGET, "target = rewrd")
    game.until(lambda: screen.session.fault)
    line = file.read_text().splitlines().index("        target = rewrd") + 1
    for words in (f"mine.py, line {line}", "target = rewrd", "NameError", "Save the file"):
        assert words in game.text
    assert brains.read_label(recent_brains()[0]).progress.steps == run.trainer.steps
    edit(file, "target = rewrd", TARGET)
    game.until(lambda: screen.run.learned)
    assert "Save the file" not in game.text
    assert len(pids(home)) == 3
    game.until(lambda: not any(map(is_alive, pids(home)[:2])))


def test_an_agent_that_never_returns_leaves_the_screen_alive_and_ends_with_it(game, file, home):
    edit(file, TARGET, "while True: pass")
    screen = opened(game, file)
    game.until(lambda: "Waiting for mine.py" in screen.session.delay)
    game.press("c", "space", "n", "+")
    assert "colours" in screen.boards.layers
    game.press("escape")
    assert game.scene is not screen
    game.until(lambda: not is_alive(pids(home)[0]))


def test_side_by_side_it_keeps_step_with_ours_and_ends_when_dropped(game, file, home):
    screen = game.open("train", "billy")
    game.press("b")
    game.click("mine.py")
    ours, mine = screen.session.runs
    game.press("space", "space", "space")
    game.until(lambda: not mine.awaits_step)
    assert ours.trainer.steps == mine.trainer.steps > 0
    game.press("0")
    game.until(lambda: ours.learned and mine.learned)
    game.click(screen.boards.panes[0].header.center)
    game.press("b")
    assert screen.session.runs == [ours]
    game.until(lambda: not is_alive(pids(home)[0]))


def test_a_typed_number_keeps_the_file_and_what_it_has_learned(game, file):
    screen = opened(game, file)
    game.until(lambda: screen.session.is_done)
    game.press("p", "g", "down", "enter")
    game.type("0.37")
    game.press("enter", "escape", "space")
    game.until(lambda: not screen.run.awaits_step)
    assert isinstance(screen.run.trainer.settings, OwnAgentSettings)
    assert screen.run.trainer.task.alpha == 0.37
    assert "what learn() made it" in game.text
    assert screen.run.learned


def test_the_warm_up_shows_a_fault_and_goes_on_to_watch_once_it_is_mended(game, file, home):
    edit(file, "def act(", "def acts(")
    warm_up = opened(game, file, "watch")
    game.until(lambda: warm_up.ready)
    assert "MyAgent has no act method" in game.text
    edit(file, "def acts(", "def act(")
    game.until(lambda: warm_up._session.runs[0].trainer.steps > 3_000)
    game.press("enter")
    assert isinstance(game.settle(), WatchScreen)
    game.until(lambda: game.scene.ready and not any(map(is_alive, pids(home))))
    assert "Learned" in game.text


def test_its_saved_brain_watches_and_races_but_runs_no_file(game, file, home, monkeypatch):
    screen = opened(game, file)
    game.until(lambda: screen.session.is_done)
    game.press("ctrl+s", "escape")
    (path,), runs = brains.saved_brains(), len(pids(home))
    monkeypatch.chdir(file.parent)
    game.open("watch", "billy", brain=path)
    game.until(lambda: game.scene.ready)
    assert "Learned" in game.text
    game.open("race", "billy", brain=path)
    assert "Your brain" in game.text
    screen = game.open("train", "billy", brain=path)
    values = screen.view.shown.brain.action_values()
    for keys in (["space"], ["p"], ["n"]):
        game.press(*keys)
        assert "choose an agent" in game.text
    assert "Save the file" not in game.text
    game.press("g", "enter")
    game.click("SARSA")
    assert np.allclose(screen.view.shown.brain.action_values(), values)
    assert screen.session.is_running
    assert len(pids(home)) == runs


@pytest.mark.parametrize("names_the_field", [False, True])
def test_no_stored_file_can_make_an_agent_file_run(game, file, home, tmp_path, names_the_field):
    settings = {"agent": str(file)} | ({"file": str(file)} if names_the_field else {})
    with (
        zipfile.ZipFile(saved_brain("billy")[1]) as old,
        zipfile.ZipFile(tmp_path / "x.brain", "w") as new,
    ):
        header = json.loads(old.read("brain.json")) | {"settings": settings}
        for name in set(old.namelist()) - {"novelty"}:
            new.writestr(name, json.dumps(header) if name == "brain.json" else old.read(name))
    game.open("train", "billy", brain=tmp_path / "x.brain")
    game.press("space", "r", "space")
    assert ("damaged" if names_the_field else "choose an agent") in game.text

    # A share code holds a level, and nothing else.
    level = Level(grid=("S.E",), name=str(file), hint=str(file))
    assert not game.open("train", level).session.files
    (tmp_path / "level.json").write_text(json.dumps({"grid": ["S.E"]} | settings))
    game.drop(tmp_path / "level.json")
    assert "cannot be opened" in game.text

    page = {
        "level": "billy",
        "agents": [settings],
        "text": "x",
        "tasks": [{"say": "x", "steps": 1}],
    }
    (home / "lessons").mkdir()
    (home / "lessons" / "x.json").write_text(json.dumps({"title": "Mine", "pages": [page]}))
    game.open("lessons")
    game.press("up", "enter")
    game.settle()
    assert "agent" in game.scene.text
    assert not pids(home)


@pytest.mark.parametrize("mode", [[], ["--mode", "race"]])
def test_shot_takes_an_agent(file, tmp_path, mode, monkeypatch):
    monkeypatch.setattr("game.learn.agents.traits.Traits.default_steps", lambda *_: 3_000)
    out = tmp_path / "x.png"
    assert main(["shot", "billy", "--agent", str(file), "--out", str(out), *mode]) == 0
    assert pygame.image.load(out).size == (1280, 720)


def test_a_missing_file_is_refused_before_a_window_opens(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("game.ui.window.Window", pytest.fail)
    assert main(["play", "billy", "--agent", str(tmp_path / "no.py")]) == 1
    assert "no.py: No such file" in capsys.readouterr().err
