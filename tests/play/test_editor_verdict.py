"""What the solver tells a designer."""

import time
from typing import get_args

import pytest

from game.learn.exact.problems import Topic
from game.play.editor.background_solver import BackgroundSolver
from game.play.editor.brain_size import factors, most_states
from game.play.editor.document import STARTER
from game.play.editor.findings import REFUSALS, WARNING_TAGS
from game.play.editor.level_report import judge
from game.world.catalogue import built_in_levels
from game.world.compile import compile_level
from game.world.level import Cause, Level, Rewards
from game.world.reading import read_level
from game.world.tiles import Tile, TileKind

WALK = tuple(((0, 0),) * length for length in (31, 37))
TRAIL = tuple((x, 0) for x in range(33))


@pytest.mark.parametrize(
    ("grid", "fields", "marks"),
    [
        ("..E", {}, {"✗No start": ()}),
        ("S..", {}, {"✗No exit": ()}),
        ("S#E", {}, {"✗No way out": ((0, 0),), "Sealed exit": ((2, 0),)}),
        ("SDE", {}, {"✗No way out": ((0, 0),), "No key": ((1, 0),), "Sealed exit": ((2, 0),)}),
        ("STE", {"treats_needed": 2}, {"✗Too few treats": ((2, 0),)}),
        ("SE" + "T" * 1001, {}, {"✗Too many treats": ()}),
        ("T" * 33 + "SE", {}, {}),
        ("T" * 33 + "S#E", {}, {"✗No way out": ((33, 0),), "Sealed exit": ((35, 0),)}),
        ("T" * 33 + "SE#T", {}, {"Out of reach": ((36, 0),)}),
        ("T" * 33 + "DSE", {}, {"No key": ((33, 0),), "Out of reach": TRAIL}),
        ("SE", {"patrols": (((5, 0),),)}, {"✗Patrol off the board": ()}),
        ("SE", {"patrols": WALK}, {}),
        ("S#E", {"patrols": WALK}, {"✗No way out": ((0, 0),), "Sealed exit": ((2, 0),)}),
        ("SME", {"mess_every": 5000}, {"Too few moves": ()}),
        ("S.E", {"random_walls": 1}, {"✗Too many random walls": ()}),
        ("SB", {"discount": 1}, {"✗Pays for ever": ((1, 0),)}),
        ("SM", {"discount": 1, "mess_every": 20}, {"✗May never end": ((0, 0),)}),
        ("SB~E", {"discount": 1 - 1e-12}, {"✗Too slow to end": ()}),
        ("SE#T", {}, {"Out of reach": ((3, 0),)}),
        ("DSE", {}, {"No key": ((0, 0),)}),
        ("BSE", {}, {"Better than leaving": ((0, 0),)}),
        ("OS...E", {"rewards": Rewards(pit=0, exit=0)}, {"Holes beat finishing": ((0, 0),)}),
    ],
)
def test_each_problem_is_marked_in_plain_words(grid, fields, marks):
    *_, report = judge(Level(grid=(grid,), **fields), 0)
    assert {"✗" * f.blocks + f.tag: f.cells for f in report.findings} == marks
    assert report.playable != any(tag.startswith("✗") for tag in marks)
    for finding in report.findings:
        assert finding.message[0].upper() == finding.message[0]
        assert not any(jargon in finding.message for jargon in ("field", "_", '"', "["))


def test_every_cause_and_topic_has_words():
    assert set(REFUSALS) == set(Cause) - {Cause.TOO_LONG_TO_RACE, Cause.TOO_MANY_STATES}
    assert set(WARNING_TAGS) == set(get_args(Topic))


def test_a_refusal_gives_the_number_that_would_do():
    (report,) = judge(Level(grid=("S.E", "..."), random_walls=4), 0)
    assert "Use at most 3," in report.findings[0].message


def test_a_level_too_long_to_race_can_still_be_trained_on():
    level = Level(grid=("O" * 12, "S" + "." * 10 + "E", "O" * 12), slip=0.6)
    *_, report = judge(level, 0)
    assert report.playable
    assert report.findings[-1].tag == "Too long to race"


def test_a_new_level_is_raceable_and_its_route_earns_the_best_score():
    *_, report = judge(STARTER, 0)
    assert not report.findings
    assert report.course.bonus + sum(move.reward for move in report.route) == report.course.best
    assert [len(stage.taken) for stage in report.stages] == [0, 1, 2]


def test_with_no_table_the_route_earns_the_best_score_found():
    first, report = judge(Level(grid=("S" + "T" * 19, "T" * 20, "." * 19 + "E")), 0)
    assert first.playable and first.has_no_table and not first.course
    assert report.route[-1].landing == (19, 2) and not report.solution
    course = report.course
    assert course.bonus + sum(move.reward - course.drain for move in report.route) == course.best


def test_a_shifts_route_comes_with_its_score_and_earns_it():
    # A learner this impatient would stay in the near bed, but a race is won in the far one.
    legend = {"a": Tile(TileKind.BED, reward=5)}
    _, report, _ = judge(Level(grid=("BS.....a",), legend=legend, discount=0.3), 0)
    assert [move.landing[0] for move in report.route] == [2, 3, 4, 5, 6, 7, 7]
    lying_in = (report.course.limit - len(report.route)) * report.route[-1].reward
    assert sum(move.reward for move in report.route) + lying_in == report.course.best


def test_brain_size_names_its_factors_and_bounds_the_real_count():
    level = Level(grid=("SKTT", "#.OE"), mess_every=4, patrols=(((1, 1),) * 6,))
    assert [factor.times for factor in factors(level)] == [5, 4, 2, 12]
    for built_in in built_in_levels()[:12]:
        level = read_level(built_in.path)
        assert compile_level(level).n_states <= most_states(level)


def test_an_answer_about_an_earlier_level_is_never_given():
    solver = BackgroundSolver(0)
    solver.consider(Level(grid=("S.E",)))
    time.sleep(0.05)
    solver.consider(Level(grid=("S#E",)))
    while solver.thinking:
        assert solver.report is None or not solver.report.playable
        time.sleep(0.001)
        solver.update(0.01)
    assert solver.report.findings[0].tag == "No way out"
