"""Q-learning on Gymnasium's slippery FrozenLake 8x8: ours beside its peers, in one run.

The exact solver's peer is in benchmarks/solver.py.
"""

from itertools import cycle
from math import inf

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
from gymnasium.envs.toy_text.frozen_lake import MAPS

from benchmarks.solver import DISCOUNT, fastest, our_table
from game.learn.agents.registry import AGENTS, traits_of
from game.learn.agents.task import Task
from game.learn.engines import turbo
from game.learn.own_agents.checked import CheckedAgent
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.learn.training.loop import Loop
from game.learn.training.runner import Runner

ALPHA, EPSILON = 0.1, 0.1


def gymnasium_loop(steps):
    env, rng = gymnasium.make("FrozenLake-v1", map_name="8x8"), np.random.default_rng(0)
    q = np.zeros((64, 4))

    def run():
        state, _ = env.reset(seed=0)
        for _ in range(steps):
            if rng.random() < EPSILON:
                action = env.action_space.sample()
            else:
                action = int(rng.choice(np.flatnonzero(q[state] == q[state].max())))
            after, reward, ended, cut_off, _ = env.step(action)
            q[state, action] += ALPHA * (reward + DISCOUNT * q[after].max() - q[state, action])
            state = env.reset()[0] if ended or cut_off else after

    return run, steps


def jax_scan(steps):
    """As ours, it draws its dice in one block, breaks ties at random, and cuts episodes off."""
    rules = gymnasium.make("FrozenLake-v1", map_name="8x8").unwrapped.P
    outcomes = np.array([[(rules[s][a] * 3)[:3] for a in range(4)] for s in range(64)])
    after, rewards = jnp.array(outcomes[..., 1], int), jnp.array(outcomes[..., 2])
    ends = jnp.array(outcomes[..., 3], bool)

    def step(carry, dice):
        q, state, moves = carry
        row = q[state]
        ties = jnp.cumsum(row == row.max())
        greedy = jnp.argmax(ties > dice[1] * ties[-1])
        action = jnp.where(dice[0] < EPSILON, (dice[1] * 4).astype(int), greedy)
        move = state, action, (dice[2] * 3).astype(int)
        target = rewards[move] + DISCOUNT * q[after[move]].max()
        q = q.at[state, action].add(ALPHA * (target - row[action]))
        over = ends[move] | (moves == 255)
        return (q, jnp.where(over, 0, after[move]), jnp.where(over, 0, moves + 1)), None

    @jax.jit
    def train(key):
        dice = jax.random.uniform(key, (steps, 3))
        return jax.lax.scan(step, (jnp.zeros((64, 4)), 0, 0), dice)[0][0]

    assert train(jax.random.key(0))[0].max() > 0.1, "the peer must really learn"
    return lambda: train(jax.random.key(0)).block_until_ready(), steps


def ours(steps, engine):
    table, settings = our_table(MAPS["8x8"]), Settings(alpha=ALPHA, epsilon=EPSILON)
    assert Trainer(table).engine == engine
    return lambda: Trainer(table, settings).advance(steps), steps


class Idle:
    """A user's class that does next to nothing, so that the time is all our loop's."""

    def __init__(self, task):
        self.values, self.next_action = [0.0] * task.n_actions, cycle([1, 2, 2, 1, 0]).__next__

    def act(self, state):
        return self.next_action()

    def learn(self, state, action, reward, next_state, terminated):
        pass

    def action_values(self, state):
        return self.values


def our_loop(steps):
    """As in the agent's own process, with every check on its answers."""
    table, settings = our_table(MAPS["8x8"]), Settings("idle.py")
    traits = traits_of(settings)

    def run():
        task = Task(table, settings, traits, 0)
        agent = CheckedAgent(Idle(task), task, "idle.py", {})
        Runner(table, task, Loop(table, task, traits, 0), agent, traits).work(steps, steps, inf)

    return run, steps


def gymnasium_steps(steps):
    env, agent = gymnasium.make("FrozenLake-v1", map_name="8x8"), cycle([1, 2, 2, 1, 0]).__next__

    def run():
        env.reset(seed=0)
        for _ in range(steps):
            _, _, ended, cut_off, _ = env.step(agent())
            if ended or cut_off:
                env.reset()

    return run, steps


def race(names, *entries):
    runs, steps = zip(*entries, strict=True)
    rates = np.array(steps) / fastest(*runs)
    for name, rate in zip(names, rates, strict=True):
        print(f"{name:24}{rate:14,.0f} steps a second of processor time")
    print(f"{'':24}{rates[0] / rates[1]:14.1f}x")


if __name__ == "__main__":
    race(("ours, plain", "Gymnasium loop"), ours(200_000, "python"), gymnasium_loop(10_000))
    race(
        ("our loop, a user's class", "FrozenLake-v1.step"),
        our_loop(100_000),
        gymnasium_steps(20_000),
    )
    turbo.load([AGENTS["q-learning"].traits])
    race(("ours, turbo", "JAX lax.scan"), ours(3_000_000, "numba"), jax_scan(1_000_000))
