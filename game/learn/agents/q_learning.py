"""Q-learning (Watkins, 1989): learn the value of the best next move, whichever is then made."""

from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers, Traits


class QLearning:
    traits = Traits(
        name="q-learning",
        title="Q-learning",
        summary="After each move, learns from the best move that could come next.",
        formula="Q(s,a) += alpha * (r + discount * max Q(s',a') - Q(s,a))",
        next_value={"Q": "max Q(s')"},
        step_size_half_life=4,
        optimism=1,
        scouts=True,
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
        ahead = 0.0 if terminated else max(self.q[next_state])
        old = self.q[state][action]
        error = reward + self.discount * ahead - old
        alpha = self.step_size.of(state, action, error)
        self.q[state][action] += alpha * error
        if self.log.on:
            self.log.move(state, action, next_state, old, reward, ahead, alpha)

    def action_values(self, state: int) -> Numbers:
        return self.q[state]
