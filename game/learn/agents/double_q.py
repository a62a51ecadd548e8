"""Double Q-learning (van Hasselt, 2010): one table picks the next move, and the other values it.

The best of several noisy estimates is too high on average; a second opinion is not.
"""

import numpy as np

from game.learn.agent import Agent
from game.learn.episodes import episode_loop
from game.learn.memory import Flat, Mind, Run
from game.learn.updating import TWIN_A, set_q, step_size, towards


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    twins, n_actions = mind.twins, run.n_actions
    mine = int(die * 2)
    other = 1 - mine
    first, offset = next_row * n_actions, int(die * 120)
    favourite = first + offset % n_actions
    # The search begins at a random action, so that ties favour none.
    for turn in range(1, n_actions):
        rival = first + (offset + turn) % n_actions
        if twins[2 * rival + mine] > twins[2 * favourite + mine]:
            favourite = rival

    pair = row * n_actions + action
    old, ahead = twins[2 * pair + mine], twins[2 * favourite + other]
    error = reward + run.discount * ahead - old
    alpha = step_size(run, mind.twin_updates, mind.twin_errors, 2 * pair + mine, error)
    mind.updates[pair] += 1
    new = towards(run, TWIN_A + mine, row, action, next_row, old, reward, ahead, alpha)
    twins[2 * pair + mine] = new
    set_q(mind, run, row, pair, (new + twins[2 * pair + other]) / 2)
    return 1


def _arrays(run: Run) -> dict[str, Flat]:
    types = {"twins": float, "twin_updates": np.int64, "twin_errors": np.int8}
    return {name: np.zeros(2 * (run.end_row + 1) * run.n_actions, types[name]) for name in types}


def _split(mind: Mind, run: Run) -> None:
    """Moves both tables together, so that their mean is Q."""
    twins = mind.twins.reshape(-1, 2)
    twins += (mind.q - (twins[:, 0] + twins[:, 1]) / 2)[:, None]
    if not mind.twin_updates.any():
        mind.twin_updates.reshape(-1, 2)[:] = mind.updates[:, None] // 2


AGENT = Agent(
    name="double-q",
    title="Double Q-learning",
    summary="Keeps two tables that check each other, so that luck is not taken for skill.",
    rule="A(s,a) += alpha * (r + discount * B(s', argmax A(s',a')) - A(s,a))",
    loop=episode_loop(learn),
    scouts=True,
    arrays=_arrays,
    restore=_split,
    # It underestimates, and so gives up on good moves unless it explores a great deal.
    epsilon=0.8,
    least_epsilon=0.3,
    patience=30,
)
