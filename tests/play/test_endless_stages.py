from itertools import pairwise

from benchmarks.endless import simulated_races
from benchmarks.simulated_players import BEGINNER
from game.play.endless import build_stage, recipe_of
from game.play.race.race import Race
from tests.perfect_player import Perfect


def test_each_stage_is_bigger_and_faster_with_a_stronger_rival():
    for recipe, after in pairwise(map(recipe_of, range(1, 46))):
        assert after.width * after.height > recipe.width * recipe.height
        assert after.speed > recipe.speed
        assert after.pace > recipe.pace
        assert after.character >= recipe.character
        assert after.theme != recipe.theme


def test_a_stage_beyond_any_player_is_still_made_and_can_be_won(monkeypatch):
    # Sparing the suite the training, which the scenes' tests cover.
    monkeypatch.setattr("game.play.race.table_practice._MOST_PAIRS", 0)
    stage = build_stage(0, 1_000)
    assert stage.learner is None
    assert Race(stage.course, Perfect(), stage.rival.controller(0)).run().won


def test_a_simulated_beginner_usually_wins_the_first_stage():
    stages = [build_stage(seed, 1) for seed in range(3)]
    won = [race.won for stage in stages for race in simulated_races(stage, BEGINNER, 8)]
    assert sum(won) >= 0.8 * len(won)
