"""Prioritised sweeping (Moore and Atkeson, 1993): plan backwards from whatever changed most."""

import numpy as np

from game.learn.agent import LEARNER_OPTIONS, Agent
from game.learn.episodes import episode_loop
from game.learn.heap import pop, push
from game.learn.memory import NONE, Flat, Mind, Run
from game.learn.model import model_arrays, record, replan

_WORTH_TELLING = 1e-4  # Of a value's size.


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    pair = row * run.n_actions + action
    mind.updates[pair] += 1
    slot = record(mind, run, pair, reward, next_row)
    if slot != NONE:
        # Each row has a linked list of the outcomes that lead to it. Links count from 1.
        mind.next_cause[slot] = mind.first_cause[next_row]
        mind.first_cause[next_row] = slot + 1
    _replan_and_queue(mind, run, pair)
    work = 2
    for _ in range(run.planning_steps):
        if run.queued == 0:
            break
        changed = pop(mind, run)
        mind.previous[changed] = mind.value[changed]
        cause = mind.first_cause[changed]
        while cause:
            _replan_and_queue(mind, run, (cause - 1) // run.slots)
            cause = mind.next_cause[cause - 1]
            work += 1
    return work


def _replan_and_queue(mind: Mind, run: Run, pair: int) -> None:
    replan(mind, run, pair)
    row = pair // run.n_actions
    news = abs(mind.value[row] - mind.previous[row])
    if news > _WORTH_TELLING * abs(mind.value[row]):
        push(mind, run, row, news)


def _arrays(run: Run) -> dict[str, Flat]:
    rows = run.end_row + 1
    by_row = {name: np.zeros(rows, np.int32) for name in ("first_cause", "heap", "heap_place")}
    return model_arrays(run) | {
        **by_row,
        "next_cause": np.zeros(run.end_row * run.n_actions * run.slots, np.int32),
        "priority": np.zeros(rows),
        "previous": np.zeros(rows),
    }


def _link_causes(mind: Mind, run: Run) -> None:
    mind.previous[:] = mind.value
    slots = np.flatnonzero(mind.slot_count)
    slots = slots[np.argsort(mind.slot_row[slots], kind="stable")]
    rows = mind.slot_row[slots]
    mind.next_cause[slots[1:]] = np.where(rows[1:] == rows[:-1], slots[:-1] + 1, 0)
    np.maximum.at(mind.first_cause, rows, (slots + 1).astype(np.int32))


AGENT = Agent(
    name="prioritized-sweeping",
    title="Prioritised sweeping",
    summary="Learns a model, and plans backwards from its biggest surprises first.",
    rule="Q(s,a) = mean of r + discount * max Q(s',a'); then the moves that lead to s",
    loop=episode_loop(learn),
    options=LEARNER_OPTIONS - {"alpha"} | {"planning_steps"},
    arrays=_arrays,
    restore=_link_causes,
    planning_steps=5,
    steps_a_pair=40,
    least_steps=50_000,
    most_steps=2_000_000,
)
