"""Levels that are too large for a table, and the agents that learn from features."""

import csv
import json
from pathlib import Path

import pytest

from game.learn.agents import linear_q
from game.learn.features.moves import FEATURES
from game.learn.training import sampling

TRAIL = {"grid": ["S" + "T" * 33 + "E"]}
SCATTERED = {"grid": ["S" + ".T" * 16, "." * 32 + "E"]}
PATROLLED = {"grid": ["S..E", "...."], "patrols": [[[0, 1]] * n for n in (7, 11, 15)]}
REASONS = [(TRAIL, "33 treats"), (SCATTERED, "over 1,000,000 states"), (PATROLLED, "to repeat")]


@pytest.fixture
def report(cli):
    def run(*words):
        status, out, err = cli(*words, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return run


@pytest.mark.parametrize("level", [TRAIL, SCATTERED, PATROLLED])
def test_check_says_that_it_can_be_won_and_has_no_table(cli, report, level_file, level):
    path = level_file(level)
    assert cli("check", path)[1].startswith(f"{path}: ok, can be won (too large for a table")
    assert report("check", path)["levels"] == [
        {"level": str(path), "ok": True, "states": None, "start_value": None, "warnings": []}
    ]


def test_check_still_warns_and_refuses(cli, level_file):
    status, out, _ = cli("check", level_file({"grid": [TRAIL["grid"][0] + "#T"]}))
    assert status == 0
    assert "warning: row 1, column 37: an unreachable treat" in out
    status, _, err = cli("check", level_file({"grid": ["S" + "T" * 33 + "#E"]}))
    assert status == 1
    assert "cannot be won" in err


@pytest.mark.parametrize(("level", "reason"), REASONS)
@pytest.mark.parametrize(
    "words", ["solve", "train --agent sarsa", "compare --agents linear-q,value-iteration"]
)
def test_what_needs_a_table_says_why_and_what_to_use(cli, level_file, level, reason, words):
    path = level_file(level)
    status, out, err = cli(*words.split(), path)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"{path}: ")
    assert reason in err
    assert "--agent linear-q" in err


def test_a_saved_table_is_refused_in_the_same_way(cli, level_file, tmp_path):
    path, brain = level_file(TRAIL), tmp_path / "a.brain"
    cli("train", "gridworld", "--steps", 10, "--save", brain)
    assert cli("train", path, "--brain", brain, "--adapt") == cli("solve", path)


def test_train_picks_an_agent_and_says_what_is_sampled(cli, report, level_file):
    words = "train", level_file(TRAIL), "--steps", 3000
    found = report(*words)
    assert (found["agent"], found["sampled_runs"]) == ("linear-q", 20)
    assert (found["exit_rate"], found["mean_score"]) == (1, 33 * 10 + 20)
    assert found["greedy_value"] == pytest.approx(10 * (1 - 0.99**33) / 0.01 + 20 * 0.99**33)
    for unknown in ("states", "optimal_value", "values", "learned", "why_not"):
        assert found[unknown] is None
    out = cli(*words)[1]
    assert "Sampled from 20 runs" in out
    assert "reaches the exit in 20 of 20 runs" in out
    assert "learned" not in out
    assert list(found["weights"]) == list(FEATURES)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert all(f"{name} {weight:+.2f}" in lines for name, weight in found["weights"].items())


@pytest.mark.parametrize("agent", ["linear-q", "reinforce", "dqn"])
def test_with_a_table_a_feature_agent_is_judged_exactly(cli, report, level_file, agent):
    words = "train", level_file({"grid": ["S.T.E"]}), "--agent", agent, "--steps", 4000
    found, out = report(*words), cli(*words)[1]
    assert (found["learned"], found["sampled_runs"]) == (True, None)
    assert found["greedy_value"] == pytest.approx(found["optimal_value"])
    assert "Sampled" not in out
    assert (found["values"] is None) == ("preference" in out) == (agent == "reinforce")


def test_a_policy_that_wanders_too_far_is_sampled_beside_the_optimum(report, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_EXACT_STATES", 2)
    found = report("train", "gridworld", "--agent", "linear-q", "--steps", 100)
    assert (found["learned"], found["sampled_runs"]) == (None, 20)
    assert found["optimal_value"] == report("solve", "gridworld")["start_value"]


def test_weights_go_on_to_any_other_level(cli, report, level_file, tmp_path):
    brain = tmp_path / "a.brain"
    first = report("train", level_file(TRAIL), "--steps", 3000, "--save", brain)
    for level in (SCATTERED, {"grid": ["E.T.S"], "wait": True}):
        again = report("train", level_file(level), "--brain", brain, "--steps", 0)
        assert (again["weights"], again["exit_rate"]) == (first["weights"], 1)
    status, _, err = cli("train", "gridworld", "--brain", brain, "--agent", "dqn", "--steps", 0)
    assert status == 0
    assert "starts from nothing" in err


def test_a_users_agent_that_asks_for_a_table_is_refused_and_one_on_features_learns(
    cli, report, level_file, tmp_path
):
    path, starter, copy = level_file(TRAIL), tmp_path / "starter.py", tmp_path / "copy.py"
    cli("new-agent", starter)
    status, _, err = cli("train", path, "--agent", starter)
    assert (status, err.count("\n")) == (1, 1)
    assert "task.features" in err
    copy.write_bytes(Path(linear_q.__file__).read_bytes())
    found = report("train", path, "--agent", copy, "--steps", 3000)
    assert (found["exit_rate"], list(found["weights"])) == (1, list(FEATURES))


def test_compare_uses_the_feature_agents_and_leaves_the_unknown_blank(cli, report, level_file):
    path = level_file(TRAIL | {"max_steps": 40})
    words = "compare", path, "--seeds", 2, "--steps", 300, "--workers", 1, "--out", path.parent
    found = report(*words)
    assert found["optimal_value"] is None
    assert [each["agent"] for each in found["agents"]] == ["linear-q", "reinforce", "dqn"]
    for each in found["agents"]:
        assert (each["learned"], each["learned_by_step"], each["sampled_runs"]) == (None, None, 40)
    with Path(found["csv"]).open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert {(r["learned"], r["optimal_value"], r["sampled_runs"]) for r in rows} == {("", "", "20")}
    out = cli(*words, "--agents", "linear-q")[1]
    assert "too large for a table" in out
    assert "\nSAMPLED: " in out
