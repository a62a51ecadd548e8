import random
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from game.learn.agents.parts.log import UpdateKind
from game.learn.agents.registry import AGENTS
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.learn.training.curve import CURVE_POINTS
from game.world.compile import compile_level
from game.world.level import Level
from game.world.state import Situation
from game.world.table import RIGHT

LEVEL = Level(grid=("S.T.", ".O.T", "...E"), slip=0.2, wait=True, mess_every=2, max_steps=30)

ON_TABLES = [name for name, agent in AGENTS.items() if agent.traits.keeps != "weights"]


@pytest.fixture(scope="module")
def table():
    return compile_level(LEVEL)


def assert_same(one, other):
    assert one.progress == other.progress
    for name, array in one.arrays.items():
        assert np.array_equal(array, other.arrays[name]), name


@pytest.mark.parametrize("agent", AGENTS)
def test_slicing_and_reporting_never_change_a_result(table, agent):
    whole, sliced = (Trainer(table, Settings(agent), seed=3) for _ in range(2))
    rng = random.Random(0)
    while sliced.steps < 1_200:
        rng.choice(
            [
                sliced.step,
                lambda: sliced.advance(rng.randrange(40)),
                lambda: sliced.advance(episodes=1),
                lambda: sliced.spend(0, 50),
            ]
        )()
    sliced.advance(0)
    whole.advance(sliced.steps)
    assert_same(whole.brain, sliced.brain)
    assert np.array_equal(whole.curve(), sliced.curve())


@pytest.mark.parametrize(
    "agent", [name for name in ON_TABLES if name not in ("random", "double-q")]
)
def test_replaying_the_reported_updates_gives_the_table(table, agent):
    trainer = Trainer(table, Settings(agent, initial_value=2))
    replayed = np.full((table.n_states, table.n_actions), 2.0)
    for _ in range(200):
        for update in trainer.step().updates:
            entry = update.state, update.action or 0
            assert update.old == approx(replayed[entry])
            assert update.target == approx(update.reward + update.discount * update.next_value)
            assert update.new == approx(update.old + update.alpha * update.error)
            assert update.kind == UpdateKind.TRACE or update.error == approx(
                update.target - update.old
            )
            replayed[entry] = update.new
    if trainer.agent.keeps == "V":
        assert replayed[:, 0] == approx(trainer.brain.state_values())
    else:
        assert replayed == approx(trainer.brain.action_values())


@pytest.mark.parametrize(
    "agent", [name for name in ON_TABLES if not AGENTS[name].traits.reads_rules]
)
def test_a_model_free_agent_knows_nothing_of_moves_that_it_never_made(table, agent):
    honest = Trainer(table, Settings(agent))
    unseen = np.ones(table.successor.shape, bool)
    for _ in range(300):
        move = honest.step().move
        unseen[move.state, move.heading] = False
    reward, successor = np.where(unseen, 999, table.reward), np.where(unseen, 0, table.successor)
    fooled = Trainer(replace(table, reward=reward, successor=successor), Settings(agent))
    fooled.advance(300)
    assert_same(honest.brain, fooled.brain)
    assert np.array_equal(honest.brain.greedy(), fooled.brain.greedy())


def test_given_values_are_used_exactly(table):
    trainer = Trainer(table, Settings(alpha=0.25, epsilon=0.03, discount=1, initial_value=-7))
    trainer.advance(2_000)
    (update,) = trainer.step().updates
    assert (update.alpha, update.discount, trainer.task.epsilon) == (0.25, 1, 0.03)
    assert set(trainer.brain.action_values()[trainer.brain.tries() == 0]) == {-7}


def test_decay_multiplies_epsilon_each_episode_and_the_default_falls(table):
    given, default = Trainer(table, Settings(epsilon=0.8, decay=0.5)), Trainer(table)
    given.advance(episodes=3)
    default.advance(episodes=3)
    assert given.task.epsilon == 0.1
    assert 0.4 < default.task.epsilon < 0.5


@pytest.mark.parametrize(
    "given", [{"epsilon": 0.4}, {"selection": "greedy"}, {"selection": "softmax", "temperature": 9}]
)
def test_actions_are_taken_with_the_chances_shown(given):
    table = compile_level(Level(grid=("SE",), wait=True, max_steps=1))
    trainer = Trainer(table, Settings(alpha=0, initial_value=0, **given))
    assert trainer.brain.chances(0) == approx([0.2] * 5)
    trainer.brain.arrays["q"][0] = [3, -4, 3, 0, 3]
    trainer.advance(8_000)
    assert trainer.brain.tries(0) / 8_000 == approx(trainer.brain.chances(0), abs=0.02)


def test_the_curve_is_bounded_and_adds_up(table):
    trainer, total = Trainer(table), 0
    for _ in range(3 * CURVE_POINTS + 1):
        trainer.advance(episodes=1)
        total += trainer.loop.last_score
    episodes, steps, scores = trainer.curve()
    assert len(scores) <= CURVE_POINTS
    assert (episodes[-1], steps[-1]) == (trainer.episodes, trainer.steps)
    assert scores @ np.diff(episodes, prepend=0) == approx(total)


@pytest.mark.parametrize("agent", [name for name in AGENTS if not AGENTS[name].traits.planner])
def test_the_brain_shows_what_the_agents_own_action_values_gives(table, agent):
    trainer = Trainer(table, Settings(agent))
    trainer.advance(500)
    own = [list(trainer._agent.action_values(state)) for state in range(table.n_states)]
    assert np.array(own) == approx(trainer.brain.action_values())


def test_an_edit_keeps_what_was_learned_by_cell_and_by_treat(table):
    trainer = Trainer(table, Settings(initial_value=0))
    trainer.advance(5_000)
    before = trainer.brain.copy()
    wider = Level(grid=("STT..", ".O.T.", "...E."), slip=0.2, mess_every=2)
    edited = compile_level(wider)
    trainer.move_to(edited)
    held = Situation(frozenset({(2, 0)}), tick=1)
    old, new = table.state_at((2, 1), held), edited.state_at((2, 1), held)
    assert before.known(old)
    assert np.array_equal(trainer.brain.action_values(new), before.action_values(old)[:4])
    assert not trainer.brain.known(edited.states_in(Situation(frozenset({(1, 0)})))).any()


def test_it_adapts_when_the_exit_moves():
    trainer = Trainer(compile_level(Level(grid=("...S..E",), discount=1)))
    trainer.advance(5_000)
    trainer.move_to(compile_level(Level(grid=("E..S...",), discount=1)))
    trainer.advance(2_000)
    assert trainer.brain.greedy_value() == 18


def test_any_agent_can_take_over_from_any_other(table):
    trainer, rng = Trainer(table), random.Random(1)
    for _ in range(60):
        trainer.advance(100)
        before = trainer.brain.copy()
        trainer.change(Settings(rng.choice([*AGENTS]), position_only=rng.random() < 0.2))
        after, known = trainer.brain, before.known()
        assert after.progress.steps == before.progress.steps
        if (
            before.agent.needs_table
            and after.agent.needs_table
            and after.row_of[-1] == table.n_states
        ):
            assert after.known()[known].all()
            if (before.agent.keeps, after.agent.keeps) != ("V", "Q"):
                assert after.state_values()[known] == approx(before.state_values()[known])


def test_changing_one_setting_leaves_the_rest_running(table):
    trainer = Trainer(table)
    trainer.advance(3_000)
    epsilon = trainer.task.epsilon
    trainer.change(Settings(alpha=0.125, aids=("scouting",)))
    assert (trainer.task.epsilon, trainer.step().updates[0].alpha) == (epsilon, 0.125)
    trainer.change(Settings(epsilon=0.7, initial_value=-3))
    assert (trainer.task.epsilon, trainer.loop.scout.active) == (0.7, False)
    assert set(trainer.brain.action_values()[trainer.brain.tries() == 0]) == {-3}


def test_a_snapshot_stays_as_it_was_and_reads_alike_in_every_shape(table):
    trainer = Trainer(table, Settings("td-value"))
    trainer.advance(300)
    snapshot, values = trainer.brain.copy(), trainer.brain.action_values()
    trainer.advance(300)
    assert np.array_equal(snapshot.action_values(), values)
    for read in (snapshot.greedy, snapshot.chances, snapshot.visits, snapshot.known):
        for states in (3, range(2, 9), np.array([5, 1]), range(0)):
            assert np.array_equal(read(states), read()[states])


def test_a_planner_takes_no_human_moves(table):
    with pytest.raises(ValueError, match="cheater"):
        Trainer(table, Settings("cheater")).step(RIGHT)
