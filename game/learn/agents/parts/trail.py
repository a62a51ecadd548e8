"""The moves of the episode so far, for an agent that learns when it ends."""

import numpy as np

from game.learn.agents.task import Task

# A longer episode is learned from in pieces, so that a walk back never holds up a frame for long.
LONGEST_TRAIL = 10_000


class Trail:
    def __init__(self, task: Task) -> None:
        room = min(task.step_limit, LONGEST_TRAIL)
        self.length = 0
        self.states = np.zeros(room + 1, np.int32)  # Then the state that the last move reached.
        self.actions = np.zeros(room, np.int32)
        self.rewards = np.zeros(room)
        self.n_actions = task.n_actions
        self.first_time = np.zeros(task.n_states * task.n_actions, np.int32)

    def add(self, state: int, action: int, reward: float, next_state: int) -> None:
        t, pair = self.length, state * self.n_actions + action
        # A time left by an earlier episode points past the trail, or at some other move.
        noted = self.first_time[pair]
        if noted >= t or self.states[noted] != state or self.actions[noted] != action:
            self.first_time[pair] = t
        self.states[t], self.actions[t], self.rewards[t] = state, action, reward
        self.states[t + 1] = next_state
        self.length += 1

    def is_full(self) -> bool:
        return self.length == len(self.rewards)

    def is_first_visit(self, t: int) -> bool:
        return bool(self.first_time[self.states[t] * self.n_actions + self.actions[t]] == t)

    def clear(self) -> None:
        self.length = 0
