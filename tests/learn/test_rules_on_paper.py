"""Each rule, on a corridor small enough to check by hand: S . E, step -1, exit 10."""

import numpy as np
import pytest
from pytest import approx

from game.learn.agents.parts.log import UpdateKind
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.world.compile import compile_level
from game.world.level import Level, Rewards
from game.world.table import LEFT, RIGHT, UP

START, MIDDLE = 0, 1


def corridor(agent, level=None, **given):
    level = {"grid": ("S.E",), "rewards": Rewards(exit=10), "discount": 0.9} | (level or {})
    settings = Settings(agent, **{"alpha": 0.5, "epsilon": 0, "initial_value": 0} | given)
    return Trainer(compile_level(Level(**level)), settings)


def walk(trainer, *actions):
    return [trainer.step(action) for action in actions][-1]


def rightwards(trainer):
    return list(trainer.brain.action_values()[:, RIGHT])


def test_q_learning_looks_at_the_best_next_move_however_much_it_explores():
    trainer = corridor("q-learning", epsilon=1)
    (update,) = walk(trainer, RIGHT, RIGHT, RIGHT).updates
    assert (update.old, update.reward, update.next_value) == (-0.5, -1, 5)
    assert (update.target, update.new) == approx((-1 + 0.9 * 5, -0.5 + 0.5 * (3.5 + 0.5)))
    assert rightwards(trainer) == approx([1.5, 5])


def test_sarsa_looks_at_the_move_that_it_then_makes():
    trainer, seen = corridor("sarsa", epsilon=1), set()
    for _ in range(60):
        before = trainer.brain.action_values()
        step = trainer.step()
        if not step.episode_over:
            following = trainer.step().move
            assert step.updates[0].next_value == before[following.state, following.action]
            seen.add(following.action)
    assert len(seen) == 4


def test_expected_sarsa_weighs_each_next_move_by_its_chance():
    (update,) = walk(corridor("expected-sarsa", epsilon=0.4), RIGHT, RIGHT, RIGHT).updates
    assert update.next_value == approx((0.6 + 0.1) * 5)


def test_expected_sarsa_under_softmax():
    trainer = corridor("expected-sarsa", selection="softmax", temperature=5)
    (update,) = walk(trainer, RIGHT, RIGHT, RIGHT).updates
    assert update.next_value == approx(5 * 2.718282 / (2.718282 + 3))


def test_double_q_values_one_tables_favourite_by_the_other():
    trainer, tables = corridor("double-q", alpha=1), {"A": 0, "B": 0}
    for _ in range(12):
        (first,) = trainer.step(RIGHT).updates
        if tables[first.table]:
            assert first.next_value == min(tables.values())
        (last,) = trainer.step(RIGHT).updates
        tables[last.table] = last.new
        assert rightwards(trainer)[MIDDLE] == sum(tables.values()) / 2
    assert list(tables.values()) == [10, 10]


def test_sarsa_lambda_passes_an_error_back_along_its_trace():
    trainer = corridor("sarsa-lambda", trace_decay=0.5)
    walk(trainer, RIGHT, RIGHT)
    assert rightwards(trainer) == approx([-0.5 + 0.5 * (0.9 * 0.5) * 10, 5])
    assert len(trainer.step(RIGHT).updates) == 1, "traces end with the episode"


def test_monte_carlo_averages_first_visit_returns_when_the_episode_ends():
    trainer = corridor("monte-carlo", {"discount": 1}, alpha=None)
    assert walk(trainer, RIGHT).updates == []
    walk(trainer, RIGHT)
    assert rightwards(trainer) == [9, 10]
    walk(trainer, RIGHT, LEFT, RIGHT, RIGHT)
    assert rightwards(trainer) == [(9 + 7) / 2, 10]


def test_td_value_walks_back_so_that_one_episode_reaches_the_start():
    trainer = corridor("td-value")
    updates = walk(trainer, RIGHT, RIGHT).updates
    assert [(update.kind, update.state) for update in updates] == [
        (UpdateKind.WALK_BACK, s) for s in (1, 0)
    ]
    assert trainer.brain.state_values() == approx([0.5 * (-1 + 0.9 * 5), 5])


def test_dyna_q_replays_what_it_has_seen():
    trainer = corridor("dyna-q", planning_steps=100)
    replay = walk(trainer, RIGHT, RIGHT).updates[1]
    assert (replay.kind, replay.alpha) == (UpdateKind.PLANNING, 0.5)
    assert rightwards(trainer) == approx([8, 10])
    assert np.count_nonzero(trainer.brain.action_values()) == 2


def test_prioritized_sweeping_plans_backwards_from_a_surprise():
    trainer = corridor("prioritized-sweeping", {"grid": ("S..E",)}, planning_steps=2)
    updates = walk(trainer, RIGHT, RIGHT, RIGHT).updates
    assert [update.state for update in updates] == [2, 1, 0]
    assert [update.new for update in updates] == approx([10, 8, 6.2])


@pytest.mark.parametrize("agent", ["dyna-q", "prioritized-sweeping"])
def test_a_model_learns_slips_from_the_moves_made(agent):
    trainer = corridor(agent, {"grid": ("SE",), "slip": 0.5}, alpha=1, discount=0, planning_steps=1)
    rewards = [trainer.step(RIGHT).move.reward for _ in range(21)]
    assert set(rewards) == {-1, 10}
    assert rightwards(trainer) == approx([sum(rewards) / 21])


def test_value_iteration_spreads_one_move_a_sweep():
    trainer = corridor("value-iteration")
    for values in ([-1, 10], [8, 10], [8, 10]):
        assert not trainer.settled
        trainer.advance(episodes=1)
        assert trainer.brain.state_values() == approx(values)
    assert trainer.settled


def test_policy_iteration_values_random_moves_and_then_improves():
    trainer = corridor("policy-iteration")
    trainer.advance(episodes=1)
    assert trainer.brain.state_values() == approx([-1, (10 - 3) / 4])
    while not trainer.settled:
        trainer.advance(episodes=1)
    assert trainer.brain.state_values() == approx([8, 10])


def test_the_cheater_backs_up_one_state_and_never_a_hole():
    trainer = corridor("cheater", {"grid": ("S.E", "OOO")}, initial_value=50)
    step = trainer.step()
    assert step.move is None
    assert step.updates[0].new == -1 + 0.9 * 50
    trainer.advance(300)
    assert trainer.brain.state_values() == approx([8, 10])
    assert trainer.brain.action_values(START)[2] == -20


def test_random_learns_nothing():
    trainer = corridor("random")
    trainer.advance(500)
    assert trainer.loop.exits
    assert trainer.brain.greedy().all()


@pytest.mark.parametrize("agent", ["q-learning", "sarsa", "monte-carlo", "td-value"])
def test_a_cut_off_is_not_an_ending(agent):
    step = corridor(agent, {"max_steps": 1}, initial_value=4).step(UP)
    assert step.episode_over
    assert step.updates[0].target == approx(-1 + 0.9 * 4)


def test_the_adaptive_step_size_falls_only_when_the_error_reverses():
    level = {"grid": ("SE",), "slip": 0.5}
    trainer = corridor("q-learning", level, alpha=None, discount=0, aids=("adaptive-steps",))
    updates = [trainer.step(RIGHT).updates[0] for _ in range(30)]
    signs = [update.error > 0 for update in updates if update.error]
    reversals = sum(map(bool.__ne__, signs, signs[1:]))
    assert reversals > 3
    assert (updates[0].alpha, updates[-1].alpha) == (1, 4 / (4 + reversals))
