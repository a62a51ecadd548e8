"""The training and watch screens show nothing that is not so."""

import threading

import numpy as np
import pytest

from game.learn.settings import Settings
from game.play.lab import true_values
from game.scenes.lab.panels.side import DETAIL
from game.ui.art.tile_art import item_stack, look_of
from game.world.level import Level, Rewards
from game.world.tiles import Tile, TileKind
from tests.scenes.test_lab import centre, no_numba, saved_brain, texts_in, trained  # noqa: F401


def with_agent(game, level, settings, steps):
    screen = trained(game, level, 1)
    screen.session.change(screen.run, settings)
    screen.session.restart()
    screen.run.train(10, steps, None)
    game.frames(2)
    return screen


@pytest.mark.parametrize(
    ("discount", "words"),
    [
        (None, "Its value: 0.9606. True value at γ 0.99: 0.9606."),
        (0.3, "Its value: 0.0081. True value at γ 0.3: 0.0081."),
    ],
)
def test_values_are_judged_at_the_agents_own_discount(game, discount, words):
    screen = with_agent(game, "gridworld", Settings("value-iteration", discount=discount), 900)
    game.press("4")
    game.move(centre(screen, (0, 2)))
    assert words in game.text
    assert f"wrong arrow at γ {discount or 0.99} (0)" in game.text


def test_a_large_level_is_solved_at_another_discount_while_frames_go_on(game, monkeypatch):
    solve, may_solve = true_values.solve, threading.Event()
    monkeypatch.setattr(true_values, "solve", lambda table: may_solve.wait(30) and solve(table))
    with_agent(game, "mansion-08", Settings("value-iteration", discount=0.9), 200_000)
    game.press("4")
    assert "wrong arrow at γ 0.9 (solving…)" in game.text
    assert not game.scene.boards.pane.slice.wrong.any()
    may_solve.set()
    game.until(lambda: "wrong arrow at γ 0.9 (0)" in game.text)


def test_a_discount_under_which_a_loop_pays_for_ever_has_no_true_values(game):
    with_agent(game, "dog", Settings(discount=1), 500)
    game.press("c", "1", "4", "left")
    assert "no finite true value at γ 1" in game.text


def test_the_random_agent_shows_no_values_and_no_best_moves(game):
    screen = with_agent(game, "gridworld", Settings("random"), 500)
    game.press("c", "3", "4", "t", "left")
    assert screen.boards.table is None
    assert not screen.boards.pane.slice.best.any()
    assert "It keeps no values" in game.text
    assert "▶" not in texts_in(game.drawn(), DETAIL)


def test_watch_mode_gives_the_chances_of_the_policy_that_it_plays(game):
    screen = game.open("watch", "gridworld", brain=saved_brain("gridworld")[1])
    game.move(centre(screen, (2, 0)))
    shown = texts_in(game.drawn(), DETAIL)
    assert (shown.count("1.00"), shown.count("0.00")) == (1, 3)


def test_watch_mode_says_why_an_agent_that_never_leaves_has_not_learned(game, tmp_path):
    level = tmp_path / "row.json"
    level.write_text('{"grid": ["S%sE"], "discount": 0.9}' % ("." * 48))
    screen = game.open("watch", str(level), brain=saved_brain(str(level), 0)[1])
    game.until(lambda: screen.ready)
    assert "Not learned: exits <1% of runs, not 100%" in game.text
    assert "give it longer" in game.text


def test_the_training_screen_says_that_standing_still_beats_leaving(game):
    level = Level(grid=("S.G.E",), discount=1, rewards=Rewards(step=0, exit=1))
    with_agent(game, level, Settings("value-iteration"), 100)
    assert "standing still beats leaving: add a step cost" in game.text


def test_the_table_shows_no_first_guess_to_outdo_the_entry_that_it_boxes(game, monkeypatch):
    screen = with_agent(game, "gridworld", Settings(initial_value=77), 1)
    game.press("t")
    written = []
    monkeypatch.setattr(screen.boards.table, "_write", lambda _, text, *rest: written.append(text))
    screen.boards.table.turn(0)
    assert (written.count("?"), written.count("77")) == (35, 0)


def test_a_ruinous_move_has_a_colour_of_its_own(game):
    screen = trained(game, "gridworld", 3_000)
    game.press("1")
    shares = screen.boards.pane.scale.share(np.array([-1, 0, 0.95, 1]))
    assert np.diff(shares).min() > 0.2


@pytest.mark.parametrize(
    ("kind", "reward", "mark"),
    [
        (TileKind.EXIT, 1, "mark_other"),
        (TileKind.EXIT, 50, "mark_plus"),
        (TileKind.EXIT, -1, "mark_minus"),
        (TileKind.PIT, -1, "mark_other"),
        (TileKind.TREAT, -1, "mark_minus"),
    ],
)
def test_a_badge_never_contradicts_the_sign_of_the_reward(kind, reward, mark):
    look = look_of(Level(grid=("SE",)), Tile(kind, reward=reward))
    assert item_stack("lab", look)[-1] == mark
