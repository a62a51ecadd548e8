"""Asynchronous value iteration: teleport to a random state and apply one Bellman update.

Only states that the hero can stand in are drawn, so a hole is never updated and stays worth 0.
"""

import math

import numpy as np

from game.learn.agents.task import Task
from game.learn.agents.traits import PLANNER_OPTIONS, Traits


class Cheater:
    traits = Traits(
        name="cheater",
        title="Cheater",
        summary="Reads the rules and teleports about, so that values spread out from the goal.",
        formula="V(s) = max over a of (mean of r + discount * V(s')), at a random s",
        next_value={"V": "V(s')"},
        keeps="V",
        options=PLANNER_OPTIONS,
        reads_rules=True,
        planner=True,
        teleports=True,
        least_steps=50_000,
    )

    def __init__(self, task: Task) -> None:
        self.v = task.new_table(by_action=False)
        self.backups = np.zeros(task.n_states, np.int64)
        self.discount = task.discount
        self.rules = task.rules
        self.rng = task.rng
        self.log = task.log
        self.settled = False  # It can never be sure.

    def plan(self, start: int, stop: int) -> None:
        for _ in range(start, stop):
            self.back_up(int(self.rng.random() * (len(self.v) - 1)))

    def back_up(self, state: int) -> None:
        best, best_reward, best_ahead = -math.inf, 0.0, 0.0
        for action in range(self.rules.n_actions):
            reward, ahead = self.rules.outcome(state, action, self.v)
            if reward + self.discount * ahead > best:
                best, best_reward, best_ahead = reward + self.discount * ahead, reward, ahead
        if self.log.on:
            self.log.backup(state, self.v[state], best_reward, best_ahead)
        self.v[state] = best
        self.backups[state] += 1

    def end_sweep(self) -> None:
        pass
