"""Expected SARSA: SARSA with the luck of the next choice averaged out."""

from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers, Traits


class ExpectedSarsa:
    traits = Traits(
        name="expected-sarsa",
        title="Expected SARSA",
        summary="Learns from all the moves that it might make next, each by its chance.",
        formula="Q(s,a) += alpha * (r + discount * mean Q(s',a') - Q(s,a))",
        next_value={"Q": "mean Q(s')"},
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

    def act(self, state: int) -> int:
        return self.exploration.choose(self.q[state])

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        ahead = 0.0 if terminated else self.exploration.mean(self.q[next_state])
        old = self.q[state][action]
        error = reward + self.discount * ahead - old
        alpha = self.step_size.of(state, action, error)
        self.q[state][action] += alpha * error
        if self.log.on:
            self.log.move(state, action, next_state, old, reward, ahead, alpha)

    def action_values(self, state: int) -> Numbers:
        return self.q[state]
