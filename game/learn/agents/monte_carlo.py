"""First-visit Monte Carlo control: a move is worth the mean of the returns that followed it."""

import numpy as np

from game.learn.agent import Agent, trail_arrays
from game.learn.episodes import episode_loop, remember
from game.learn.memory import NONE, Mind, Run
from game.learn.updating import WALK_BACK, set_q, towards


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    pair = row * run.n_actions + action
    # A note left by an earlier episode points past the trail, or at some other move.
    noted = mind.first_seen[pair]
    if noted >= run.trail_length or mind.trail_pair[noted] != pair:
        mind.first_seen[pair] = run.trail_length
    remember(mind, run, row, action, reward, next_row)
    return 1


def walk_back(mind: Mind, run: Run) -> None:
    run.trail_length -= 1
    pair, reward = mind.trail_pair[run.trail_length], mind.trail_number[run.trail_length]
    row, action, later = pair // run.n_actions, pair % run.n_actions, run.later_return
    if mind.first_seen[pair] == run.trail_length:
        mind.updates[pair] += 1
        alpha = 1 / mind.updates[pair] if run.alpha == NONE else run.alpha
        new = towards(
            run, WALK_BACK, row, action, run.later_row, mind.q[pair], reward, later, alpha
        )
        set_q(mind, run, row, pair, new)
    run.later_row, run.later_return = row, reward + run.discount * later


AGENT = Agent(
    name="monte-carlo",
    title="Monte Carlo",
    summary="Waits for the episode to end, then averages what really followed each move.",
    rule="G = r + discount * G; Q(s,a) += (G - Q(s,a)) / returns seen",
    loop=episode_loop(learn, walk_back=walk_back),
    epsilon=0.8,
    least_epsilon=0.15,
    arrays=lambda run: (
        trail_arrays(run) | {"first_seen": np.zeros(run.end_row * run.n_actions, np.int32)}
    ),
)
