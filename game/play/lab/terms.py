"""A move's value as a sum: each of its features, times that feature's weight."""

from typing import NamedTuple

from game.learn.agents.parts.log import Update, UpdateKind
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.world.table import Floats


class Terms(NamedTuple):
    action: int
    features: Floats
    weights: Floats

    @property
    def total(self) -> float:
        return float(self.features @ self.weights)


def weighted(brain: Brain) -> FeatureBrain | None:
    """The brain, if it has weights to show."""
    return brain if isinstance(brain, FeatureBrain) and brain.has_weights else None


def terms_of(brain: FeatureBrain, state: int, action: int, before: Update | None = None) -> Terms:
    """With the weights as they were `before` the latest update, if that is given."""
    features = brain.features(state)
    weights = brain.weights_for(features)[action]
    if before and before.kind is UpdateKind.FIT:
        weights = weights - before.alpha * before.error * features[before.action]
    return Terms(action, features[action], weights)


def first_move(brain: FeatureBrain) -> Terms:
    """Of its best move from the start: a network has weights only for some move."""
    state = int(brain.world.starts[0])
    return terms_of(brain, state, int(brain.greedy(state).argmax()))
