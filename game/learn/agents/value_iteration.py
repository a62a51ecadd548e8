"""Value iteration: each sweep gives every state the value of its best action."""

import numpy as np

from game.learn.agent import PLANNER_OPTIONS, Agent
from game.learn.memory import Mind, Run
from game.learn.sweeps import greedy_weights, is_settled, sweep_loop
from game.world.table import Floats


def weigh(mind: Mind, run: Run, states: slice, action_values: Floats) -> Floats:
    return greedy_weights(action_values)


def after_sweep(run: Run, change: float) -> None:
    run.settled = is_settled(change)


AGENT = Agent(
    name="value-iteration",
    title="Value iteration",
    summary="Reads the rules, and sweeps the board until no value changes.",
    rule="V(s) = max over a of (mean of r + discount * V(s'))",
    loop=sweep_loop(weigh, after_sweep),
    keeps="V",
    reads_rules=True,
    planner=True,
    vectorised=True,
    options=PLANNER_OPTIONS,
    arrays=lambda run: {"previous": np.zeros(run.n_states + 1)},
    steps_a_pair=10_000,
    most_steps=500_000_000,
)
