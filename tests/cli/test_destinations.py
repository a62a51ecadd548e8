"""A command replaces its own earlier output, and nothing else."""

import os
from argparse import ArgumentParser, Namespace

import pytest

from game.cli.brain_destination import BrainDestination
from game.cli.destination import PICTURE, Destination, results_sheet
from game.learn.trainer import Trainer
from game.store.brains import read_label, save_brain
from game.store.files import SaveError
from game.store.recent_brains import recent_brains
from game.world.compile import compile_level
from game.world.level import Level

ARGS = Namespace(usage_error=ArgumentParser().error)
SHORT, LONG = (Trainer(compile_level(Level(grid=(row,)))).brain for row in ("S.E", "S..E"))
LEVEL = '{"grid": ["S.E"]}'


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="links are POSIX's")
def test_shot_replaces_neither_its_inputs_nor_another_kind_of_file(cli, level_file, tmp_path):
    level, brain = level_file(LEVEL), save_brain(SHORT, tmp_path / "a.brain")
    link = tmp_path / "link.png"
    link.symlink_to(level)
    for out in (level, brain, link, level_file("my notes", "notes.png")):
        before = out.read_bytes()
        status, _, err = cli("shot", level, "--brain", brain, "--out", out)
        assert (status, out.read_bytes()) == (2, before)
        assert "is not a PNG picture" in err
    assert cli("shot", level, "--out", tmp_path)[0] == 2


def test_a_command_runs_again_onto_its_own_output_or_an_empty_file(cli, level_file):
    picture, sizes = level_file("", "a.png"), set()
    for scale in (1, 2):
        assert cli("generate", "--out", "new/a.json")[0] == 0
        assert cli("shot", "new/a.json", "--out", picture, "--scale", scale)[0] == 0
        sizes.add(picture.stat().st_size)
    assert len(sizes) == 2
    assert cli("generate", "--out", "new/a.json", "--seed", 1)[0] == 2


def test_a_place_that_cannot_be_written_is_refused_before_the_work(level_file):
    read_only = level_file("", "a.png")
    read_only.chmod(0o444)
    for path in (read_only, level_file(LEVEL) / "a.png"):
        with pytest.raises(SaveError):
            Destination(ARGS, path, PICTURE)


def test_a_file_that_appears_during_the_work_is_kept_and_so_is_the_result(level_file, tmp_path):
    out = Destination(ARGS, tmp_path / "a.png", PICTURE)
    mine = level_file("mine", "a.png")
    out.write(b"result")
    assert (mine.read_text(), out.path.read_text()) == ("mine", "result")


@pytest.mark.parametrize(
    ("first_line", "is_ours"),
    [
        ("agent,seed,steps,optimal_value\r\n", True),
        ("\ufeffagent,seed,steps,optimal_value\r\n", True),
        ("agent,seed,steps,optimal_value,my notes\n", False),
        ("agent,seed\n", False),
        ("pupil,mark\n", False),
    ],
)
def test_a_table_of_results_is_known_by_its_columns(level_file, first_line, is_ours):
    kind = results_sheet(["agent", "seed", "steps", "optimal_value"])
    assert kind.includes(level_file(f"{first_line}1,2", "a.csv")) == is_ours


def test_a_replaced_brain_is_kept_if_it_learned_another_level(tmp_path):
    path = save_brain(SHORT, tmp_path / "a.brain")
    BrainDestination(ARGS, path, SHORT.table.level).save(SHORT)
    assert recent_brains() == []
    old = path.read_bytes()
    BrainDestination(ARGS, path, LONG.table.level).save(LONG)
    assert [kept.read_bytes() for kept in recent_brains()] == [old]
    assert read_label(path).fits(LONG.table.level)


def test_a_brain_that_cannot_be_kept_is_not_replaced(tmp_path, home):
    home.write_text("not a folder")
    with pytest.raises(SaveError):
        BrainDestination(ARGS, save_brain(SHORT, tmp_path / "a.brain"), LONG.table.level)
