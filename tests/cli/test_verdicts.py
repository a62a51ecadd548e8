"""What `train`, `compare` and `check` say of agents and levels that are easy to misjudge."""

import json
import math

import pytest

from game.learn.exact.evaluation import Outcome
from game.learn.training.comparison import Point, Trial
from game.play.editor.level_report import judge
from game.ui.charts.comparison import _series
from game.world.bundled import bundled
from game.world.catalogue import built_in_levels
from game.world.reading import read_level

LONG_ROW = {"grid": ["S" + "." * 48 + "E"], "discount": 0.9}
BENDS = ["#" * 40 + ".", "." * 41, "." + "#" * 40, "." * 41]
SNAKE = {"grid": ["S" + "." * 40, *(BENDS * 6)[:-1], "." * 40 + "E"]}
IDLE = {"grid": ["S.G.E"], "discount": 1, "rewards": {"step": 0, "exit": 1}}
DROWNING = {"grid": ["S~~~O~~~", "~~O~~~O~", "~~~~O~~~", "O~~~~~OE"]}
EARLY_END = {"grid": ["B..", ".S.", "..M"], "wait": True, "mess_every": 8, "max_steps": 4}


def bridge(ice, floor=0):
    row = "S" + "~" * ice + "." * floor + "E"
    return {"grid": ["O" * len(row), row, "O" * len(row)]}


@pytest.fixture
def ask(cli, level_file, monkeypatch, tmp_path):
    monkeypatch.setenv("TRICK_OR_RETREAT_TURBO", "0")
    monkeypatch.chdir(tmp_path)

    def run(command, level, *words):
        level = level if isinstance(level, str) else level_file(level)
        return json.loads(cli(command, level, *words, "--json")[1])

    return run


@pytest.mark.parametrize(
    ("level", "words", "advice"),
    [
        (LONG_ROW, "--agent random --steps 500", "an agent that learns"),
        (SNAKE, "--steps 0", "give it longer"),
    ],
)
def test_an_agent_that_never_leaves_has_not_learned(ask, cli, level_file, level, words, advice):
    result = ask("train", level, *words.split())
    assert result["greedy_value"] == pytest.approx(result["optimal_value"], rel=0.02)
    assert (result["learned"], result["exit_rate"] < 0.01) == (False, True)
    out = cli("train", level_file(level), *words.split())[1]
    assert f"not learned ({result['why_not']})" in out
    assert advice in out
    assert ("Best moves" in out) == ("random" not in words)


def test_train_gives_the_exit_rate_and_the_undiscounted_score(ask):
    result = ask("train", LONG_ROW, "--agent", "value-iteration")
    assert (result["learned"], result["exit_rate"], result["mean_score"]) == (True, 1, -28)


def test_train_says_why_a_settled_planner_stands_still(ask):
    result = ask("train", IDLE, "--agent", "value-iteration")
    assert (result["learned"], result["why_not"]) == (False, "it may never finish")
    assert result["warnings"] == ask("check", IDLE)["levels"][0]["warnings"] != []


@pytest.mark.parametrize(
    ("level", "words", "cure"),
    [
        (IDLE, "standing still beats leaving; add a step cost", {"rewards": {"step": -0.1}}),
        (IDLE, "make the exit pay more", {"rewards": {"step": 0, "exit": 20}}),
        ({"grid": ["S..G....E"], "discount": 0.5}, "raise the discount", {"discount": 0.99}),
        ({"grid": ["S.B...E"], "slip": 0.2}, "a loop pays better", {"rewards": {"bed": -1}}),
        ({"grid": ["OS" + "." * 60 + "E"]}, "make holes cost more", {"rewards": {"pit": -99}}),
        (DROWNING, "drowns in 78% of runs; make holes cost more", {"rewards": {"pit": -200}}),
        (bridge(6), "of runs; put less ice beside the holes", bridge(1, 5)),
        (bridge(26), "too long to race; shorten the way", bridge(1)),
        (bridge(12), "luck decides the race", bridge(1, 11)),
        (EARLY_END, "end before the first mess; raise the move limit to 40", {"max_steps": 40}),
        (LONG_ROW | {"max_steps": 9}, "raise the move limit to 144", {"max_steps": 144}),
    ],
)
def test_check_warns_as_the_editor_does_and_its_advice_works(ask, level_file, level, words, cure):
    warnings = ask("check", level)["levels"][0]["warnings"]
    assert any(words in warning for warning in warnings)
    *_, verdict = judge(read_level(level_file(level)), 0)
    for warning, finding in zip(warnings, verdict.findings, strict=True):
        assert warning.replace(";", ".").endswith(finding.message.lower().rstrip("."))
    assert ask("check", level | cure)["levels"][0]["warnings"] == []
    # A move limit binds only an agent that walks.
    agent = "prioritized-sweeping" if "max_steps" in cure else "value-iteration"
    assert ask("train", level | cure, "--agent", agent)["learned"]


def test_no_built_in_level_draws_a_warning(cli):
    assert "warning" not in cli("check", *(level.name for level in built_in_levels()))[1]


def test_compare_drops_no_failure(ask):
    words = ["--agents", "sarsa", "--episodes", 20, "--seeds", 12, "--workers", 1]
    (sarsa,) = ask("compare", "gridworld", *words)["agents"]
    assert 0 < sarsa["learned"] < 6 < sarsa["endless"]
    assert sarsa["greedy_value"] is sarsa["greedy_spread"] is sarsa["learned_by_step"] is None
    alone = [ask("train", "gridworld", "--agent", *words[1:4], "--seed", n) for n in range(12)]
    for key in ("exit_rate", "mean_score"):
        assert sarsa[key] == pytest.approx(sum(run[key] for run in alone) / 12)
    assert sarsa["learned"] == sum(run["learned"] for run in alone)


def test_a_mean_curve_drops_no_failure():
    good = [Point(1, 1, 5, 1, 1), Point(2, 2, 5, 1, 1)]
    stuck = [Point(1, 1, -4, -2, 0), Point(2, 1, math.nan, math.nan, 0)]
    runs = [Trial("sarsa", 0, points, 0, Outcome(0, 0, 0)) for points in (good, good, stuck)]
    value, score = (_series("sarsa", runs, "steps", key).ys for key in ("greedy_value", "score"))
    assert list(value) == pytest.approx([0, math.nan], nan_ok=True)
    assert list(score) == [2, 2]


def test_check_takes_a_lesson_as_a_lesson(cli):
    lessons = sorted((bundled("assets") / "lessons").glob("*.json"))
    status, out, _ = cli("check", *lessons)
    assert (status, out.count(": ok, a lesson of")) == (0, 10)


PAGE = {"text": "Go.", "tasks": [{"say": "Run.", "steps": 1}]}


@pytest.mark.parametrize(
    ("lesson", "fault"),
    [
        ({"pages": [PAGE]}, 'field "level" in pages[0] is missing'),
        ({"title": "Mine"}, 'field "pages" is missing'),
        ({"pages": [PAGE | {"level": {"grid": ["S#E"]}}]}, "pages[0].level: grid row 1"),
        ('{"pages": [', "stops too soon"),
    ],
)
def test_check_names_a_lessons_own_fault(cli, level_file, lesson, fault):
    status, _, error = cli("check", level_file(lesson))
    assert (status, fault in error) == (1, True)
