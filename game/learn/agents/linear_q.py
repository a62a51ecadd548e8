"""Q-learning with no table: a move is worth the sum of its features, each times a weight.

What it learns from one move changes the value of every move that looks like it.
"""

import numpy as np

from game.learn.agents.task import Task
from game.learn.agents.traits import FEATURE_OPTIONS, Numbers, Traits


class LinearQ:
    traits = Traits(
        name="linear-q",
        title="Linear Q",
        summary="Keeps a weight for each feature of a move, so what it learns holds on any level.",
        formula="w += alpha * (r + discount * max Q(s',a') - Q(s,a)) * x(s,a), where Q = w . x",
        next_value={"Q": "max Q(s')"},
        keeps="weights",
        options=FEATURE_OPTIONS,
        alpha=0.02,
        first_epsilon=0.2,
    )

    def __init__(self, task: Task) -> None:
        self.weights = np.zeros(len(task.feature_names))
        self.features = task.features
        self.alpha = task.alpha
        self.discount = task.discount
        self.exploration = task.exploration
        self.log = task.log

    def act(self, state: int) -> int:
        return self.exploration.choose(self.action_values(state))

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        x = self.features(state, action)
        old = self.weights @ x
        ahead = 0.0 if terminated else max(self.action_values(next_state))
        error = reward + self.discount * ahead - old
        self.weights += self.alpha * error * x
        if self.log.on:
            self.log.fit(
                state, action, next_state, old, reward, ahead, self.alpha, self.weights @ x
            )

    def action_values(self, state: int) -> Numbers:
        return (self.features(state) @ self.weights).tolist()

    @staticmethod
    def weights_for(x: Numbers, weights: Numbers) -> Numbers:
        """What multiplies each of these features: for this agent, always the same."""
        return np.broadcast_to(weights, x.shape)
