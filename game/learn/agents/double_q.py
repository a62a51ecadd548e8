"""Double Q-learning (van Hasselt, 2010): one table picks the next move, and the other values it.

The best of several noisy estimates is too high on average; a second opinion is not.
"""

from game.learn.agents.parts.exploration import best_action
from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers, Traits


class DoubleQ:
    traits = Traits(
        name="double-q",
        title="Double Q-learning",
        summary="Keeps two tables that check each other, so that luck is not taken for skill.",
        formula="A(s,a) += alpha * (r + discount * B(s', argmax A(s',a')) - A(s,a))",
        next_value={"A": "B(s', A's best)", "B": "A(s', B's best)"},
        # It underestimates, and so gives up on good moves unless it explores a great deal.
        first_epsilon=0.8,
        last_epsilon=0.3,
        step_size_half_life=30,
        optimism=1,
        scouts=True,
    )

    def __init__(self, task: Task) -> None:
        self.a, self.b = task.new_table(), task.new_table()
        self.q = task.new_table()  # Their mean, which it acts on.
        self.discount = task.discount
        self.exploration = task.exploration
        self.step_size_a, self.step_size_b = task.new_step_size(), task.new_step_size()
        self.rng = task.rng
        self.log = task.log

    def act(self, state: int) -> int:
        return self.exploration.choose(self.q[state])

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        heads = self.rng.random() < 0.5
        mine, other = (self.a, self.b) if heads else (self.b, self.a)
        step_size = self.step_size_a if heads else self.step_size_b

        favourite = best_action(mine[next_state], self.rng)
        ahead = 0.0 if terminated else other[next_state][favourite]
        old = mine[state][action]
        error = reward + self.discount * ahead - old
        alpha = step_size.of(state, action, error)
        mine[state][action] += alpha * error
        self.q[state][action] = (self.a[state][action] + self.b[state][action]) / 2
        if self.log.on:
            table = "A" if heads else "B"
            self.log.move(state, action, next_state, old, reward, ahead, alpha, table)

    def action_values(self, state: int) -> Numbers:
        return self.q[state]
