"""REINFORCE with a baseline (Williams, 1992): learn the policy itself, and not its values.

A move's preference is the sum of its features, each times a weight, and a softmax turns those into
chances. After each episode, the moves that did better than expected become likelier.
"""

import numpy as np

from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers, Traits

LONGEST_EPISODE = 1_000  # A longer one is learned from in pieces.
RETURN_SCALE_RATE = 0.001


class Reinforce:
    traits = Traits(
        name="reinforce",
        title="REINFORCE",
        summary="Learns which moves to prefer from how each episode went, and no move's value.",
        formula="w += alpha * (G - baseline) * (x(s,a) - mean of x(s,.) under the policy)",
        keeps="weights",
        options=frozenset({"alpha", "discount"}),
        on_policy=True,
        gives_preferences=True,
        alpha=0.08,
    )

    def __init__(self, task: Task) -> None:
        self.weights = np.zeros(len(task.feature_names))
        self.baseline = np.zeros(len(task.feature_names))  # Weights for the return to expect.
        self.spread = np.ones(1)  # How far returns usually are from that, so alpha suits any level.
        self.features = task.features
        self.alpha = task.alpha
        self.discount = task.discount
        self.rng = task.rng
        self.episode: list[tuple[Numbers, int, float]] = []

    def chances(self, x: Numbers) -> Numbers:
        preferences = x @ self.weights
        odds = np.exp(preferences - preferences.max())
        return odds / odds.sum()

    def act(self, state: int) -> int:
        below = self.chances(self.features(state)).cumsum()
        return int(below.searchsorted(self.rng.random() * below[-1]))

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        self.episode.append((self.features(state), action, reward))
        if len(self.episode) == LONGEST_EPISODE:
            self.end_episode()

    def end_episode(self) -> None:
        g = 0.0
        for x, action, reward in reversed(self.episode):
            g = reward + self.discount * g
            situation = x.max(axis=0)  # The same whichever move was made, as a baseline must be.
            surprise = g - self.baseline @ situation
            self.baseline += self.alpha * surprise * situation
            self.spread += RETURN_SCALE_RATE * (abs(surprise) - self.spread)
            gradient = x[action] - self.chances(x) @ x  # Of the log of that move's chance.
            self.weights += self.alpha * surprise / self.spread * gradient
        self.episode.clear()

    def action_values(self, state: int) -> Numbers:
        return (self.features(state) @ self.weights).tolist()

    @staticmethod
    def weights_for(x: Numbers, weights: Numbers, **others: Numbers) -> Numbers:
        return np.broadcast_to(weights, x.shape)
