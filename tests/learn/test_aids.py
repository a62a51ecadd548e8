"""With no aids, the numbers are the textbook's. Each aid changes one thing."""

import numpy as np
import pytest
from pytest import approx

from game.learn.agents.registry import AGENTS
from game.learn.agents.sarsa import Sarsa
from game.learn.settings import AIDS, Settings
from game.learn.trainer import Trainer
from game.play.lab.explanation import explain
from game.play.lab.training_run import TrainingRun
from tests.learn.experiments import solved


def gridworld(agent="q-learning", **given):
    return Trainer(solved("gridworld").table, Settings(agent, **given))


@pytest.mark.parametrize("agent", ["q-learning", "expected-sarsa"])
@pytest.mark.parametrize("level", ["gridworld", "cliff", "russell-norvig"])
def test_a_student_with_a_pencil_gets_every_number(agent, level):
    table = solved(level).table
    trainer = Trainer(table, Settings(agent, alpha=0.5, epsilon=0.1))
    q = np.zeros((table.n_states + 1, table.n_actions))
    for _ in range(1_500):
        move = trainer.step().move
        ahead = q[move.next_state].max()
        if agent == "expected-sarsa":
            ahead = 0.9 * ahead + 0.1 * q[move.next_state].mean()
        target = move.reward + table.level.discount * ahead
        q[move.state, move.action] += 0.5 * (target - q[move.state, move.action])
    brain = trainer.brain
    assert brain.action_values() == approx(q[:-1])
    assert brain.state_values() == approx(q[:-1].max(axis=1))
    assert np.isclose(q[:-1], q[:-1].max(axis=1, keepdims=True))[brain.greedy()].all()


@pytest.mark.parametrize(
    ("given", "aids"),
    [
        ({}, AIDS),
        ({"alpha": 0.5}, ()),
        ({"epsilon": 0.1}, ()),
        ({"aids": ()}, ()),
        ({"alpha": 0.5, "aids": ("optimism",)}, ("optimism",)),
        ({"initial_value": 0}, ("adaptive-steps", "stand-in-discount")),
        ({"discount": 1}, ("scouting", "optimism", "adaptive-steps")),
    ],
)
def test_which_aids_are_on(given, aids):
    assert gridworld(**given).aids == aids


@pytest.mark.parametrize("aid", [None, *AIDS])
def test_each_aid_does_its_own_job_and_no_other(aid):
    trainer = gridworld(alpha=0.5, epsilon=0.1, aids=(aid,) if aid else ())
    alphas, scouted = set(), False
    for _ in range(600):
        scouted |= trainer.loop.scout.active
        alphas.add(trainer.step().updates[0].alpha)
    assert scouted == (aid == "scouting")
    assert (trainer.brain.progress.first_guess == 1) == (aid == "optimism")
    assert (trainer.brain.progress.discount == 0.99) == (aid == "stand-in-discount")
    assert max(alphas) == 0.5
    assert len(alphas) == 1 or aid == "adaptive-steps"


def test_adaptive_steps_fall_from_the_alpha_given():
    settings = Settings(alpha=0.5, aids=("adaptive-steps",))
    trainer = Trainer(solved("russell-norvig").table, settings)
    alphas = {trainer.step().updates[0].alpha for _ in range(300)}
    assert {0.5, 0.5 * 4 / 5} < alphas


def test_giving_alpha_in_mid_run_takes_the_aids_away():
    trainer = Trainer(solved("mansion").table)
    trainer.advance(100)
    untried = trainer.brain.tries() == 0
    assert set(trainer.brain.action_values()[untried]) == {trainer.loop.best_reward} != {0}
    trainer.change(Settings(alpha=0.5))
    assert set(trainer.brain.action_values()[untried]) == {0}
    assert (trainer.aids, trainer.loop.scout.share) == ((), 0)


def test_an_agent_is_explained_by_what_it_declares_and_not_by_its_name(monkeypatch):
    monkeypatch.setitem(AGENTS, "renamed", Sarsa)
    run = TrainingRun(gridworld("renamed"), solved("gridworld"))
    run.take_step()
    assert explain(run.now()).sums[0].rule == "r + γ × Q(s',a')"
