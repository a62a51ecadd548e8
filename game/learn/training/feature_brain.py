"""What an agent has learned as weights, read on any level."""

import sys
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from game.learn.agents.registry import AGENTS
from game.learn.features.moves import FEATURES, Features, features_of
from game.learn.solver import best_of
from game.learn.training.brain import Brain, States
from game.world.jobs import stop_if_cancelled
from game.world.table import HEADINGS, Bools, Floats, Ints
from game.world.world import World


def prepare_features(world: World) -> None:
    """The first state that is read takes far longer than any other."""
    features_of(world).of(world.code_of(int(world.starts[0])))


def best_moves(action_values: Floats) -> Bools:
    """Weights that have overflowed rank nothing, so then every move ties."""
    return best_of(np.where(np.isfinite(action_values), action_values, 0), 1e-12)


@dataclass(frozen=True, eq=False)
class FeatureBrain(Brain):
    """Each state costs tens of microseconds to read. Tries are counted by cell."""

    came_from: str = ""
    """The name of the level that it was trained on, if that is another."""
    own_features: Features | None = None

    def apart(self) -> Self:
        """For a long read, which would push out the distances that training has just found."""
        return replace(self, own_features=copy(features_of(self.world)))

    @property
    def is_network(self) -> bool:
        """Whether its weights differ from move to move."""
        return "hidden" in self.arrays

    @property
    def has_weights(self) -> bool:
        return self.agent.keeps == "weights"

    @property
    def most_runs(self) -> int:
        """How many sampled runs it knows enough for."""
        return sys.maxsize

    @property
    def size(self) -> int:
        names = self.arrays.keys() & {"weights", "hidden", "output"}
        return sum(self.arrays[name].size for name in names)

    @property
    def needed_arrays(self) -> set[str]:
        return set(self.arrays)

    def features(self, states: States) -> Floats:
        """By (state, action, feature)."""
        features, code_of = self.own_features or features_of(self.world), self.world.code_of
        if isinstance(states, int | np.integer):
            return features.of(code_of(int(states)))
        listed = self._listed(states)
        found = np.empty((len(listed), self.world.n_actions, len(FEATURES)))
        for place, state in enumerate(listed):
            stop_if_cancelled()
            found[place] = features.of(code_of(state))
        return found

    def weights_for(self, features: Floats) -> Floats:
        """In the same shape. A move's value is the sum of its features, each times its weight."""
        arrays = {name: array for name, array in self.arrays.items() if name != "tries"}
        return np.asarray(AGENTS[self.settings.agent].weights_for(features, **arrays))

    def action_values(self, states: States = None) -> Floats:
        if self.agent.keeps == "nothing":
            return np.zeros(self.tries(states).shape)
        return self.values_of(self.features(states))

    def values_of(self, features: Floats) -> Floats:
        return np.asarray((features * self.weights_for(features)).sum(axis=-1))

    def state_values(self, states: States = None) -> Floats:
        return np.asarray(self.action_values(states).max(axis=-1))

    def tries(self, states: States = None) -> Ints:
        world = self.world
        if isinstance(states, int | np.integer):
            return np.asarray(self.arrays["tries"][world.layout.cell(world.code_of(int(states)))])
        cells = [world.layout.cell(world.code_of(state)) for state in self._listed(states)]
        return np.asarray(self.arrays["tries"][cells])

    def tried(self, states: States = None) -> Bools:
        """Once it has learned anything, it has a value for every move."""
        return np.full(self.tries(states).shape, self.progress.steps > 0)

    def greedy(self, states: States = None) -> Bools:
        """For a whole table, only the states that it can get to. Elsewhere every move is marked."""
        if states is not None:
            return best_moves(self.action_values(states))
        policy = self.greedy_within(self.table.n_states)
        assert policy is not None
        return policy

    def greedy_within(self, most_states: int) -> Bools | None:
        """As `greedy` for a whole table, or None if it can get to more states than this."""
        table, headings = self.table, np.array(HEADINGS)
        policy, seen = np.ones(table.reward.shape, bool), np.arange(table.end + 1) == table.end
        states = np.unique(table.starts)
        while len(states):
            seen[states] = True
            if (most_states := most_states - len(states)) < 0:
                return None
            policy[states] = self.greedy(states)
            place, action = np.nonzero(policy[states])
            here = states[place, None]
            taken = np.where(table.slip[here] > 0, headings[action], action[:, None])
            states = np.unique(table.successor[here, taken])
            states = states[~seen[states]]
        return policy

    def _listed(self, states: States) -> Sequence[int]:
        assert not isinstance(states, int)
        if states is None:
            return range(self.table.n_states)
        return states.tolist() if isinstance(states, np.ndarray) else states
