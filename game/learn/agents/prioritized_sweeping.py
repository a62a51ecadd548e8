"""Prioritised sweeping (Moore and Atkeson, 1993): plan backwards from whatever changed most."""

import numpy as np

from game.learn.agent import LEARNER_OPTIONS, Agent
from game.learn.episodes import episode_loop
from game.learn.heap import pop, push
from game.learn.memory import Flat, Mind, Run
from game.learn.model import model_arrays, record, replan

_WORTH_TELLING = 1e-4  # Of a value's size.


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    mind.updates[row * run.n_actions + action] += 1
    if record(mind, run, row, action, reward, next_row):
        # Each row has a linked list of the moves that have led to it. Links count from 1.
        move = row * run.n_actions + run.heading
        mind.next_cause[move] = mind.first_cause[next_row]
        mind.first_cause[next_row] = move + 1
    work = 1 + _replan_move(mind, run, row, run.heading)
    for _ in range(run.planning_steps):
        if run.queued == 0:
            break
        changed = pop(mind, run)
        mind.previous[changed] = mind.value[changed]
        cause = mind.first_cause[changed]
        while cause:
            move = cause - 1
            work += _replan_move(mind, run, move // run.n_actions, move % run.n_actions)
            cause = mind.next_cause[move]
    return work


def _replan_move(mind: Mind, run: Run, row: int, heading: int) -> int:
    """Replans each tried action that may go this way, and queues the state if its value moved."""
    n_actions, replanned = run.n_actions, 0
    counts = mind.cell[row] * n_actions * n_actions + heading
    for action in range(n_actions):
        if (
            mind.headings_seen[counts + action * n_actions]
            and mind.updates[row * n_actions + action]
        ):
            replan(mind, run, row, action)
            replanned += 1
    value = mind.value[row]
    news = abs(value - mind.previous[row])
    if news > _WORTH_TELLING * abs(value):
        push(mind, run, row, news)
    return replanned


def _arrays(run: Run) -> dict[str, Flat]:
    rows = run.end_row + 1
    by_row = {name: np.zeros(rows, np.int32) for name in ("first_cause", "heap", "heap_place")}
    return model_arrays(run) | {
        **by_row,
        "next_cause": np.zeros(run.end_row * run.n_actions, np.int32),
        "priority": np.zeros(rows),
        "previous": np.zeros(rows),
    }


def _link_causes(mind: Mind, run: Run) -> None:
    mind.previous[:] = mind.value
    moves = np.flatnonzero(mind.outcomes_seen)
    moves = moves[np.argsort(mind.outcome_row[moves], kind="stable")]
    rows = mind.outcome_row[moves]
    mind.next_cause[moves[1:]] = np.where(rows[1:] == rows[:-1], moves[:-1] + 1, 0)
    np.maximum.at(mind.first_cause, rows, (moves + 1).astype(np.int32))


AGENT = Agent(
    name="prioritized-sweeping",
    title="Prioritised sweeping",
    summary="Learns a model, and plans backwards from its biggest surprises first.",
    rule="Q(s,a) = mean of r + discount * max Q(s',a'); then the moves that lead to s",
    loop=episode_loop(learn),
    scouts=True,
    options=LEARNER_OPTIONS - {"alpha"} | {"planning_steps"},
    arrays=_arrays,
    restore=_link_causes,
    half_life=30,
    optimism=0,  # Scouts do its exploring, and hope would only linger in rare states.
    planning_steps=3,
    steps_a_pair=150,
    least_steps=50_000,
    most_steps=2_000_000,
)
