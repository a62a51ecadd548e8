"""Dyna-Q (Sutton, 1990): Q-learning, and then some remembered moves replayed from a model."""

from game.learn.agents.parts.model import Model
from game.learn.agents.task import Task
from game.learn.agents.traits import LEARNER_OPTIONS, Numbers, Traits


class DynaQ:
    traits = Traits(
        name="dyna-q",
        title="Dyna-Q",
        summary="Q-learning that also remembers what moves did, and replays them in its head.",
        formula="Q(s,a) += alpha * (r + discount * max Q(s',a') - Q(s,a)); "
        "then replay random moves",
        next_value={"Q": "max Q(s')"},
        options=LEARNER_OPTIONS | {"planning_steps"},
        epsilon_half_life=100,
        step_size_half_life=4,
        optimism=1,
        scouts=True,
        planning_steps=10,
        steps_a_pair=100,
        least_steps=50_000,
        most_steps=2_000_000,
    )

    def __init__(self, task: Task) -> None:
        self.q = task.new_table()
        self.discount = task.discount
        self.exploration = task.exploration
        self.step_size = task.new_step_size()
        self.log = task.log
        self.model = Model(task)
        self.planning_steps = task.planning_steps
        self.rng = task.rng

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

        self.model.record(state, action, reward, next_state)
        for _ in range(self.planning_steps):
            self.replay()

    def replay(self) -> None:
        state, action = self.model.tried_pair(self.rng.random())
        reward, ahead = self.model.outcome(state, action, self.q)
        old = self.q[state][action]
        alpha = self.step_size.alpha  # The model's means hold no luck for it to adapt to.
        self.q[state][action] += alpha * (reward + self.discount * ahead - old)
        if self.log.on:
            self.log.planning(state, action, old, reward, ahead, alpha)

    def action_values(self, state: int) -> Numbers:
        return self.q[state]
