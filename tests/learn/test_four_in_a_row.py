import math
import random
from functools import cache, reduce

import numpy as np
import pytest

from game.learn.board_games.four_in_a_row import ALPHA, DISCOUNT, UNIT, NTuplePlayer
from game.learn.board_games.n_tuples import layout
from game.learn.board_games.practice import Practice
from game.learn.board_games.rules import FOUR_IN_A_ROW as RULES
from game.learn.board_games.self_play import (
    best_moves,
    blocker_moves,
    share_won_against_blocker,
    winning_moves,
)
from game.learn.engines import turbo

DRAWN_GAME = "010101101010232323323232454545545454666666"


@pytest.fixture(autouse=True)
def nothing_loaded(monkeypatch):
    monkeypatch.setattr(turbo, "_loaded", {})


def after(columns):
    return reduce(RULES.after, map(int, columns), RULES.start)


def practised(player, games):
    Practice(player).work(games, seconds=600)
    return player


@cache
def trained():
    return practised(NTuplePlayer(), 3000)


def random_games(count):
    dice = random.Random(0)
    for _ in range(count):
        position, columns = RULES.start, []
        while position.moves:
            columns.append(dice.choice(list(position.moves)))
            position = RULES.after(position, columns[-1])
        yield columns


def test_the_rules_give_the_known_counts():
    positions, counts = [RULES.start], []
    for _ in range(7):
        reached = (RULES.after(each, move) for each in positions for move in each.moves)
        positions = list({each.board: each for each in reached}.values())
        counts.append(len(positions))
    assert counts == [7, 49, 238, 1120, 4263, 16422, 54859]
    assert sum(each.winner == "X" for each in positions) == 728
    assert len(RULES.lines) == 69


def test_a_full_board_is_a_draw_and_worth_nothing():
    assert (after(DRAWN_GAME).winner, after(DRAWN_GAME).moves) == (None, {})
    assert trained().move_values(after(DRAWN_GAME[:-1])) == {6: 0}


def test_the_learners_own_board_agrees_with_the_rules_and_with_the_values_shown():
    player = trained().copy()
    for columns in random_games(40):
        position = RULES.start
        for column in columns:
            assert player.can_win() == bool(winning_moves(RULES, position, position.turn))
            position = RULES.after(position, column)
            total = player.total(player.moves % 2) + player.gain(column)
            assert math.tanh(total * UNIT) == player.value_of(position)
            player.drop(column)
            assert 0 <= player.places.min() <= player.places.max() < layout().size
        while player.moves:
            player.take_back()
        assert np.array_equal(player.places, layout().start)


def test_a_position_and_its_mirror_image_are_worth_the_same():
    for columns in random_games(20):
        mirrored = after(6 - column for column in columns)
        assert trained().value_of(after(columns)) == trained().value_of(mirrored) != 0


def test_one_update_on_paper():
    player = NTuplePlayer()
    player.drop(3)
    places, uses = np.unique(player.places, return_counts=True)
    player.learn(1.0)  # The other side could win from here.
    step = round(-DISCOUNT * ALPHA / uses.sum() / UNIT)
    assert np.array_equal(np.flatnonzero(player.weights), places)
    assert np.array_equal(player.weights[0, places], step * uses)


def test_training_depends_on_the_seed_and_not_on_the_slicing_or_the_stand_ins():
    bare, sliced = NTuplePlayer(1), NTuplePlayer(1)
    bare.train(30)
    for games in (1, 1, 12, 30):
        practised(sliced, games)
    assert np.array_equal(bare.weights, sliced.weights)
    assert not np.array_equal(bare.weights, practised(NTuplePlayer(2), 30).weights)


def test_both_engines_give_identical_weights(tmp_path):
    pytest.importorskip("numba")
    plain, fast = trained(), practised(NTuplePlayer(), 10)
    # Not `turbo.load`, which hides whatever numba refuses.
    turbo._loaded[NTuplePlayer.name] = turbo.compile_agent(NTuplePlayer, tmp_path)
    assert Practice(fast).engine == "numba"
    assert np.array_equal(plain.weights, practised(fast, plain.games).weights)


def test_the_blocker_wins_before_it_blocks():
    assert blocker_moves(RULES, after("01010")) == [0]
    assert blocker_moves(RULES, after("0101012")) == [1]
    assert len(blocker_moves(RULES, after("01"))) == 7


def test_a_few_seconds_of_training_beat_the_blocker_three_times_in_four():
    assert share_won_against_blocker(NTuplePlayer(), 100) < 0.3
    assert share_won_against_blocker(trained(), 200) >= 0.75


def test_it_takes_a_win_but_must_learn_to_block():
    assert best_moves(NTuplePlayer(), after("010101")) == [0]
    assert len(best_moves(NTuplePlayer(), after("30303"))) == 7
    assert best_moves(trained(), after("30303")) == [3]
