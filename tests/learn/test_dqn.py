import numpy as np
from pytest import approx

from benchmarks.candy_mazes import candy_maze
from game.learn.agents.dqn import Dqn, q_values
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.learn.training.sampling import SampledVerdict
from game.world.rules import Rules


def test_it_finds_the_door_after_95_candies():
    trainer = Trainer(Rules(candy_maze(6)), Settings("dqn"))
    trainer.advance(trainer.default_steps)
    outcome = SampledVerdict(trainer.brain).outcome
    assert outcome.exit_rate == 1
    assert outcome.mean_score > 800


def test_it_steps_down_the_slope_of_the_huber_loss(monkeypatch):
    rng, agent = np.random.default_rng(0), Dqn(Trainer(Rules(candy_maze(0))).task)
    for weights in (agent.hidden, agent.output):
        weights[:] = rng.normal(0, 0.5, weights.shape)
    x, rewards, gradients = rng.random((16, 6)), rng.normal(size=16), []
    monkeypatch.setattr(agent.optimiser, "step", lambda _, *found: gradients.extend(found))
    agent.fit(x, rewards, np.zeros((16, 4, 6)))

    def loss():
        errors = abs(q_values(x, agent.hidden, agent.output) - rewards)
        return np.where(errors < 1, errors**2 / 2, errors - 0.5).mean()

    for weights, gradient in zip((agent.hidden, agent.output), gradients, strict=True):
        for place in np.ndindex(weights.shape):
            before = loss()
            weights[place] += 1e-7
            assert (loss() - before) / 1e-7 == approx(gradient[place], abs=1e-5)
