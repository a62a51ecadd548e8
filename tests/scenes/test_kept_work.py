"""Nothing that the player made or pasted goes missing."""

import os

from game.learn.trainer import Trainer
from game.scenes.editor import sharing
from game.store.brains import brain_bytes, save_brain
from game.world.compile import compile_level
from game.world.files.share import share_code
from game.world.level import Level
from tests.scenes.racing import await_go

SHORT, LONG = Level(grid=("S.E",), name="Short"), Level(grid=("S...E",), name="Long")


def trained(level, steps):
    trainer = Trainer(compile_level(level))
    trainer.advance(steps)
    return trainer.brain


def test_an_old_brain_races_however_many_newer_ones_there_are(game):
    old = save_brain(trained(SHORT, 123))
    os.utime(old, (1e9, 1e9))
    other = brain_bytes(trained(LONG, 1))
    for number in range(250):
        old.with_stem(f"other-{number}").write_bytes(other)
    game.open("race", SHORT)
    game.click("Your brain")
    assert await_go(game).setup.rival.trained.steps == 123


def test_a_brain_that_is_in_no_file_can_race(game, home):
    brain = trained(SHORT, 77)
    game.open("race", brain.table.level, brain=brain)
    game.click("Your brain")
    assert await_go(game).setup.rival.trained.steps == 77
    assert not (home / "brains").exists()


def test_pasting_several_codes_offers_each(game, monkeypatch):
    text = f"Two for you: {share_code(SHORT)}\n{share_code(LONG)}\n{share_code(LONG)[:30]}"
    monkeypatch.setattr(sharing, "paste_text", lambda: text)
    editor = game.open("edit")
    game.press("ctrl+v")
    assert "3 share codes" in game.text
    game.click("unreadable")
    assert "damaged" in game.text
    game.press("enter", "ctrl+v")
    game.click("Long")
    assert editor.tools.document.level == LONG


def test_a_fresh_brain_races_when_nothing_can_be_saved(game, home):
    home.write_text("not a folder")
    screen = game.open("train", SHORT)
    screen.run.trainer.advance(500)
    game.press("f5")
    game.settle()
    game.click("Your brain")
    assert await_go(game).setup.rival.trained.steps >= 500
