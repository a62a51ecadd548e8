"""The aids on the training screen, and the textbook's numbers without them."""

import numpy as np
import pytest

from game.learn.settings import Settings
from game.scenes.lab.panels.side import DETAIL, UPPER
from game.world.level import Level, Rewards
from game.world.table import Situation
from tests.scenes.test_lab import centre, no_numba, texts_in, trained  # noqa: F401

FREE_MOVES = Level(grid=("S..", ".#.", "..E"), discount=1, rewards=Rewards(step=0, exit=1))


def select(game, label):
    menu = game.scene.view.side.menu
    menu.select([row.label for row in menu.rows].index(label))


def test_each_aid_is_listed_whatever_is_showing_and_has_a_switch(game):
    screen = trained(game, FREE_MOVES, 100)
    game.press("t", "g")
    on = ["scouting", "optimism", "adaptive-steps", "stand-in-discount"]
    while on:
        assert f"Aids: {', '.join(on)}" in game.text
        select(game, f"Aid: {on.pop()}")
        game.press("enter")
        assert screen.run.trainer.aids == tuple(on)
    assert "No aids" in game.text


def test_an_aid_that_only_one_of_two_agents_has_says_whose_it_is(game):
    game.open("train", FREE_MOVES)
    game.press("b")
    game.click("SARSA")
    assert "Aids: scouting (A), " in game.text


def test_a_dial_on_auto_shows_the_number_in_use(game):
    screen = trained(game, FREE_MOVES, 5_000)
    game.press("g")
    shown, task = texts_in(game.drawn(), UPPER.inflate(8, 8)), screen.run.trainer.task
    for label, number in (("Exploring ε", task.epsilon), ("Discount γ", 0.99), ("First guess", 1)):
        figure, mark = shown[shown.index(label) + 1 :][:2]
        assert (float(figure), mark) == (pytest.approx(number, abs=1e-3), "auto")


def test_a_classic_opens_with_no_aids_and_one_row_follows_the_advice_to_use_auto(game):
    screen = trained(game, "cliff", 0, auto=False)
    assert "No aids" in game.text
    assert f"α {screen.run.trainer.task.alpha:g}" in game.text
    game.press("g")
    select(game, "Every setting on auto")
    game.press("enter")
    assert screen.run.trainer.settings == Settings()
    assert "Aids: scouting" in game.text


def test_with_no_aids_an_untried_move_is_a_real_zero_that_gets_an_arrow(game):
    screen = trained(game, "cliff", 1, auto=False)
    game.move(centre(screen, (0, 3)))
    pane = screen.boards.pane
    state = pane.shown.brain.table.state_at((0, 3), Situation())
    assert pane.slice.best[state].tolist() == (pane.shown.brain.tries(state) == 0).tolist()
    assert "(0)" not in texts_in(game.drawn(), DETAIL)
    assert "Its value: 0." in game.text


@pytest.mark.parametrize("level", [FREE_MOVES, "cliff", "gridworld", "frozen-lake-4x4"])
def test_the_arrows_are_the_policy_that_is_measured(game, level):
    screen = trained(game, level, 0, auto=False)
    for _ in range(30):
        screen.run.train(10, 23, None)
        game.frames()
        brain = screen.view.shown.brain
        arrows = screen.boards.pane.slice.best
        assert np.array_equal(arrows, brain.greedy() & brain.known()[:, None])
