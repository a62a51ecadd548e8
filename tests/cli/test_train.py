import csv
import json
import signal

import pytest

from game.cli import pool
from game.learn.trainer import Trainer


@pytest.fixture(autouse=True)
def plain_engine(monkeypatch, tmp_path):
    monkeypatch.setenv("TRICK_OR_RETREAT_TURBO", "0")
    monkeypatch.chdir(tmp_path)


def test_it_learns_and_a_seed_fixes_the_result(train):
    first, again, other = (train("billy", "--steps", 4000, "--seed", seed) for seed in (1, 1, 2))
    assert first["steps"] == 4000
    assert first["greedy_value"] == first["optimal_value"] == pytest.approx(5)
    assert first["episodes"] == again["episodes"] != other["episodes"]


def test_the_discount_given_changes_only_the_learner(train):
    result = train("billy", "--agent", "value-iteration", "--discount", 0.9)
    assert (result["discount"], result["greedy_value"]) == (0.9, pytest.approx(5))
    assert result["steps"] < 1000, "it stops once it has settled"


def test_the_classic_demonstration(cli):
    words = "train gridworld --agent td-value --alpha 0.2 --epsilon 0.3 --episodes 50"
    status, out, _ = cli(*words.split())
    assert status == 0
    assert all(
        part in out for part in ("50 episodes", "reads the rules", ": learned", "Best moves")
    )


def test_it_says_when_drowning_is_best(cli, level_file):
    level = level_file({"grid": ["OS.....E"], "rewards": {"pit": -1, "exit": 1}})
    assert "drowning is the best play" in cli("train", level, "--steps", 500)[1]


def test_a_saved_brain_trains_further_and_adapts_only_when_asked(cli, train):
    train("dog", "--agent", "sarsa", "--epsilon", 0.25, "--steps", 300, "--save", "dog.brain")
    more = train("dog", "--brain", "dog.brain", "--steps", 200, "--save", "dog.brain")
    assert (more["agent"], more["epsilon"], more["steps"]) == ("sarsa", 0.25, 500)
    status, _, error = cli("train", "dog", "--brain", "dog.brain", "--seed", 1)
    assert (status, error.count("\n")) == (1, 1)
    assert (
        train("dog", "--brain", "dog.brain", "--seed", 1, "--adapt", "--steps", 1)["steps"] == 501
    )


def test_saving_never_overwrites_a_file_that_is_not_a_brain(cli, level_file):
    level = level_file({"grid": ["SE"]})
    assert cli("train", level, "--save", level)[0] == 2
    assert json.loads(level.read_text()) == {"grid": ["SE"]}


@pytest.mark.parametrize("words", ["--agent nobody", "--alpha 2", "--steps 1 --episodes 1"])
def test_bad_usage(cli, words):
    assert cli("train", "billy", *words.split())[0] == 2


def test_ctrl_c_reports_what_was_learned(train, monkeypatch):
    spend = Trainer.spend

    def interrupted(self, *args, **limits):
        if self.steps:
            signal.raise_signal(signal.SIGINT)
        return spend(self, *args, **limits)

    monkeypatch.setattr(Trainer, "spend", interrupted)
    result = train("mansion", "--steps", 10**12)
    assert result["interrupted"]
    assert result["steps"] > 0


def test_compare_agrees_with_train_and_writes_its_files(cli, train, tmp_path):
    options = ["--episodes", 20, "--epsilon", 0.2]
    status, out, _ = cli("compare", "mansion", "--agents", "sarsa,cheater", "--seeds", 2, *options)
    assert status == 0
    assert "2/2" in out
    with (tmp_path / "compare-haunted-mansion.csv").open(encoding="utf-8-sig") as file:
        last = [row for row in csv.DictReader(file) if row["agent"] == "sarsa"][-1]
    alone = train("mansion", "--agent", "sarsa", "--seed", 1, *options)
    assert (int(last["steps"]), float(last["greedy_value"])) == (
        alone["steps"],
        alone["greedy_value"],
    )
    assert (tmp_path / "compare-haunted-mansion.png").read_bytes().startswith(b"\x89PNG")


def test_ctrl_c_on_compare_keeps_the_runs_so_far(cli, monkeypatch):
    wait = pool.wait

    def interrupted(*args):
        done, waiting = wait(*args)
        if done:
            signal.raise_signal(signal.SIGINT)
        return done, waiting

    monkeypatch.setattr(pool, "wait", interrupted)
    status, out, _ = cli(
        "compare", "billy", "--seeds", 500, "--steps", 3000, "--workers", 1, "--json"
    )
    result = json.loads(out)
    assert (status, result["interrupted"]) == (0, True)
    assert 0 < result["agents"][0]["runs"] < 500
