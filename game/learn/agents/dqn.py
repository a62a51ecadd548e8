"""A deep Q-network (Mnih and others, 2015), as small as one can be: a single hidden layer.

It learns from batches of remembered moves, and takes its targets from an older copy of itself, so
that it is not chasing its own changes. The feature that is always 1 serves as every unit's bias.
"""

import numpy as np

from game.learn.agents.parts.adam import Adam
from game.learn.agents.parts.replay import Replay
from game.learn.agents.task import Task
from game.learn.agents.traits import FEATURE_OPTIONS, Numbers, Traits

HIDDEN_UNITS, BATCH = 32, 32
STEPS_A_BATCH, STEPS_A_COPY, STEPS_BEFORE_LEARNING = 4, 1_000, 200


def q_values(x: Numbers, hidden: Numbers, output: Numbers) -> Numbers:
    return np.maximum(x @ hidden, 0) @ output


class Dqn:
    traits = Traits(
        name="dqn",
        title="DQN",
        summary="A small neural network that learns from batches of moves that it remembers.",
        formula="fit Q(s,a) to r + discount * max old Q(s',a'), on a batch of remembered moves",
        keeps="weights",
        options=FEATURE_OPTIONS,
        alpha=0.001,
        first_epsilon=0.2,
    )

    def __init__(self, task: Task) -> None:
        n_features = len(task.feature_names)
        # No feature is negative, so every unit starts on. The network begins as a weighted sum,
        # and bends only as it learns, so it makes no wild guess about moves that it has not met.
        self.hidden = abs(task.rng.normal(0, n_features**-0.5, (n_features, HIDDEN_UNITS)))
        self.output = np.zeros(HIDDEN_UNITS)
        self.old_hidden, self.old_output = self.hidden.copy(), self.output.copy()
        self.optimiser = Adam(self.hidden, self.output)
        self.replay = Replay(task)
        self.features = task.features
        self.alpha = task.alpha
        self.discount = task.discount
        self.exploration = task.exploration
        self.steps = 0

    def act(self, state: int) -> int:
        return self.exploration.choose(self.action_values(state))

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        next_x = None if terminated else self.features(next_state)
        self.replay.add(self.features(state, action), reward, next_x)
        self.steps += 1
        if self.steps >= STEPS_BEFORE_LEARNING and self.steps % STEPS_A_BATCH == 0:
            self.fit(*self.replay.sample(BATCH))
        if self.steps % STEPS_A_COPY == 0:
            self.old_hidden[:], self.old_output[:] = self.hidden, self.output

    def fit(self, x: Numbers, rewards: Numbers, next_x: Numbers) -> None:
        """One step down the gradient of the Huber loss. After an ending, next_x is 0."""
        ahead = q_values(next_x, self.old_hidden, self.old_output).max(axis=1)
        units = np.maximum(x @ self.hidden, 0)
        errors = units @ self.output - (rewards + self.discount * ahead)
        errors = errors.clip(-1, 1) / len(x)  # So that a few large surprises do not drown the rest.
        hidden_gradient = x.T @ (np.outer(errors, self.output) * (units > 0))
        self.optimiser.step(self.alpha, hidden_gradient, errors @ units)

    def action_values(self, state: int) -> Numbers:
        return q_values(self.features(state), self.hidden, self.output).tolist()

    @staticmethod
    def weights_for(x: Numbers, hidden: Numbers, output: Numbers, **others: Numbers) -> Numbers:
        """Given which units are on, the network is a weighted sum of these features too."""
        return (x @ hidden > 0) * output @ hidden.T
