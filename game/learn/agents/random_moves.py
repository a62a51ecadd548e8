"""The baseline: any move, and nothing learned."""

from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers, Traits


class RandomMoves:
    traits = Traits(
        name="random",
        title="Random",
        summary="Moves at random and learns nothing: the score to beat.",
        formula="no update",
        keeps="nothing",
        options=frozenset(),
        first_epsilon=1.0,
        most_steps=100_000,
    )

    def __init__(self, task: Task) -> None:
        self.n_actions = task.n_actions
        self.rng = task.rng

    def act(self, state: int) -> int:
        return int(self.rng.random() * self.n_actions)

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        pass

    def action_values(self, state: int) -> Numbers:
        return [0.0] * self.n_actions
