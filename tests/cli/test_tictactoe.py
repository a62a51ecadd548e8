import json
import signal

import pytest

from game.learn.board_games.tictactoe import TablePlayer


def test_by_default_it_has_no_losing_lines(cli):
    status, out, err = cli("tictactoe", "--json", "--seed", 7)
    result = json.loads(out)
    assert (status, err) == (0, "")
    assert result["losing_lines_as_x"] == result["losing_lines_as_o"] == 0


def test_with_no_games_it_says_that_it_can_be_beaten(cli):
    _, out, _ = cli("tictactoe", "--games", 0)
    assert "77,904 as X, 131,184 as O" in out
    assert "can still be beaten" in out


def test_it_plays_exactly_the_games_asked_for(cli):
    assert json.loads(cli("tictactoe", "--games", 1001, "--json")[1])["games"] == 1001


@pytest.mark.parametrize("games", ["-1", "1.5", "many"])
def test_a_bad_count_is_bad_usage(cli, games):
    assert cli("tictactoe", "--games", games)[0] == 2


def test_ctrl_c_reports_what_was_learned_so_far(cli, monkeypatch):
    train = TablePlayer.train

    def interrupted(player, games):
        signal.raise_signal(signal.SIGINT)
        train(player, games)

    monkeypatch.setattr(TablePlayer, "train", interrupted)
    result = json.loads(cli("tictactoe", "--json")[1])
    assert result["interrupted"] and result["games"] == 1000
    assert 0 < result["losing_lines_as_o"] < 131_184
