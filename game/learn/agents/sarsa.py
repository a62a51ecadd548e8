"""SARSA: learn the value of the move that will really be made next, exploration included."""

from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers, Traits


class Sarsa:
    traits = Traits(
        name="sarsa",
        title="SARSA",
        summary="Learns from the move it really makes next, so it allows for its own exploring.",
        formula="Q(s,a) += alpha * (r + discount * Q(s',a') - Q(s,a))",
        next_value={"Q": "Q(s',a')"},
        on_policy=True,
        last_epsilon=0.01,
        epsilon_half_life=60,
        step_size_half_life=4,
        optimism=5,
    )

    def __init__(self, task: Task) -> None:
        self.q = task.new_table()
        self.discount = task.discount
        self.exploration = task.exploration
        self.step_size = task.new_step_size()
        self.log = task.log
        self.next_action, self.has_chosen = 0, False

    def act(self, state: int) -> int:
        return self.next_action if self.has_chosen else self.exploration.choose(self.q[state])

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        self.next_action, self.has_chosen = self.exploration.choose(self.q[next_state]), True
        ahead = 0.0 if terminated else self.q[next_state][self.next_action]
        old = self.q[state][action]
        error = reward + self.discount * ahead - old
        alpha = self.step_size.of(state, action, error)
        self.q[state][action] += alpha * error
        if self.log.on:
            self.log.move(state, action, next_state, old, reward, ahead, alpha)

    def end_episode(self) -> None:
        self.has_chosen = False

    def action_values(self, state: int) -> Numbers:
        return self.q[state]
