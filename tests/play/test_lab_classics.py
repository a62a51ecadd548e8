"""The settings that each level opens with on the training screen."""

import pytest
from msgspec.structs import replace

from game.cli.loading import load_solved
from game.learn.exact.verdict import Verdict
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.play.lab.classics import opening_settings
from game.world.catalogue import built_in_levels, find_level
from game.world.compile import compile_level
from game.world.reading import read_level

CLASSICS = [name for name, pack, _ in built_in_levels() if pack == "classics"]


@pytest.mark.parametrize("name", CLASSICS)
def test_a_classic_is_learned_with_no_aids(name):
    solution = load_solved(name, 0)[0]
    settings = opening_settings(read_level(find_level(name)))
    trainer = Trainer(solution.table, settings)
    assert (trainer.aids, trainer.task.first_guess.value) == ((), 0)
    assert settings.epsilon
    assert settings.alpha or "alpha" not in trainer.agent.options
    trainer.advance(trainer.default_steps)
    assert Verdict(solution, trainer.brain.greedy()).why_not == ""


def test_a_classic_is_known_whatever_its_name_and_its_random_walls():
    dog = read_level(find_level("dog"))
    copy = replace(dog, name="Mine", hint="", theme="lab")
    for level in (copy, *(compile_level(copy, seed).level for seed in range(20))):
        assert opening_settings(level) == opening_settings(dog) != Settings()


def test_any_other_level_opens_with_the_defaults():
    dog, billy = (read_level(find_level(name)) for name in ("dog", "billy"))
    others = [
        replace(billy, slip=0.1),
        replace(billy, grid=("S..#", *billy.grid[1:])),
        replace(billy, grid=billy.grid[1:]),
        replace(dog, random_walls=0),
        replace(dog, grid=("B.OO", *dog.grid[1:]), random_walls=0),
        replace(compile_level(dog).level, mess_every=6),
        *(read_level(path) for _, pack, path in built_in_levels() if pack != "classics"),
    ]
    assert {opening_settings(level) for level in others} == {Settings()}
