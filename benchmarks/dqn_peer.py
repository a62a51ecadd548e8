"""Our `dqn` beside Stable-Baselines3's, on one candy maze. Install stable-baselines3 yourself.

Both see the features, through one hidden layer of the same width, and have the same batch, memory,
training frequency and one thread. Ours runs its layer once an action, and theirs once a state.
"""

import gymnasium
import msgspec
import torch
from stable_baselines3 import DQN

from benchmarks.candy_mazes import candy_maze
from benchmarks.solver import fastest
from game.learn.agents import dqn
from game.learn.agents.parts.replay import CAPACITY
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.world.compile import open_world

STEPS, EPSILON = 5_000, 0.2


def ours(level):
    trainer = Trainer(open_world(level), Settings("dqn", epsilon=EPSILON))
    return lambda: trainer.advance(STEPS)


def theirs(level):
    fields = msgspec.to_builtins(level)
    model = DQN(
        "MlpPolicy",
        gymnasium.make("game.gym:TrickOrRetreat-v0", level=fields, observation="features"),
        learning_rate=dqn.Dqn.traits.alpha,
        buffer_size=CAPACITY,
        learning_starts=dqn.STEPS_BEFORE_LEARNING,
        batch_size=dqn.BATCH,
        gamma=level.discount,
        train_freq=dqn.STEPS_A_BATCH,
        target_update_interval=dqn.STEPS_A_COPY,
        exploration_initial_eps=EPSILON,
        exploration_final_eps=EPSILON,
        policy_kwargs={"net_arch": [dqn.HIDDEN_UNITS]},
        seed=0,
        device="cpu",
    )
    return lambda: model.learn(STEPS, reset_num_timesteps=False)


if __name__ == "__main__":
    torch.set_num_threads(1)
    level = candy_maze(1000)
    rates = STEPS / fastest(ours(level), theirs(level))
    for name, rate in zip(("ours", "Stable-Baselines3"), rates, strict=True):
        print(f"{name:24}{rate:10,.0f} steps a second of processor time")
    print(f"{'':24}{rates[0] / rates[1]:10.1f}x")
