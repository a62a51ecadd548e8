import gc
import json
import weakref

import pytest
from msgspec.structs import replace

from game.learn.exact.verdict import Verdict
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.learn.training.comparison import Length, Training
from game.learn.training.diagnosis import diagnose
from game.store.levels import open_entry
from game.world.reading import parse_level

TWO_TREATS = {"grid": ["T..S..T", "###.###", "###E###"], "treats_needed": 2}
KEY = {"grid": ["K..S..DE"]}
NEAR_AND_FAR = {
    "grid": ["aS......E"],
    "legend": {"a": {"tile": "exit", "reward": 1}},
    "rewards": {"step": 0},
}
LEDGE = {"grid": ["S" + "." * 24 + "E", "O" * 26], "rewards": {"step": 0, "pit": 0}}
CHEAP_HOLE = {"grid": ["S........E", "O........."], "rewards": {"pit": -1, "exit": 2}}
COSY_BED = {"grid": ["S.B...E"], "rewards": {"bed": 2}}


def solved(level, seed=0):
    if isinstance(level, str):
        return solve_level(open_entry(level).level, seed)
    return solve_level(parse_level(json.dumps(level).encode()), seed)


def verdict_on(trainer, solution):
    return Verdict(solution, trainer.brain.greedy())


def trouble(trainer, solution, **options):
    return diagnose(trainer.brain, solution, verdict_on(trainer, solution), **options)


def findings(trainer, solution, steps):
    """What it says at each of many moments, which come thickly at first."""
    end, found = trainer.steps + steps, []
    while trainer.steps < end:
        trainer.advance(min(max(10, trainer.steps // 5), end - trainer.steps))
        found.append(trouble(trainer, solution))
    return found


@pytest.mark.parametrize(
    ("level", "settings", "steps", "cause", "words"),
    [
        (LEDGE, Settings(initial_value=0), 52_000, "no-exit", "never reached the exit"),
        ({"grid": ["S.....E"], "max_steps": 5}, Settings(), 500, "level", "move limit to 20"),
        (
            NEAR_AND_FAR,
            Settings(initial_value=0, epsilon=0.2, decay=0.5),
            2_000,
            "stopped-exploring",
            "raise epsilon, and let it decay more slowly",
        ),
        (
            NEAR_AND_FAR,
            Settings(initial_value=0, selection="greedy"),
            2_000,
            "stopped-exploring",
            "epsilon-greedy",
        ),
        (
            NEAR_AND_FAR,
            Settings(initial_value=0, selection="softmax", temperature=0.01),
            2_000,
            "stopped-exploring",
            "temperature",
        ),
        (TWO_TREATS, Settings(position_only=True), 3_000, "blind", "which treats it holds"),
        (KEY, Settings(position_only=True), 3_000, "blind", "whether it holds the key"),
        ("dog", Settings(position_only=True), 3_000, "blind", "see the timer"),
        (COSY_BED, Settings(), 3_000, "level", "a loop pays better"),
        (COSY_BED | {"slip": 0.2}, Settings("cheater"), 3_000, "level", "a loop pays better"),
        (CHEAP_HOLE, Settings(), 3_000, "level", "a hole is cheaper than finishing"),
        (CHEAP_HOLE | {"slip": 0.6}, Settings(), 5_000, "level", "make holes cost more"),
        (
            {"grid": ["SO"], "mess_every": 3, "legend": {"M": {"tile": "mess"}}},
            Settings(),
            1_000,
            "level",
            "cheaper than the shift",
        ),
        ({"grid": ["S.GGG.E"], "rewards": {"step": 0}}, Settings(), 3_000, "level", "step cost"),
        ({"grid": ["S..G....E"]}, Settings(discount=0.5), 3_000, "discount", "set it to 0.99"),
        (NEAR_AND_FAR, Settings(discount=0.3), 3_000, "discount", "further off"),
        (
            {"grid": ["S..G....E"], "discount": 0.5},
            Settings(),
            3_000,
            "level",
            "raise the discount",
        ),
    ],
)
def test_each_trouble_is_named_and_never_mistaken(level, settings, steps, cause, words):
    solution = solved(level)
    found = findings(Trainer(solution.table, settings), solution, steps)
    assert found[0] is None
    assert {each.cause for each in found if each} == {cause}
    assert words in found[-1].sentence


def go_on(**changes):
    def follow(trainer):
        trainer.change(replace(trainer.settings, **changes))
        return trainer

    return follow


def start_again(agent):
    return lambda trainer: Trainer(trainer.world, Settings(agent))


ADVICE = {
    "raise epsilon": go_on(epsilon=1),
    "raise epsilon, and let it decay more slowly": go_on(epsilon=1, decay=0.9999),
    "raise the temperature": go_on(temperature=30),
    "let it choose epsilon-greedy, with a high epsilon": go_on(
        selection="epsilon-greedy", epsilon=1
    ),
    "turn off “position only”": go_on(position_only=False),
    "set it to 0.99": go_on(discount=0.99),
    "set it to 0.5": go_on(discount=0.5),
    "give it longer": go_on(),
    "choose an agent that learns": go_on(agent="q-learning"),
    "start again with Q-learning, and every setting on auto": start_again("q-learning"),
    "start again with Prioritised sweeping, which plans": start_again("prioritized-sweeping"),
}
FIRST_GUESS_0 = Settings(initial_value=0)
LONG_ROW = {"grid": ["S" + "." * 70 + "E"], "discount": 0.5}


@pytest.mark.parametrize(
    ("level", "ill", "steps"),
    [
        (NEAR_AND_FAR, replace(FIRST_GUESS_0, epsilon=0), 3_000),
        (NEAR_AND_FAR, replace(FIRST_GUESS_0, epsilon=0.2, decay=0.5), 3_000),
        (NEAR_AND_FAR, replace(FIRST_GUESS_0, selection="softmax", temperature=0.01), 3_000),
        (NEAR_AND_FAR, replace(FIRST_GUESS_0, selection="greedy"), 3_000),
        (TWO_TREATS, Settings(position_only=True), 3_000),
        ({"grid": ["S..G....E"]}, Settings(discount=0.5), 3_000),
        (NEAR_AND_FAR | {"discount": 0.5}, Settings("value-iteration", discount=0.99), 3_000),
        (LONG_ROW, Settings("value-iteration"), 20_000),
        ("gridworld", Settings("value-iteration", discount=1), 3_000),
        ("mansion", Settings(), 10),
        ("billy", Settings("random"), 10),
        (LEDGE, FIRST_GUESS_0, 52_000),
        ("cliff", Settings("sarsa"), None),
        ("frozen-lake-4x4", Settings(alpha=1), None),
    ],
)
def test_taking_the_advice_works(level, ill, steps):
    solution = solved(level)
    trainer = Trainer(solution.table, ill)
    trainer.advance(steps or trainer.default_steps)
    assert not verdict_on(trainer, solution).learned
    advice = trouble(trainer, solution, is_over=True).sentence.split(": ")[1].rstrip(".")
    training = Training(ADVICE[advice](trainer), Length())
    assert any(
        verdict_on(training.trainer, solution).learned for _ in training.slices(training.total)
    )


@pytest.mark.parametrize(
    ("level", "settings"),
    [
        ("cliff", Settings(position_only=True)),
        ("cliff", Settings(epsilon=0, initial_value=0)),
        ("dyna-maze", Settings(discount=0.5)),
        ("gridworld", Settings("td-value", alpha=0.2, epsilon=0.3, discount=0.99)),
        ("gridworld", Settings("random")),
    ],
)
def test_odd_settings_that_do_no_harm_are_left_alone(level, settings):
    solution = solved(level)
    assert not any(findings(Trainer(solution.table, settings), solution, 11_000))


def test_a_walker_that_inherits_a_planners_answer_is_not_blamed_for_having_no_exits():
    solution = solved(NEAR_AND_FAR)
    trainer = Trainer(solution.table, Settings("value-iteration"))
    trainer.advance(20_000)
    trainer.change(Settings("td-value"))
    assert (trainer.loop.exits, trouble(trainer, solution)) == (0, None)


CLASSICS = [
    *("mansion", "billy", "dog", "gridworld", "russell-norvig", "bridge", "cliff", "dyna-maze"),
    *("four-rooms", "frozen-lake-4x4", "frozen-lake-8x8", "windy"),
]


@pytest.mark.parametrize("name", [*CLASSICS, "mansion-01", "lake-01", "yard-01"])
def test_a_healthy_run_is_never_diagnosed(name):
    for seed in range(3):
        solution = solved(name, seed)
        trainer = Trainer(solution.table, seed=seed)
        # Whole runs take too long for the suite: benchmarks/diagnosis.py makes them.
        assert not any(findings(trainer, solution, 12_000))


def test_it_does_not_keep_an_old_level_in_memory():
    solution = solved(COSY_BED)
    findings(Trainer(solution.table), solution, 1_000)
    ghost = weakref.ref(solution)
    del solution
    gc.collect()
    assert ghost() is None
