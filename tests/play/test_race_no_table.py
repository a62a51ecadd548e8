"""Races on the rules alone. Small levels are raced both ways, so that the table checks them."""

import random
from statistics import fmean

import pytest
from msgspec.structs import replace

from benchmarks.candy_mazes import candy_maze
from game.play.race import best_found, feature_practice
from game.play.race.best_found import course_for
from game.play.race.controllers import Replay, recording
from game.play.race.course import build_course
from game.play.race.fairness import course_if_raceable
from game.play.race.racer import Racer, Source
from game.play.race.review import compare
from game.play.race.training import RivalTraining
from game.world.compile import compile_level, open_world
from game.world.level import Level, LevelError, Rewards
from game.world.rules import Rules
from game.world.tiles import Tile, TileKind
from tests.plain_rules import random_level

MAZE = candy_maze(7, treats=(40, 40), patrols=(3, 3))


@pytest.fixture(autouse=True)
def few_styles(monkeypatch):
    monkeypatch.setattr(best_found, "_MOST_STYLES", 12)


def both_ways(level, seed=0):
    table = compile_level(level)
    return build_course(table, seed), course_for(Rules(table.level), seed)


def points(course):
    return course.best - course.bonus


def run(course, moves, dice=0):
    return Racer(course, Replay(moves), dice).run()


def test_on_any_level_a_race_goes_the_same_with_a_table_and_without(monkeypatch):
    monkeypatch.setattr(best_found, "_MOST_STYLES", 0)
    monkeypatch.setattr(best_found, "_DICE_ON_ICE", 2)
    rng, compared = random.Random(4), 0
    while compared < 40:
        try:
            level = replace(random_level(rng), treats_needed=0)
            build_course(compile_level(level))
        except LevelError:
            continue
        exact, found = both_ways(level, rng.randrange(9))
        assert found.scoring.pays_once or not exact.scoring.pays_once
        if found.scoring.pays_once != exact.scoring.pays_once:
            continue
        compared += 1
        moves = "".join(rng.choices("urdlw"[: exact.world.n_actions], k=20))
        one, other = (Racer(course, Replay(moves), compared) for course in (exact, found))
        for index in range(len(moves)):
            if one.done or min(one.warmth, other.warmth) == 1:
                break
            one.next_beat(), other.next_beat()
            assert (one.cell, one.restarted(index)) == (other.cell, other.restarted(index))
            assert one.points(index) == other.points(index)
            assert one.score - exact.bonus == pytest.approx(other.score - found.bonus, abs=1e-6)
        assert sum(found.found.sums.values()) == pytest.approx(found.best, abs=1e-6)
        if not exact.world.has_slips:
            best = run(found, found.found.recording)
            assert best.finished
            assert best.score == pytest.approx(found.best)
            assert found.medals.earned_by(best.score) == 3
            assert exact.is_shift or points(found) <= points(exact) + 1e-6


def test_on_mazes_that_can_be_solved_the_best_found_would_earn_the_exact_gold():
    for seed in range(4):
        exact, found = both_ways(candy_maze(seed, treats=(7, 7), patrols=(0, 1)))
        assert exact.medals.earned_by(exact.bonus + points(found)) == 3


@pytest.mark.parametrize(
    ("grid", "fields"),
    [
        (("K..S.D.E",), {}),
        (("T...S.E",), {"treats_needed": 1, "rewards": Rewards(treat=0)}),
        (("eS.....E",), {"legend": {"e": Tile(TileKind.EXIT, -50)}}),
        (("E.S<T<",), {"legend": {"<": Tile(wind="right", strength=9)}}),
        (("S.M..T..M..E",), {"mess_every": 6, "wait": True}),
        (("S....E", "......"), {"patrols": (((3, 0), (2, 0), (3, 0), (4, 0)),)}),
        (("T.S...B",), {"wait": True}),
        (("SB..M",), {"wait": True, "mess_every": 12}),
        (("S..",), {"mess_every": 5}),
    ],
)
def test_the_planner_knows_each_mechanic(grid, fields):
    exact, found = both_ways(Level(grid=grid, **fields))
    assert exact.medals.earned_by(exact.bonus + points(found)) == 3


def test_a_pit_and_freezing_take_back_the_treats():
    course = course_for(open_world(Level(grid=("STO" + "T" * 40, "." * 42 + "E"), max_steps=90)))
    assert course.found
    fell = run(course, "rr")
    assert (fell.state, fell.sums()[Source.TREATS], fell.sums()[Source.FALLS]) == (
        course.start,
        0,
        -20,
    )
    frozen = run(course, "r" + "u" * (course.warmth - 1))
    assert frozen.log[-1].froze
    assert (frozen.state, frozen.sums()[Source.TREATS]) == (course.start, 0)


@pytest.mark.parametrize(
    ("tile", "fields"),
    [
        ("B", {"rewards": Rewards(bed=5)}),
        ("M", {"mess_every": 4, "rewards": Rewards(mess_bad=0)}),
        ("G", {"rewards": Rewards(ghost=10)}),
        (".", {"rewards": Rewards(ghost=10), "patrols": (((1, 0),),)}),
    ],
)
def test_nothing_can_be_farmed_on_the_way_to_an_exit(tile, fields):
    course = course_for(open_world(Level(grid=(f"S{tile}{'T' * 40}E",), **fields)))
    farmer = run(course, "r" + "u" * 80 + "r" * 41)
    assert farmer.finished
    assert farmer.score < course.medals.bronze


def test_on_a_shift_lying_in_bed_is_no_better_than_the_best_found():
    level = Level(grid=("BS" + "T" * 40,), wait=True, rewards=Rewards(bed=30))
    course = course_for(open_world(level))
    assert run(course, "l" + "w" * course.limit).score == course.best


def test_the_same_level_and_seed_give_the_same_course_and_rivals():
    def made(seconds):
        training = RivalTraining(course := course_if_raceable(open_world(MAZE), 0))
        while not training.done:
            training.spend(seconds)
        runs = [recording(Racer(course, rival.controller(1), 1).run()) for rival in training.rivals]
        return course.medals, course.found.moves, runs

    assert made(0) == made(10)


def test_each_rival_trained_longer_races_better_and_gets_out():
    for level in (MAZE, replace(MAZE, slip=0.1)):
        course = course_for(open_world(level))
        rivals = RivalTraining(course).finish()
        runs = [[Racer(course, r.controller(d), d).run() for d in range(20, 26)] for r in rivals]
        assert all(racer.finished for each in runs for racer in each)
        scores = [fmean(racer.score for racer in each) for each in runs]
        steps = [rival.trained.steps for rival in rivals]
        assert {rival.trained.learner for rival in rivals} == {"Linear Q"}
        assert steps == sorted(set(steps))
        assert scores == sorted(scores)
        assert course.medals.bronze < scores[-1] < course.best


def test_the_planner_stands_in_for_a_learner_that_never_gets_out(monkeypatch):
    monkeypatch.setattr(feature_practice, "_BUDGET", 0)
    course = course_for(open_world(MAZE))
    for rival in RivalTraining(course).finish():
        assert rival.trained is None
        assert Racer(course, rival.controller(0)).run().finished


def test_the_estimate_starts_at_the_best_found_and_falls_for_a_wrong_turn():
    course = course_for(open_world(Level(grid=(".S" + "T" * 40 + "E",))))
    for moves, lost in (("", 0), ("rrr", 0), ("l", 2)):
        racer = Racer(course, Replay(moves))
        for _ in moves:
            racer.next_beat()
        assert racer.prospect == pytest.approx(course.best - lost)


def test_the_comparison_adds_up_and_marks_the_moves_that_lost_points():
    course = course_for(open_world(Level(grid=("S." + "T" * 40 + "E", "G" + "#" * 42))))
    racer = run(course, "du" + "r" * 42)
    losses, gaps = compare(racer)
    assert [(loss.beat, loss.cost, loss.better) for loss in losses] == [(1, 10, None)]
    assert {s: gap for s, gap in gaps.items() if gap} == {Source.CLOCK: -2, Source.GHOSTS: -10}
    assert course.best + sum(gaps.values()) == racer.score
