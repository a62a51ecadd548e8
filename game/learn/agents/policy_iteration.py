"""Policy iteration: sweep to value the policy, make it greedy in one more sweep, and repeat."""

import numpy as np

from game.learn.agents.task import Task
from game.learn.agents.traits import PLANNER_OPTIONS, Traits

EVALUATED, SETTLED = 1e-4, 1e-12  # A sweep's largest change, as a share of the largest value.
# Without a discount, the values of a policy that never ends would fall for ever.
MOST_EVALUATIONS = 20


class PolicyIteration:
    traits = Traits(
        name="policy-iteration",
        title="Policy iteration",
        summary="Reads the rules, values its plan, improves the plan, and repeats.",
        formula="V(s) = mean of r + discount * V(s') under the policy; then policy(s) = the best a",
        next_value={"V": "V(s')"},
        keeps="V",
        options=PLANNER_OPTIONS,
        reads_rules=True,
        planner=True,
        follows_plan=True,
        steps_a_pair=10_000,
        most_steps=500_000_000,
    )

    def __init__(self, task: Task) -> None:
        self.v = task.new_table(by_action=False)
        self.last_v = task.new_table(by_action=False)
        self.policy = np.full((task.n_actions, task.n_states), 1 / task.n_actions)
        self.backups = np.zeros(task.n_states, np.int64)
        self.discount = task.discount
        self.rules = task.rules
        self.log = task.log
        self.improving, self.evaluations, self.settled = False, 0, False

    def plan(self, start: int, stop: int) -> None:
        rewards, aheads = self.rules.outcomes(np.arange(start, stop), self.last_v)
        q = rewards + self.discount * aheads  # By (action, state), as the policy is.
        if self.improving:
            best = q == q.max(axis=0)
            self.policy[:, start:stop] = best / best.sum(axis=0)
        policy = self.policy[:, start:stop]
        if self.log.on:
            self.log.backup(start, self.v[start], (policy * rewards).sum(), (policy * aheads).sum())
        self.v[start:stop] = sum(policy * q)
        self.backups[start:stop] += 1

    def end_sweep(self) -> None:
        change = abs(self.v - self.last_v).max() / (abs(self.v).max() or 1)
        self.last_v[:] = self.v
        if self.improving:
            self.improving, self.evaluations, self.settled = False, 0, bool(change <= SETTLED)
        else:
            self.evaluations += 1
            self.improving = bool(change <= EVALUATED or self.evaluations == MOST_EVALUATIONS)

    def resume(self) -> None:
        """It improves first, as valuing random moves would wipe out the values handed to it."""
        self.last_v[:] = self.v
        self.improving = bool(self.backups.any())
