"""TD learning of state values, applied backwards along each finished episode.

State values alone cannot say which way to go, so it chooses by reading the rules one move ahead.
"""

import numpy as np

from game.learn.agents.parts.trail import Trail
from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers, Traits


class TdValue:
    traits = Traits(
        name="td-value",
        title="TD values",
        summary="Values squares, not moves, by walking back along each episode. "
        "Looks one move ahead.",
        formula="V(s) += alpha * (r + discount * V(s') - V(s))",
        next_value={"V": "V(s')"},
        keeps="V",
        on_policy=True,
        reads_rules=True,
        first_epsilon=0.6,
        last_epsilon=0.3,
        step_size_half_life=4,
    )

    def __init__(self, task: Task) -> None:
        self.v = task.new_table(by_action=False)
        self.discount = task.discount
        self.exploration = task.exploration
        self.step_size = task.new_step_size()
        self.log = task.log
        self.rules = task.rules
        self.trail = Trail(task)
        self.one_move_ahead = np.zeros(task.n_actions)

    def act(self, state: int) -> int:
        self.look_ahead(state)
        return self.exploration.choose(self.one_move_ahead)

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        self.trail.add(state, action, reward, next_state)
        if self.trail.is_full():
            self.end_episode()

    def end_episode(self) -> None:
        trail = self.trail
        for t in range(trail.length - 1, -1, -1):
            state, reward, next_state = trail.states[t], trail.rewards[t], trail.states[t + 1]
            old, ahead = self.v[state], self.v[next_state]
            error = reward + self.discount * ahead - old
            alpha = self.step_size.of(state, 0, error)
            self.v[state] += alpha * error
            if self.log.on:
                self.log.walk_back(state, None, next_state, old, reward, ahead, alpha)
        trail.clear()

    def action_values(self, state: int) -> Numbers:
        self.look_ahead(state)
        return self.one_move_ahead

    def look_ahead(self, state: int) -> None:
        for action in range(len(self.one_move_ahead)):
            reward, ahead = self.rules.outcome(state, action, self.v)
            self.one_move_ahead[action] = reward + self.discount * ahead
