"""First-visit Monte Carlo control: a move is worth the mean of the returns that followed it."""

import numpy as np

from game.learn.agents.parts.trail import Trail
from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers, Traits


class MonteCarlo:
    traits = Traits(
        name="monte-carlo",
        title="Monte Carlo",
        summary="Waits for the episode to end, then averages what really followed each move.",
        formula="G = r + discount * G; Q(s,a) += (G - Q(s,a)) / returns seen",
        next_value={"Q": "later return"},
        on_policy=True,
        first_epsilon=0.8,
        last_epsilon=0.15,
        optimism=1,
    )

    def __init__(self, task: Task) -> None:
        self.q = task.new_table()
        self.discount = task.discount
        self.exploration = task.exploration
        self.step_size = task.new_step_size()
        self.log = task.log
        self.returns_seen = np.zeros((task.n_states, task.n_actions), np.int64)
        self.trail = Trail(task)

    def act(self, state: int) -> int:
        return self.exploration.choose(self.q[state])

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        self.trail.add(state, action, reward, next_state)
        if self.trail.is_full():
            self.end_episode()

    def end_episode(self) -> None:
        trail = self.trail
        # 0 at the terminal state. After a cut-off, what was still to come is estimated.
        later = max(self.q[trail.states[trail.length]])
        for t in range(trail.length - 1, -1, -1):
            state, action, reward = trail.states[t], trail.actions[t], trail.rewards[t]
            g = reward + self.discount * later
            if trail.is_first_visit(t):
                self.returns_seen[state][action] += 1
                seen, old = self.returns_seen[state][action], self.q[state][action]
                alpha = self.step_size.alpha if self.step_size.is_given else 1 / seen
                self.q[state][action] += alpha * (g - old)
                if self.log.on:
                    next_state = trail.states[t + 1]
                    self.log.walk_back(state, action, next_state, old, reward, later, alpha)
            later = g
        trail.clear()

    def action_values(self, state: int) -> Numbers:
        return self.q[state]
