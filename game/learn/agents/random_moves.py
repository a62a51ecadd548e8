"""The baseline: any move, and nothing learned."""

from game.learn.agent import Agent
from game.learn.episodes import episode_loop
from game.learn.memory import Mind, Run


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    return 1


AGENT = Agent(
    name="random",
    title="Random",
    summary="Moves at random and learns nothing: the score to beat.",
    rule="no update",
    loop=episode_loop(learn),
    keeps="nothing",
    options=frozenset(),
    epsilon=1.0,
    most_steps=100_000,
)
