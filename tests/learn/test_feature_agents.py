"""Agents that learn weights, ours and users', on levels with a table and without."""

import inspect
import random
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from benchmarks.candy_mazes import candy_maze
from game.cli.learner_options import chosen_agent
from game.learn.agents.registry import AGENTS
from game.learn.features.moves import FEATURES, Features
from game.learn.features.routes import Routes
from game.learn.own_agents.errors import AgentError
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.learn.training.sampling import SampledVerdict, judge
from game.store import brains
from game.store.agent_files import starter_agent
from game.world.compile import open_world
from game.world.level import Level, NoTableError
from game.world.rules import Rules
from game.world.state import Situation
from game.world.table import DOWN, LEFT, RIGHT, UP
from tests import plain_rules

ON_FEATURES = [name for name, agent in AGENTS.items() if agent.traits.keeps == "weights"]
TRAIL = Level(grid=("S" + "T" * 34 + "E", "." * 35 + "#"))


def feature(level, name, cell, **situation):
    rules = Rules(level)
    rows = Features(level).of(rules.state_at(cell, Situation(**situation)))
    return rows[:, list(FEATURES).index(name)].tolist()


def test_the_features_of_a_small_level():
    level = Level(grid=("T.S.E", "#GO##"))
    assert feature(level, "far from candy", (1, 0))[LEFT] == 0
    assert feature(level, "far from candy", (2, 0)) == approx([2 / 5, 3 / 6, 1, 1 / 4])
    assert feature(level, "candy left", (3, 0)) == approx([0.05, 0, 0.05, 0.05])
    assert feature(level, "hole ahead", (2, 0)) == [0, 0, 1, 0]
    assert feature(level, "ghost ahead", (1, 0)) == [0, 0, 1, 0]
    assert feature(level, "far from the door", (3, 0)) == [0] * 4
    assert feature(level, "far from the door", (3, 0), taken=frozenset({(0, 0)}))[RIGHT] == 0


def test_a_patrol_counts_only_where_it_can_be_dodged():
    pacing = (((3, 0), (2, 0), (1, 0), (0, 0), (1, 0), (2, 0)),)
    dodged = feature(Level(grid=("S...E", "#.###"), patrols=pacing), "ghost ahead", (1, 0))
    assert (dodged[RIGHT], dodged[DOWN]) == (1, 0)
    blocked = feature(Level(grid=("S...E",), patrols=(((2, 0),),)), "ghost ahead", (1, 0))
    assert (blocked[RIGHT], blocked[UP]) == (0, 1)


@pytest.mark.parametrize("seed", range(3))
def test_distances_mended_a_treat_at_a_time_are_those_found_afresh(seed):
    rng = random.Random(seed)
    for level in [candy_maze(seed), *(plain_rules.random_level(rng) for _ in range(30))]:
        rules = Rules(level)
        routes, left = Routes(rules, True), [y * level.width + x for x, y in rules.treat_cells]
        distances = routes.distances(left)
        while left:
            distances = routes.without(distances, left.pop(rng.randrange(len(left))))
            assert distances.cost == routes.distances(left).cost


@pytest.mark.parametrize("seed", range(3))
def test_every_feature_of_any_level_is_from_0_to_1(seed):
    rng = random.Random(seed)
    for _ in range(40):
        rules = Rules(plain_rules.random_level(rng))
        features, state = Features(rules.level), int(rules.starts[0])
        for _ in range(40):
            assert ((features.of(state) >= 0) & (features.of(state) <= 1)).all(), rules.level
            after = rules.successor(state, rng.randrange(rules.n_actions))
            state = int(rules.starts[0]) if after == rules.end else after


def test_linear_q_on_paper():
    trainer = Trainer(open_world(TRAIL), Settings("linear-q", alpha=0.5, epsilon=0))
    x = trainer.brain.features(trainer.loop.state)[RIGHT]
    (update,) = trainer.step(RIGHT).updates
    assert trainer.brain.arrays["weights"] == approx(0.5 * 10 * x)
    assert (update.target, update.new) == approx((10, 5 * x @ x))


@pytest.mark.parametrize("agent", ON_FEATURES)
def test_it_learns_one_maze_and_its_brain_plays_another(agent):
    first, other = (open_world(candy_maze(seed, (35, 40), patrols=(0, 0))) for seed in (0, 1))
    trainer = Trainer(first, Settings(agent))
    assert SampledVerdict(trainer.brain).outcome.mean_score < 0
    trainer.advance(trainer.default_steps)
    carried = brains.load_brain(brains.save_brain(trainer.brain), other)
    exit_rate, _, score = SampledVerdict(carried).outcome
    assert (exit_rate, score > 200) == (1, True)
    states = other.states_in(Situation())
    own = Trainer.resume(carried)._agent
    assert carried.action_values(states) == approx(np.array([*map(own.action_values, states)]))


def test_on_a_table_its_exact_value_is_what_its_runs_average():
    solution = solve_level(Level(grid=("S..T", ".O..", "T..E"), slip=0.2))
    trainer = Trainer(solution.table, Settings("linear-q"))
    trainer.advance(5_000)
    verdict = judge(trainer.brain, solution)
    sampled = [SampledVerdict(trainer.brain, seed).value for seed in range(60)]
    assert verdict.exact
    assert verdict.value == approx(np.mean(sampled), abs=1.5)


def test_a_table_agent_is_refused_and_a_feature_agent_is_the_default():
    assert Trainer(open_world(TRAIL)).agent.name == "linear-q"
    with pytest.raises(NoTableError, match="linear-q"):
        Trainer(open_world(TRAIL), Settings("sarsa"))


def own_trainer(tmp_path, text):
    (tmp_path / "mine.py").write_text(text, "utf-8")
    return Trainer(open_world(TRAIL), chosen_agent(str(tmp_path / "mine.py")))


def test_a_users_weights_on_our_features_are_read_and_handed_back(tmp_path):
    trainer = own_trainer(tmp_path, Path(inspect.getfile(AGENTS["linear-q"])).read_text("utf-8"))
    ours = Trainer(trainer.world, Settings("linear-q"))
    for each in (trainer, ours):
        each.advance(2_000)
    assert trainer.brain.has_weights
    weights = trainer.brain.arrays["weights"].tolist()
    assert weights == approx(ours.brain.arrays["weights"], rel=0.2, abs=1)
    trainer.change(trainer.settings)
    trainer.advance(0)
    assert trainer.brain.arrays["weights"].tolist() == weights


OWN_FEATURES = """
from collections import defaultdict
class ByCell:
    def __init__(self, task):
        self.task, self.q = task, defaultdict(lambda: [0.0] * task.n_actions)
    def action_values(self, state): return self.q[self.task.cell_of(state)]
    def act(self, state): return int(self.task.rng.choice([1, 1, 1, 0, 2]))
    def learn(self, state, action, reward, after, over):
        row = self.action_values(state)
        row[action] += 0.1 * (reward - row[action])
"""


def test_a_user_with_features_of_their_own_is_judged_and_saved_by_its_noted_values(tmp_path):
    trainer = own_trainer(tmp_path, OWN_FEATURES)
    trainer.advance(8_000)
    (update,) = trainer.step().updates
    assert update.new == approx(update.old + 0.1 * (update.reward - update.old))
    for brain in (trainer.brain, brains.load_brain(brains.save_brain(trainer.brain))):
        assert not brain.has_weights
        assert SampledVerdict(brain).outcome == (1, 0, 34 * 10 + 20)


def test_each_fault_quotes_the_line_as_it_was_last_saved(tmp_path):
    for code in ("first_mistake", "second_mistake"):
        with pytest.raises(AgentError) as caught:
            own_trainer(tmp_path, code).advance(1)
        assert caught.value.code == code


def test_a_users_table_is_told_what_to_use_in_its_place(tmp_path):
    with pytest.raises(AgentError, match=r"mine.py, line 10: .*task.features"):
        own_trainer(tmp_path, starter_agent().decode()).advance(1)
