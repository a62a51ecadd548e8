"""The files that `train` and `compare` write, and those that they leave alone."""

import csv
import json
import os
from pathlib import Path

import pytest

from game.cli import compare
from game.store.recent_brains import recent_brains

COMPARE = ("compare", "gridworld", "--agents", "sarsa", "--seeds", 1, "--steps", 100)
TRAIN = ("train", "--steps", 100, "--save", "a.brain")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_compare_writes_plain_csv_and_runs_again_onto_it(cli):
    for seed in ("0", "7"):
        assert cli(*COMPARE, "--out", "marks", "--seed", seed)[0] == 0
        with Path("marks.csv").open(encoding="utf-8") as file:
            row = next(csv.DictReader(file))
        assert (row["agent"], row["seed"]) == ("sarsa", seed)


def test_compare_refuses_another_table_or_picture_before_it_trains(cli, monkeypatch):
    monkeypatch.delattr(compare, "run_trials")
    Path("marks.csv").write_text("pupil,mark\nA,9\n")
    assert cli("shot", "dog", "--out", "dog.png")[0] == 0
    for path in (Path("marks.csv"), Path("dog.png")):
        before = path.read_bytes()
        status, _, err = cli(*COMPARE, "--out", path.stem)
        assert (status, path.read_bytes()) == (2, before)
        assert f"{path} already exists" in err
    assert cli(*COMPARE, "--out", os.devnull)[0] == 2
    assert {path.name for path in Path().iterdir()} == {"marks.csv", "dog.png"}


def test_two_unnamed_comparisons_at_once_keep_both_results(cli, monkeypatch):
    run_trials = compare.run_trials

    def while_another_runs(*args):
        monkeypatch.setattr(compare, "run_trials", run_trials)
        cli(*COMPARE)
        return run_trials(*args)

    monkeypatch.setattr(compare, "run_trials", while_another_runs)
    result = json.loads(cli(*COMPARE, "--json")[1])
    assert (result["csv"][-6:], result["png"][-6:]) == ("-2.csv", "-2.png")
    assert len(list(Path().glob("compare-*"))) == 4


def test_save_keeps_the_brain_of_another_level_that_it_replaces(cli):
    for _ in range(2):
        assert cli(*TRAIN, "billy")[0] == 0
    assert recent_brains() == []
    old = Path("a.brain").read_bytes()
    status, _, err = cli(*TRAIN, "cliff")
    (kept,) = recent_brains()
    assert (status, kept.read_bytes()) == (0, old)
    assert str(kept) in err
