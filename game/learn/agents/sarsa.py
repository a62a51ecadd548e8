"""SARSA: learn the value of the move that will really be made next, exploration included."""

from game.learn.agent import Agent
from game.learn.choosing import pick
from game.learn.episodes import episode_loop
from game.learn.memory import NONE, Mind, Run, World
from game.learn.updating import update_q


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    update_q(mind, run, row, action, reward, next_row, commit_to_next(mind, run, next_row, die))
    return 1


def commit_to_next(mind: Mind, run: Run, next_row: int, die: float) -> float:
    """Chooses the next action now, and gives its Q."""
    first = next_row * run.n_actions
    run.next_action = pick(run, mind.q, first, mind.value[next_row], die)
    next_q: float = mind.q[first + run.next_action]
    return next_q


def choose_as_committed(world: World, mind: Mind, run: Run, state: int, die: float) -> int:
    if run.next_action == NONE:
        commit_to_next(mind, run, world.row_of[state], die)
    return run.next_action


AGENT = Agent(
    name="sarsa",
    title="SARSA",
    summary="Learns from the move it really makes next, so it allows for its own exploring.",
    rule="Q(s,a) += alpha * (r + discount * Q(s',a') - Q(s,a))",
    loop=episode_loop(learn, choose_as_committed),
    least_epsilon=0.01,
    half_life=60,
    optimism=5,
)
