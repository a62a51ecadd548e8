"""TD learning of state values, applied backwards along each finished episode.

State values alone cannot say which way to go, so it chooses by reading the rules one move ahead.
"""

import numpy as np

from game.learn.agent import Agent, trail_arrays
from game.learn.choosing import pick
from game.learn.episodes import episode_loop, remember
from game.learn.lookahead import look_ahead
from game.learn.memory import NONE, Mind, Run, World
from game.learn.updating import WALK_BACK, highest, step_size, towards


def choose(world: World, mind: Mind, run: Run, state: int, die: float) -> int:
    for action in range(run.n_actions):
        reward, ahead = look_ahead(world, run, mind.value, state, action)
        mind.options[action] = reward + run.discount * ahead
    return pick(run, mind.options, 0, highest(mind.options, 0, run.n_actions), die)


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    remember(mind, run, row, action, reward, next_row)
    return 3  # Looking ahead costs about two updates.


def walk_back(mind: Mind, run: Run) -> None:
    run.trail_length -= 1
    row = mind.trail_pair[run.trail_length] // run.n_actions
    reward, next_row = mind.trail_number[run.trail_length], run.later_row
    old, ahead = mind.value[row], mind.value[next_row]
    alpha = step_size(run, mind.updates, mind.last_error, row, reward + run.discount * ahead - old)
    mind.value[row] = towards(run, WALK_BACK, row, NONE, next_row, old, reward, ahead, alpha)
    run.later_row = row


AGENT = Agent(
    name="td-value",
    title="TD values",
    summary="Values squares, not moves, by walking back along each episode. Looks one move ahead.",
    rule="V(s) += alpha * (r + discount * V(s') - V(s))",
    loop=episode_loop(learn, choose, walk_back),
    keeps="V",
    reads_rules=True,
    epsilon=0.6,
    least_epsilon=0.3,
    arrays=lambda run: trail_arrays(run) | {"options": np.zeros(run.n_actions)},
)
