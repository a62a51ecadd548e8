"""The model that Dyna-Q and prioritised sweeping learn: each move's outcomes, and how often."""

import numpy as np

from game.learn.memory import NONE, Flat, Mind, Run
from game.learn.updating import PLANNING, set_q, towards


def model_arrays(run: Run) -> dict[str, Flat]:
    pairs = run.end_row * run.n_actions
    return {
        "slot_row": np.zeros(pairs * run.slots, np.int32),
        "slot_count": np.zeros(pairs * run.slots, np.int32),
        "mean_reward": np.zeros(pairs),
    }


def record(mind: Mind, run: Run, pair: int, reward: float, next_row: int) -> int:
    """Counts one outcome. Gives its slot if it never happened before, or else NONE."""
    slot, last = pair * run.slots, (pair + 1) * run.slots - 1
    while slot < last and mind.slot_count[slot] and mind.slot_row[slot] != next_row:
        slot += 1
    is_new = mind.slot_count[slot] == 0
    if is_new:
        mind.slot_row[slot] = next_row
    if mind.slot_count[slot] < 2**30:
        mind.slot_count[slot] += 1
    seen = 0
    for other in range(pair * run.slots, last + 1):
        seen += mind.slot_count[other]
    mind.mean_reward[pair] += (reward - mind.mean_reward[pair]) / seen
    return slot if is_new else NONE


def replan(mind: Mind, run: Run, pair: int) -> None:
    """Q(s, a) = the model's mean of reward + discount * max Q(s'), slips included."""
    seen, ahead = 0, 0.0
    for slot in range(pair * run.slots, (pair + 1) * run.slots):
        count = mind.slot_count[slot]
        if count == 0:
            break
        seen += count
        ahead += count * mind.value[mind.slot_row[slot]]
    row, action = pair // run.n_actions, pair % run.n_actions
    reward = mind.mean_reward[pair]
    new = towards(run, PLANNING, row, action, NONE, mind.q[pair], reward, ahead / seen, 1.0)
    set_q(mind, run, row, pair, new)
