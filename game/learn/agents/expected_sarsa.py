"""Expected SARSA: SARSA with the luck of the next choice averaged out."""

from game.learn.agent import Agent
from game.learn.choosing import expected_q
from game.learn.episodes import episode_loop
from game.learn.memory import Mind, Run
from game.learn.updating import update_q


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    update_q(mind, run, row, action, reward, next_row, expected_q(mind, run, next_row))
    return 1


AGENT = Agent(
    name="expected-sarsa",
    title="Expected SARSA",
    summary="Learns from all the moves that it might make next, each by its chance.",
    rule="Q(s,a) += alpha * (r + discount * mean Q(s',a') - Q(s,a))",
    loop=episode_loop(learn),
    least_epsilon=0.01,
    half_life=60,
    optimism=5,
)
