"""Dyna-Q (Sutton, 1990): Q-learning, and then some remembered moves replayed from a model."""

import numpy as np

from game.learn.agent import LEARNER_OPTIONS, Agent
from game.learn.episodes import episode_loop
from game.learn.memory import Mind, Run
from game.learn.model import model_arrays, record, replan
from game.learn.updating import update_q

# Park and Miller's generator turns the step's one die into as many as planning needs.
_MULTIPLIER, _MODULUS = 48_271, 2**31 - 1


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    update_q(mind, run, row, action, reward, next_row, mind.value[next_row])
    record(mind, run, row, action, reward, next_row)
    pair = row * run.n_actions + action
    if mind.tries[pair] == 1:
        mind.known_pairs[run.known_pairs] = pair
        run.known_pairs += 1
    lot = 1 + int(die * (_MODULUS - 1))
    for _ in range(run.planning_steps):
        lot = lot * _MULTIPLIER % _MODULUS
        pair = mind.known_pairs[lot % run.known_pairs]
        replan(mind, run, pair // run.n_actions, pair % run.n_actions)
    return 2 + run.planning_steps


def _list_known_pairs(mind: Mind, run: Run) -> None:
    known = np.flatnonzero(mind.tries[: -run.n_actions])
    run.known_pairs = len(known)
    mind.known_pairs[: len(known)] = known


AGENT = Agent(
    name="dyna-q",
    title="Dyna-Q",
    summary="Q-learning that also remembers what moves did, and replays them in its head.",
    rule="Q(s,a) += alpha * (r + discount * max Q(s',a') - Q(s,a)); then replay random moves",
    loop=episode_loop(learn),
    scouts=True,
    options=LEARNER_OPTIONS | {"planning_steps"},
    arrays=lambda run: (
        model_arrays(run) | {"known_pairs": np.zeros(run.end_row * run.n_actions, np.int32)}
    ),
    restore=_list_known_pairs,
    half_life=100,
    planning_steps=10,
    steps_a_pair=100,
    least_steps=50_000,
    most_steps=2_000_000,
)
