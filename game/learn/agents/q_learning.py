"""Q-learning (Watkins, 1989): learn the value of the best next move, whichever is then made."""

from game.learn.agent import Agent
from game.learn.episodes import episode_loop
from game.learn.memory import Mind, Run
from game.learn.updating import update_q


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    best_next = mind.value[next_row]
    update_q(mind, run, row, action, reward, next_row, best_next)
    return 1


AGENT = Agent(
    name="q-learning",
    title="Q-learning",
    summary="After each move, learns from the best move that could come next.",
    rule="Q(s,a) += alpha * (r + discount * max Q(s',a') - Q(s,a))",
    loop=episode_loop(learn),
    scouts=True,
)
