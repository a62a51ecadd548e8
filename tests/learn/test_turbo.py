import numpy as np
import pytest

from game.learn.agents.registry import AGENTS
from game.learn.engines import turbo
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.world.compile import compile_level
from game.world.level import Level
from tests.learn.experiments import solved

pytest.importorskip("numba")


@pytest.fixture(autouse=True)
def nothing_loaded(monkeypatch):
    monkeypatch.delenv("TRICK_OR_RETREAT_TURBO", raising=False)
    monkeypatch.setattr(turbo, "_loaded", {})
    monkeypatch.setattr(turbo, "_attempted", set())


@pytest.mark.parametrize("agent", [name for name in AGENTS if not AGENTS[name].traits.uses_numpy])
def test_every_agent_compiles_and_both_engines_give_identical_tables(agent, tmp_path):
    level = Level(grid=("S.T.", ".O.T", "...E"), slip=0.2, wait=True, mess_every=2, max_steps=30)
    table, traits = compile_level(level), AGENTS[agent].traits
    choices = [{}, {"alpha": 1, "epsilon": 0.3}, {"selection": "softmax", "position_only": True}]
    pairs = [[Trainer(table, Settings(agent, **each), 5) for _ in "ab"] for each in choices]
    for plain, fast in pairs:
        plain.advance(6_000)
        fast.advance(100)
    # Not `turbo.load`, which hides whatever numba refuses.
    turbo._loaded[agent] = turbo.compile_agent(traits, tmp_path)
    for plain, fast in pairs:
        fast.advance(5_900)
        assert fast._runner._compiled
        assert plain.brain.progress == fast.brain.progress
        assert np.array_equal(plain.curve(), fast.curve())
        for name, array in plain.brain.arrays.items():
            assert np.array_equal(array, fast.brain.arrays[name]), name
        assert plain.step() == fast.step()


def test_it_can_be_switched_off(monkeypatch):
    monkeypatch.setenv("TRICK_OR_RETREAT_TURBO", "0")
    turbo.load(agent.traits for agent in AGENTS.values())
    assert not turbo.load_if_ready()


def test_a_cache_that_cannot_be_written_leaves_the_plain_engine(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(turbo, "_cache_folder", lambda: tmp_path / "file" / "cache")
    turbo.load([AGENTS["q-learning"].traits])
    trainer = Trainer(solved("billy").table)
    trainer.advance(10)
    assert (trainer.steps, trainer.engine) == (10, "python")
