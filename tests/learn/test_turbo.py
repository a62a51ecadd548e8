import numpy as np
import pytest

from game.learn import turbo
from game.learn.agents.registry import AGENTS
from game.learn.memory import DICE_BLOCK
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from tests.learn.experiments import solved

pytest.importorskip("numba")


@pytest.fixture(autouse=True)
def nothing_loaded(monkeypatch):
    monkeypatch.delenv("TRICK_OR_RETREAT_TURBO", raising=False)
    monkeypatch.setattr(turbo, "_loaded", {})
    monkeypatch.setattr(turbo, "_attempted", set())


@pytest.mark.parametrize(
    ("settings", "steps"),
    [
        (Settings(), DICE_BLOCK + 500),
        (Settings("expected-sarsa", selection="softmax", position_only=True), 2_000),
        (Settings("prioritized-sweeping"), 2_000),
    ],
)
def test_both_engines_give_identical_tables(settings, steps):
    """The speed benchmark checks every agent, which takes too long to compile here."""
    plain, fast = (Trainer(solved("frozen-lake-4x4").table, settings, 5) for _ in range(2))
    plain.advance(steps)
    fast.advance(100)
    turbo.load([fast.agent])
    fast.advance(steps - 100)
    assert fast.engine == "numba"
    assert plain.brain.progress == fast.brain.progress
    for name, array in plain.brain.arrays.items():
        assert np.array_equal(array, fast.brain.arrays[name])
    assert plain.step() == fast.step()


def test_it_can_be_switched_off(monkeypatch):
    monkeypatch.setenv("TRICK_OR_RETREAT_TURBO", "0")
    turbo.load(AGENTS.values())
    assert not turbo.load_if_ready()


def test_a_cache_that_cannot_be_written_leaves_the_plain_engine(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(turbo, "_cache_folder", lambda: tmp_path / "file" / "cache")
    turbo.load([AGENTS["q-learning"]])
    trainer = Trainer(solved("billy").table)
    trainer.advance(10)
    assert (trainer.steps, trainer.engine) == (10, "python")
