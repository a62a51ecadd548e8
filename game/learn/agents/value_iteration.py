"""Value iteration: each sweep gives every state the value of its best action."""

import numpy as np

from game.learn.agents.task import Task
from game.learn.agents.traits import PLANNER_OPTIONS, Traits

SETTLED = 1e-12  # A sweep's largest change, as a share of the largest value.


class ValueIteration:
    traits = Traits(
        name="value-iteration",
        title="Value iteration",
        summary="Reads the rules, and sweeps the board until no value changes.",
        formula="V(s) = max over a of (mean of r + discount * V(s'))",
        next_value={"V": "V(s')"},
        keeps="V",
        options=PLANNER_OPTIONS,
        reads_rules=True,
        planner=True,
        steps_a_pair=10_000,
        most_steps=500_000_000,
    )

    def __init__(self, task: Task) -> None:
        self.v = task.new_table(by_action=False)
        # A sweep reads the last sweep's values, so that news travels exactly one move a sweep.
        self.last_v = task.new_table(by_action=False)
        self.backups = np.zeros(task.n_states, np.int64)
        self.discount = task.discount
        self.rules = task.rules
        self.log = task.log
        self.settled = False

    def plan(self, start: int, stop: int) -> None:
        rewards, aheads = self.rules.outcomes(np.arange(start, stop), self.last_v)
        q = rewards + self.discount * aheads  # By (action, state).
        if self.log.on:
            best = q[:, 0].argmax()
            self.log.backup(start, self.v[start], rewards[best, 0], aheads[best, 0])
        self.v[start:stop] = q.max(axis=0)
        self.backups[start:stop] += 1

    def end_sweep(self) -> None:
        self.settled = bool(abs(self.v - self.last_v).max() <= SETTLED * abs(self.v).max())
        self.last_v[:] = self.v

    def resume(self) -> None:
        self.last_v[:] = self.v
