from dataclasses import replace

import numpy as np
import pytest

from game.learn.board_games.four_in_a_row import NTuplePlayer
from game.learn.board_games.self_play import best_moves
from game.learn.board_games.tictactoe import DEFAULT_GAMES, TablePlayer
from game.play.board_games.catalogue import FOUR_IN_A_ROW
from game.store.four_in_a_row import KeptPlayers, player_bytes
from game.world.numerals import signed

BOTH = pytest.mark.parametrize("name", ["tictactoe", "four-in-a-row"])
RANKS = (0, 10, 20, 30, 10**9)
A_REPLY = 2.5  # Seconds that are enough for two discs and the robot's slowest thought.


@pytest.fixture(autouse=True)
def quick_ranks(monkeypatch):
    quick = replace(FOUR_IN_A_ROW, ranks=RANKS)
    monkeypatch.setattr("game.scenes.board_games.start.FOUR_IN_A_ROW", quick)


def finish_training(game):
    game.until(lambda: not game.scene.opponent.training, dt=0.1)


def play_out(game, choose):
    cabinet = game.scene
    while not cabinet.match.outcome:
        if cabinet.match.is_turn_of(cabinet.match.you):
            game.click(cabinet.moves[choose(cabinet.match.position)].rect.center)
        game.wait(A_REPLY)


def kept_games(home):
    return [player.games for player in KeptPlayers(home).load()]


def test_both_are_reached_from_one_entry_of_the_title(game):
    game.click("BOARD GAMES")
    game.settle()
    game.click("Four in a row")
    assert game.settle().match.rules.width == 7
    game.press("escape", "pad left", "pad a")
    assert game.settle().match.rules.width == 3


@pytest.mark.parametrize(
    ("name", "keys", "cell"),
    [
        ("tictactoe", ("up", "left", "enter"), 0),
        ("tictactoe", ("pad up", "pad left", "pad a"), 0),
        ("four-in-a-row", ("left", "enter"), 37),
        ("four-in-a-row", ("pad right", "pad down"), 39),
    ],
)
def test_a_move_gets_one_reply_and_nobody_moves_twice(game, name, keys, cell):
    match = game.open(name).match
    game.press(*keys, "right", "enter")
    assert [n for n, mark in enumerate(match.position.board) if mark != "."] == [cell]
    game.wait(A_REPLY)
    assert match.position.board.count("O") == 1


def test_a_taken_square_cannot_be_played(game):
    match = game.open("tictactoe").match
    game.press("enter")
    game.wait(A_REPLY)
    game.press("enter")
    assert match.position.board.count("X") == 1


@BOTH
def test_as_second_player_the_robot_opens_and_a_new_game_drops_its_plan(game, name):
    match = game.open(name).match
    game.click("Swap sides")
    game.wait(A_REPLY)
    assert (match.you, match.position.board.replace(".", "")) == ("O", "X")
    game.press("r")
    game.wait(0.45)
    game.press("x")
    game.wait(A_REPLY)
    assert match.position == match.rules.start


@BOTH
def test_the_figures_are_behind_a_key(game, name):
    cabinet = game.open(name)
    drawn = "131,184" if name == "tictactoe" else "2,405,518"
    game.wait(0.1)
    assert not cabinet.figures.history
    game.press("f")
    game.until(lambda: cabinet.figures.history)
    assert drawn in cabinet.figures.history[-1].facts.values()


def test_a_good_player_beats_the_untrained_robot(game):
    match, teacher = game.open("tictactoe").match, TablePlayer()
    teacher.train(6000)
    play_out(game, lambda position: best_moves(teacher, position)[0])
    assert "You win!" in game.text
    game.press("enter")
    assert (match.position.board, match.tally) == ("." * 9, {"win": 1})


def test_train_fully_lose_then_forget(game):
    cabinet, same = game.open("tictactoe"), TablePlayer(0)
    game.press("t", "f6")
    finish_training(game)
    same.train(DEFAULT_GAMES)
    assert cabinet.opponent.player.values == same.values
    play_out(game, lambda position: min(position.moves))
    assert cabinet.match.tally == {"loss": 1}
    assert "The robot wins" in game.text
    game.click("Forget")
    assert (cabinet.opponent.player.games, cabinet.match.tally) == (0, {})


@BOTH
def test_the_values_shown_are_its_own(game, name):
    cabinet = game.open(name)
    game.press("t")
    finish_training(game)
    values = cabinet.opponent.player.move_values(cabinet.match.position).values()
    assert signed(max(values)) not in game.text
    game.press("v")
    assert " ".join(map(signed, values)) in game.text.replace("★ ", "")


def test_a_gamepad_reaches_the_ranks(game):
    opponent = game.open("four-in-a-row").opponent
    game.press(*["pad right"] * 4, "pad a")
    assert opponent.training


def test_every_rank_is_kept_and_a_weak_one_can_be_met_again(game, home):
    opponent = game.open("four-in-a-row").opponent
    game.click("Gizmage")
    finish_training(game)
    strongest = opponent.player.weights.copy()
    game.press("escape")
    opponent = game.open("four-in-a-row").opponent
    assert np.array_equal(opponent.player.weights, strongest)
    for games in (20, 10, 0, 0):
        game.press("pad lb")
        assert opponent.player.games == games
    assert not opponent.player.weights.any()
    game.click("Gizmage")
    assert np.array_equal(opponent.player.weights, strongest)
    assert kept_games(home) == [10, 20, 30]


@pytest.mark.parametrize("leave", ["t", "escape", "close"])
def test_training_goes_on_behind_a_weaker_rival_and_is_kept_however_it_ends(game, home, leave):
    opponent = game.open("four-in-a-row").opponent
    game.press("f6")
    game.until(lambda: opponent.rank > 0)
    game.click("Rusty")
    game.until(lambda: opponent.trainee == 4 and opponent.players[4].games > 30)
    assert opponent.player.games == 0
    game.close_window() if leave == "close" else game.press(leave)
    assert kept_games(home) == [10, 20, 30, opponent.players[4].games]


def test_long_training_is_saved_as_it_goes(game, home):
    opponent = game.open("four-in-a-row").opponent
    game.press("f6")
    game.until(lambda: opponent.trainee == 4 and opponent.player.games > 30)
    game.frames(dt=31)
    assert kept_games(home)[-1] == opponent.player.games


def test_forgetting_asks_first(game, home):
    game.open("four-in-a-row")
    game.press("t")
    finish_training(game)
    game.press("delete", "enter")
    assert kept_games(home) == [10]
    game.press("delete", "right", "enter", "escape")
    assert kept_games(home) == []


def test_a_damaged_rank_is_set_aside_and_can_be_trained_again(game, home):
    (folder := home / "four-in-a-row").mkdir(parents=True)
    (folder / "rank-2.four").write_bytes(player_bytes(NTuplePlayer(games=10))[:-20])
    (folder / "mine.four").write_bytes(player_bytes(NTuplePlayer(games=30)))
    opponent = game.open("four-in-a-row").opponent
    game.frames()
    assert "rank-2.four was damaged" in game.text
    assert (folder / "rank-2-damaged.four.bak").exists() and opponent.player.games == 30
    game.press("t")
    finish_training(game)
    assert kept_games(home) == [30, 10]


def test_a_second_window_that_got_further_is_not_overwritten(home):
    for games in (900, 50):
        KeptPlayers(home).save(1, NTuplePlayer(games=games))
    assert kept_games(home) == [900]


def test_a_folder_that_cannot_be_written_is_reported_and_play_goes_on(game, home):
    home.mkdir(exist_ok=True)
    (home / "four-in-a-row").touch()
    opponent = game.open("four-in-a-row").opponent
    game.press("t")
    game.until(lambda: "Cannot save rank-2.four" in game.text)
    assert opponent.player.games == 10
