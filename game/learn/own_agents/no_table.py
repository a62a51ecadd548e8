"""A user's agent on a level with no table, where it cannot be asked about every state.

If it is a weighted sum of our features, its weights say all. Otherwise its values are noted along
some of its own greedy runs, and on the board where it stands.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.learn.agents.task import Task
from game.learn.own_agents.checked import CheckedAgent
from game.learn.solver import best_of
from game.learn.training.brain import States
from game.learn.training.feature_brain import FeatureBrain
from game.learn.training.sampling import RUNS, sample_runs
from game.world.table import Bools, Floats, Ints
from game.world.world import World

MOST_NOTED = 16_384
_MOST_OF_A_BOARD, _STATES_TESTED = 2_000, 40
# A state is noted by its remainder, as its own number may be a thousand bits long.
_PRIME = 2**60 - 93


class NotedValues:
    """Stands in for the agent on the game's side. `keys` is in rising order, up to `noted`."""

    def __init__(self, task: Task) -> None:
        self.discount = task.discount
        self.weights, self.is_linear = np.zeros(len(task.feature_names)), np.zeros(1, np.int8)
        self.keys = np.zeros(MOST_NOTED, np.int64)
        self.values = np.zeros((MOST_NOTED, task.n_actions))
        self.noted, self.runs = np.zeros(1, np.int64), np.ones(1, np.int64)


@dataclass(frozen=True, eq=False)
class NotedBrain(FeatureBrain):
    @property
    def has_weights(self) -> bool:
        return bool(self.arrays["is_linear"][0])

    @property
    def size(self) -> int:
        return super().size if self.has_weights else len(self._keys) * self.world.n_actions

    @property
    def most_runs(self) -> int:
        return super().most_runs if self.has_weights else max(int(self.arrays["runs"][0]), 1)

    def weights_for(self, features: Floats) -> Floats:
        return np.broadcast_to(self.arrays["weights"], features.shape)

    def action_values(self, states: States = None) -> Floats:
        if self.has_weights:
            return super().action_values(states)
        places, found = self._find(states)
        return np.asarray(self.arrays["values"][places] * found[..., None])

    def tried(self, states: States = None) -> Bools:
        if self.has_weights:
            return super().tried(states)
        return np.repeat(self._find(states)[1][..., None], self.world.n_actions, axis=-1)

    @property
    def _keys(self) -> Ints:
        return self.arrays["keys"][: max(int(self.arrays["noted"][0]), 1)]

    def _find(self, states: States) -> tuple[Ints, Bools]:
        if isinstance(states, int):
            keys = np.array(states % _PRIME)
        else:
            keys = np.array([state % _PRIME for state in self._listed(states)], np.int64)
        places = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        return places, np.asarray((self._keys[places] == keys) & (self.arrays["noted"][0] > 0))


def noted_arrays(agent: CheckedAgent, world: World, task: Task, state: int) -> dict[str, Any]:
    """In the agent's process: the first rows of `NotedValues`' arrays."""
    board = world.states_in(world.situation_of(state))
    tested = [state, *board[:: max(len(board) // _STATES_TESTED, 1)]]
    if (weights := _linear_weights(agent, task, tested)) is not None:
        return {"weights": weights, "is_linear": [1]}
    noted = {state: agent.action_values(state)}

    def best_moves(state: int) -> Bools:
        if state not in noted:
            noted[state] = agent.action_values(state)
        return best_of(noted[state], 1e-12)

    # The very runs that the game will judge it by, for as long as there is room.
    runs = 0
    for _ in sample_runs(world, best_moves, RUNS):
        if len(noted) > MOST_NOTED:
            break
        runs += 1
    for each in board if len(board) <= _MOST_OF_A_BOARD else ():
        best_moves(each)
    by_key = {each % _PRIME: noted[each] for each in list(noted)[:MOST_NOTED]}
    keys = sorted(by_key)
    values = np.array([by_key[key] for key in keys])
    return {"is_linear": [0], "keys": keys, "values": values, "noted": [len(keys)], "runs": [runs]}


def _linear_weights(agent: CheckedAgent, task: Task, states: list[int]) -> Floats | None:
    with suppress(TypeError, ValueError):
        weights = np.array(agent.weights, float).reshape(len(task.feature_names))
        sums = [task.features(state) @ weights for state in states]
        if np.allclose(sums, [agent.action_values(state) for state in states], 1e-9, 0):
            return weights
    return None
