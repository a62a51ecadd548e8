import numpy as np
import pytest
from msgspec.structs import replace

from game.play.race import table_practice
from game.play.race.course import build_course
from game.play.race.racer import Racer
from game.play.race.rivals import Ghost
from game.play.race.training import RivalTraining
from game.store.levels import open_entry
from game.world.compile import compile_level
from game.world.level import Level, Rewards

SMALL = Level(grid=("S..G..T", ".#.#.#.", "T..O..E"))
LARGER = Level(grid=("S..G..T..", ".#.#.#.#.", "T..O..G.T", ".#.#.#.#.", "..T.....E"))
LONG = Level(grid=("S...T" + "." * 35, ".#" * 20, "T" + "." * 20 + "T" + "." * 17 + "E"))


def course_of(level):
    return build_course(compile_level(level))


def mean_score(course, rival):
    return np.mean([Racer(course, rival.controller(d), d).run().score for d in range(20)])


def test_each_rival_trained_longer_and_races_better_than_the_last():
    for level in (SMALL, LONG, open_entry("dog").level):
        course = course_of(level)
        rivals = RivalTraining(course).finish()
        steps = [rival.trained.steps for rival in rivals]
        scores = [mean_score(course, rival) for rival in rivals]
        assert steps == sorted(set(steps))
        assert scores == sorted(scores)
        assert course.medals.silver <= scores[-1] < course.best


def test_slicing_and_the_levels_paces_do_not_change_the_snapshots():
    whole = RivalTraining(course_of(SMALL)).finish()
    paces = (0.2, 0.3, 0.4, 1.0)
    sliced = RivalTraining(course_of(replace(SMALL, rival_paces=paces)))
    while not sliced.done:
        sliced.spend(0)
    for one, other, pace in zip(whole, sliced.rivals, paces, strict=True):
        assert one.trained == other.trained
        assert np.array_equal(one.policy, other.policy)
        assert other.pace == pace


def test_a_dog_differs_by_pace_alone():
    rivals = RivalTraining(course_of(open_entry("dog").level)).finish()
    assert {rival.mistake_rate for rival in rivals} == {0}


def test_the_solver_stands_in_for_a_learner_that_runs_out_of_time(monkeypatch):
    monkeypatch.setattr(table_practice, "_Q_STEPS", 50)
    course = course_of(LARGER)
    rivals = RivalTraining(course).finish()
    assert [rival.trained for rival in rivals] == [None] * 4
    assert mean_score(course, rivals[-1]) >= course.medals.silver


def test_a_damaged_recording_is_no_ghost():
    assert Ghost.decode(Ghost(7, "r.d").encode()) == Ghost(7, "r.d")
    for text in ("", "rrd", "x:rrd", "7:", "9" * 5000 + ":r"):
        assert Ghost.decode(text) is None


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mess_ok", [10, 25])
def test_camping_on_the_box_beats_no_rival(seed, mess_ok):
    dog = open_entry("dog").level
    level = replace(dog, rewards=replace(dog.rewards, mess_ok=mess_ok))
    course = build_course(compile_level(level, seed), seed)
    rivals = RivalTraining(course).finish()
    paces = [rival.pace for rival in rivals]
    assert paces == sorted(paces)
    for rival in rivals:
        assert Racer(course, rival.controller(9), 9).run().score > 10 * mess_ok


@pytest.mark.parametrize("stake", [100, 1e9])
def test_every_rival_dares_a_dear_ghost_that_guards_the_only_way(stake):
    rewards = Rewards(treat=stake / 1000, exit=stake, ghost=-stake)
    course = course_of(Level(grid=("STG.T.E", ".O....."), rewards=rewards))
    for rival in RivalTraining(course).finish():
        assert Racer(course, rival.controller(0)).run().finished
