"""Every campaign level can be won outright, and keeps to the campaign's rules of design."""

from functools import cache
from itertools import pairwise

import pytest

from benchmarks.simulated_players import cheap_tricks
from game.learn.exact.evaluation import policy_value
from game.learn.exact.problems import find_problems
from game.learn.solver import solve_level
from game.play.race.controllers import Replay, recording
from game.play.race.course import BEATS_A_SECOND, build_course, layout_seed
from game.play.race.race import Race
from game.play.race.racer import Racer
from game.play.race.training import RivalTraining
from game.store.levels import open_entry
from game.store.progress import WORLDS
from tests.perfect_player import Perfect
from tests.scenes.racing import await_result, best_moves, play, start_race

NAMES = [f"{world}-{number:02}" for world in WORLDS for number in range(1, 11)]
GOLD, TOP_RIVAL = 3, 4
RETRIES = 5  # On ice, even perfect play can lose a race.


@cache
def solved(name):
    solution = solve_level(open_entry(name).level)
    return solution, build_course(solution.table)


def replayed(course, rival, moves, dice):
    return Race(course, Replay(moves), rival.controller(dice), dice).run()


@pytest.mark.parametrize("name", NAMES)
def test_good_play_beats_the_top_rival_and_earns_gold_but_idling_beats_nobody(name):
    _, course = solved(name)
    rivals = RivalTraining(course).finish()
    assert all(rival.trained for rival in rivals), "the solver had to stand in for a learner"

    inputs = [recording(Racer(course, Perfect(), dice).run()) for dice in range(RETRIES)]
    races = [replayed(course, rivals[-1], moves, dice) for dice, moves in enumerate(inputs)]
    assert any(race.won and race.rival.finished for race in races)
    assert any(race.medal == GOLD for race in races)

    tricks = cheap_tricks(course)
    for trick in tricks.keys() & {"stand still", "camp on box", "camp in bed"}:
        race = Race(course, tricks[trick](0), rivals[0].controller(0)).run()
        assert (race.won, race.medal) == (False, 0), trick


@pytest.mark.parametrize("name", ["mansion-04", "lake-05", "yard-02"])
def test_the_keys_beat_the_top_rival_and_earn_gold_on_the_race_screen(game, name):
    scene = start_race(game, name, "right", "right", "right")
    play(game, best_moves(scene))
    await_result(game)

    best = game.context.progress.best(open_entry(name).level)
    assert (best.rival_beaten, best.medal) == (TOP_RIVAL, GOLD)


@pytest.mark.parametrize("name", NAMES)
def test_a_level_is_fixed_fits_the_screen_and_draws_no_warning(name):
    solution, course = solved(name)
    level = course.level
    world, number = name.split("-")

    assert find_problems(solution) == []
    assert level.theme == world
    assert 0 < len(level.name) <= 18
    assert 0 < len(level.hint) <= 70
    assert layout_seed(level, 1) == 0
    assert all(slow < fast for slow, fast in pairwise(level.rival_paces))
    if int(number) > 2:
        assert (level.width, level.height) == (20, 9)
        assert 10 <= round(course.par) / BEATS_A_SECOND <= 30


@pytest.mark.parametrize("name", [name for name in NAMES if not name.startswith("yard")])
def test_the_route_that_the_training_screen_teaches_is_the_one_to_race(name):
    solution, course = solved(name)
    raced = policy_value(course.table, solution.policy)
    assert raced == pytest.approx(course.solution.start_value, abs=0.5)
