from statistics import fmean, median

import pytest

from game.learn.agents.registry import AGENTS
from game.learn.exact.verdict import Verdict
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.world.level import Level, Rewards
from tests.learn import experiments
from tests.learn.experiments import solved

SEEDS = range(8)


def test_on_the_cliff_sarsa_is_safe_and_earns_more_while_q_learning_takes_the_edge():
    sarsa, q = (
        [experiments.on_the_cliff(a, seed) for seed in SEEDS] for a in ("sarsa", "q-learning")
    )
    assert fmean(score for score, _ in sarsa) > fmean(score for score, _ in q) + 10
    assert {moves for _, moves in q} == {13}
    assert median(moves for _, moves in sarsa) >= 15


def test_dyna_q_needs_far_fewer_episodes_in_a_maze():
    dyna, q = (
        median(experiments.episodes_to_master_the_maze(agent, seed) for seed in range(5))
        for agent in ("dyna-q", "q-learning")
    )
    assert 2 * dyna < q


def test_double_q_overestimates_less():
    double, single = (
        fmean(experiments.overestimate(agent, seed) for seed in range(20))
        for agent in ("double-q", "q-learning")
    )
    assert abs(double) < single / 2


def learns(solution, settings, steps, seed=0):
    trainer = Trainer(solution.table, settings, seed)
    trainer.advance(steps)
    return Verdict(solution, trainer.brain.greedy()).learned


@pytest.mark.parametrize("agent", [name for name in AGENTS if name != "reinforce"])
def test_every_agent_but_random_learns_billys_lake(agent):
    steps = {"dyna-q": 2_000, "monte-carlo": 60_000, "td-value": 30_000}.get(agent, 10_000)
    assert learns(solved("billy"), Settings(agent), steps) == (agent != "random")


@pytest.mark.parametrize("agent", ["q-learning", "value-iteration", "td-value"])
def test_free_steps_without_a_discount_still_get_the_hero_straight_out(agent):
    solution = solved("gridworld")
    trainer = Trainer(solution.table, Settings(agent))
    trainer.advance(5_000)
    assert trainer.brain.greedy_value() == pytest.approx(1)
    assert trainer.brain.greedy(int(solution.table.starts[0])).nonzero()[0].tolist() in (
        [0],
        [1],
        [0, 1],
    )


def test_reinforce_can_settle_for_the_hole_that_ends_a_bad_episode_soonest():
    exits = []
    for seed in range(6):
        trainer = Trainer(solved("billy").table, Settings("reinforce"), seed)
        trainer.advance(5_000)
        exits.append(trainer.loop.exits / trainer.episodes)
    assert min(exits) < 0.1


def test_scouting_finds_a_far_bed_that_random_moves_miss():
    grid = ("S..#.....#...", "...#..#..#.#.", "...#..#....#.", "#.....#..###.", "##....######B")
    solution = solve_level(Level(grid=grid, rewards=Rewards(step=0), max_steps=60))
    assert learns(solution, Settings(), 40_000)
    assert not learns(solution, Settings(epsilon=0.3), 40_000)


def test_seeing_its_position_only_it_cannot_learn_the_mess_timer():
    assert learns(solved("dog"), Settings(), 100_000)
    assert not learns(solved("dog"), Settings(position_only=True), 30_000)
