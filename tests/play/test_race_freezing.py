"""The best score, which sets the medals, is one that perfect play really averages."""

from statistics import fmean, stdev

import pytest

from game.play.race.course import build_course
from game.play.race.racer import Racer
from game.play.race.review import review
from game.world.compile import compile_level
from game.world.level import Level
from tests.perfect_player import Perfect

RUNS = 3_000


@pytest.mark.parametrize("grid", [("S...E",), ("ST..E", "..O..")])
def test_it_counts_the_times_that_ice_makes_perfect_play_freeze(grid):
    course = build_course(compile_level(Level(grid=grid, slip=0.6, max_steps=5)))
    racers = [Racer(course, Perfect(), dice).run() for dice in range(RUNS)]
    scores = [racer.score for racer in racers]
    margin = 3 * stdev(scores) / RUNS**0.5
    assert fmean(scores) == pytest.approx(course.best, abs=margin)
    assert course.bonus + course.solution.start_value > fmean(scores) + margin
    for racer in racers[:50]:
        found = review(racer)
        costs = found.freeze_cost + found.unfinished_cost
        assert course.best - costs + found.luck == pytest.approx(racer.score)
