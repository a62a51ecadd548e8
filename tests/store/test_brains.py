import dataclasses
import json
import random
import shutil
import zipfile
from pathlib import Path

import msgspec
import numpy as np
import pytest

from game.learn.agents.registry import AGENTS
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.store import brains
from game.store.spreadsheets import write_csv
from game.world.compile import compile_level
from game.world.level import Level

LEVEL = Level(name="Pond", grid=("S.T", ".O.", "..E"), slip=0.2)


def trained(agent="prioritized-sweeping", **given):
    trainer = Trainer(compile_level(LEVEL), Settings(agent, **given))
    trainer.advance(episodes=30)
    return trainer


def rewritten(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, change(content) if member == name else content)
    return path


@pytest.mark.parametrize("agent", AGENTS)
def test_a_brain_comes_back_whole_and_trains_further(agent):
    brain = trained(agent, position_only=agent == "dyna-q").brain
    loaded = brains.load_brain(brains.save_brain(brain))
    assert (loaded.settings, loaded.progress) == (brain.settings, brain.progress)
    resumed = Trainer.resume(loaded)
    for name, array in brain.arrays.items():
        assert not array.size or np.array_equal(loaded.arrays[name], array)
    assert np.array_equal(resumed.brain.action_values(), brain.action_values())
    resumed.advance(episodes=5)
    assert resumed.episodes == 35


def test_a_renamed_level_fits_and_a_changed_one_says_what_changed():
    path = brains.save_brain(trained().brain)
    assert brains.saved_brains() == [path]
    brains.load_brain(path, compile_level(msgspec.structs.replace(LEVEL, name="Mere")))
    with pytest.raises(brains.ChangedLevelError, match=r"Pond.*slip"):
        brains.load_brain(path, compile_level(msgspec.structs.replace(LEVEL, slip=0.3)))


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("brain.json", lambda text: text.replace(b'"format":2', b'"format":3'), "too new"),
        ("brain.json", lambda text: text.replace(b"prioritized", b"other"), "damaged"),
        ("level.json", lambda text: text.replace(b"S.T", b"..T"), "damaged"),
        ("q", lambda data: data * 2, "damaged"),
        ("q", lambda data: b"\xff" * len(data), "damaged"),
        ("model.reward", lambda data: b"\x7f" * len(data), "damaged"),
        ("model.seen", lambda data: b"\xff" * len(data), "damaged"),
        ("model.headings", lambda data: b"\x7f" * len(data), "damaged"),
        ("model.next_state", lambda data: b"\x7f" * len(data), "damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_gets_one_line(name, change, words):
    path = rewritten(brains.save_brain(trained().brain), name, change)
    with pytest.raises(brains.BrainError, match=words):
        brains.load_brain(path)


@pytest.mark.parametrize("odd", [{"exploration": 2}, {"first_guess": 1e300}])
def test_progress_that_the_agent_could_not_have_made_is_refused(odd):
    brain = trained("td-value").brain
    brain = dataclasses.replace(brain, progress=msgspec.structs.replace(brain.progress, **odd))
    with pytest.raises(brains.BrainError, match="damaged"):
        brains.load_brain(brains.save_brain(brain))


@pytest.mark.parametrize("agent", ["random", "linear-q"])
def test_a_first_guess_means_nothing_to_an_agent_with_no_table(agent):
    brain = trained(agent).brain
    odd = dataclasses.replace(
        brain, progress=msgspec.structs.replace(brain.progress, first_guess=3)
    )
    resumed = Trainer.resume(brains.load_brain(brains.save_brain(odd)))
    resumed.advance(episodes=1)
    assert resumed.episodes == 31


def test_an_oversized_file_is_refused_unread(monkeypatch):
    path = brains.save_brain(trained().brain)
    monkeypatch.setattr(brains, "_LARGEST_FILE", path.stat().st_size - 1)
    with pytest.raises(brains.BrainError, match="over the limit"):
        brains.read_label(path)


def test_a_flipped_or_cut_file_is_refused_or_reads_the_same():
    brain = trained().brain
    path = brains.save_brain(brain)
    sound, rng = path.read_bytes(), random.Random(0)
    for _ in range(150):
        at = rng.randrange(len(sound))
        path.write_bytes(sound[:at] + rng.choice([b"", rng.randbytes(1) + sound[at + 1 :]]))
        try:
            loaded = brains.load_brain(path, brain.table)
        except brains.BrainError as error:
            assert "\n" not in str(error)
        else:
            assert np.array_equal(loaded.action_values(), brain.action_values())


def test_text_in_a_csv_file_is_never_a_formula(tmp_path):
    write_csv(tmp_path / "a.csv", ["=name"], [[" @sum(1)"], [-1.5], ["é, x"]])
    lines = (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["'=name", "' @sum(1)", "-1.5", '"é, x"']


FIRST_RELEASE = Path(__file__).parent.parent / "fixtures" / "brains-1"


@pytest.mark.parametrize(
    ("name", "figures"), json.loads((FIRST_RELEASE / "figures.json").read_text()).items()
)
def test_a_brain_of_format_1_has_the_figures_that_the_first_release_gave(name, figures):
    brain = brains.load_brain(FIRST_RELEASE / f"{name}.brain")
    trainer = Trainer.resume(brain)
    for each in (brain, trainer.brain, brains.load_brain(brains.save_brain(brain))):
        assert each.greedy_value() == pytest.approx(figures["greedy_value"])
        assert each.action_values(0).tolist() == figures["start_q"]
    trainer.advance(100)
    assert trainer.steps == figures["steps"] + 100


def test_a_brain_of_format_1_keeps_its_aids_and_its_model():
    resumed = Trainer.resume(brains.load_brain(FIRST_RELEASE / "given-epsilon.brain"))
    assert resumed.aids == ("optimism", "adaptive-steps", "stand-in-discount")
    arrays = brains.load_brain(FIRST_RELEASE / "dyna-q.brain").arrays
    assert arrays["model.seen"].sum() == arrays["model.headings"].sum() == 150


def test_a_brain_of_format_1_with_counts_that_are_not_whole_is_refused(tmp_path):
    path = Path(shutil.copy(FIRST_RELEASE / "dyna-q.brain", tmp_path))
    with pytest.raises(brains.BrainError, match="damaged"):
        brains.load_brain(rewritten(path, "outcomes_seen", lambda data: b"\x01" * len(data)))
