from functools import cache

import pytest

from game.learn.board_games.self_play import best_moves
from game.learn.board_games.tictactoe import ALPHA, DEFAULT_GAMES, START, TablePlayer, table


def positions():
    return table().positions


def after(state, square):
    return table().options[state][list(positions()[state].moves).index(square)]


@cache
def trained(seed):
    player = TablePlayer(seed)
    player.train(DEFAULT_GAMES)
    return player


@cache
def minimax(state):
    position = positions()[state]
    if not position.moves:
        return {"X": 1, "O": -1, None: 0}[position.winner]
    return (max if position.turn == "X" else min)(map(minimax, table().options[state]))


def states_of(*squares):
    states = [START]
    for square in squares:
        states.append(after(states[-1], square))
    return states


def test_the_rules_give_the_known_counts():
    ends = [position.winner for position in positions() if not position.moves]
    assert len(positions()) == 5478
    assert (ends.count("X"), ends.count("O"), ends.count(None)) == (626, 316, 16)


def test_an_untrained_agent_can_lose_every_game_that_can_be_lost():
    # Of the 255,168 possible games, O wins 77,904 and X wins 131,184.
    player = TablePlayer()
    assert (player.losing_lines("X"), player.losing_lines("O")) == (77_904, 131_184)


def test_one_game_on_paper():
    player, game = TablePlayer(), states_of(0, 3, 1, 4, 2)
    player.learn(game)
    # O's last move was a blunder, and it has others still worth 0, so the news stops there.
    assert [player.values[state] for state in game] == [0, 0, 0, 0, ALPHA, 1]
    player.learn(game)
    assert player.values[game[-2]] == pytest.approx(ALPHA + ALPHA * (1 - ALPHA))


def test_training_depends_on_the_seed_and_not_on_the_slicing():
    whole, sliced, other = TablePlayer(1), TablePlayer(1), TablePlayer(2)
    whole.train(500)
    other.train(500)
    for games in (1, 0, 333, 166):
        sliced.train(games)
    assert whole.values == sliced.values != other.values


@pytest.mark.parametrize("seed", [0, 1, 10**18])
def test_it_cannot_be_beaten_by_default(seed):
    assert trained(seed).losing_lines("X") == trained(seed).losing_lines("O") == 0


def test_it_plays_perfectly_from_every_position_and_never_puts_off_a_win():
    for state, position in enumerate(positions()):
        wins = {square for square in position.moves if positions()[after(state, square)].winner}
        for square in best_moves(trained(0), position):
            assert minimax(after(state, square)) == minimax(state)
            assert square in wins or not wins


def test_the_search_follows_a_bad_move_that_merely_ties():
    player = TablePlayer()
    player.values = [minimax(state) for state in range(len(positions()))]
    assert player.losing_lines("O") == 0
    player.values[states_of(4, 1)[-1]] = 0
    assert player.losing_lines("O") > 0
