"""Carries what was learned to another agent, or to an edited level, by each state's identity."""

import numpy as np

from game.learn.agents.task import Task
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.world.table import Ints, Table

# Old experience weighs no more than this, so that the step size can follow.
_REVERSALS_KEPT = 4


def matching_states(old: Table, new: Table) -> tuple[Ints, Ints]:
    """The states of `old` and of `new` that have the same cell, treats taken, key and tick."""
    if old is new:
        return (np.arange(new.n_states),) * 2
    cell, tick, key, treats = new.layout.unpack(new.codes)
    y, x = np.divmod(cell, new.level.width)
    possible = (x < old.level.width) & (y < old.level.height) & (tick < old.layout.period)
    old_treats = np.zeros_like(treats)
    for number, place in enumerate(new.treat_cells):
        taken = treats >> number & 1
        if place in old.treat_cells:
            old_treats |= taken << old.treat_cells.index(place)
        else:
            possible &= taken == 0
    wanted = old.layout.pack(y * old.level.width + x, tick, key, old_treats)
    found = np.searchsorted(old.codes, wanted).clip(max=old.n_states - 1)
    matched = np.flatnonzero(possible & (old.codes[found] == wanted))
    return found[matched], matched


def carry_over(brain: Brain, blank: Brain, task: Task) -> None:
    """Fills a new agent's tables. Where states share a row, the most visited speaks for them."""
    if isinstance(brain, FeatureBrain) or isinstance(blank, FeatureBrain):
        # Only weights carry, and only to the agent that they belong to.
        is_same = type(brain) is type(blank) and brain.agent.title == blank.agent.title
        for name in brain.arrays.keys() - {"tries", "values", "noted"} if is_same else ():
            blank.arrays[name][:] = brain.arrays[name]
        return
    if "nothing" in (brain.agent.keeps, blank.agent.keeps):
        return
    table = blank.table
    sources, states = matching_states(brain.table, table)
    known = brain.known(sources)
    sources, rows = sources[known], blank.row_of[states[known]]
    if blank.row_of[-1] < table.n_states:
        order = np.argsort(-brain.visits(sources), kind="stable")
        rows, first = np.unique(rows[order], return_index=True)
        sources = sources[order[first]]

    shared = np.s_[: min(brain.table.n_actions, table.n_actions)]
    tries = blank.arrays["tries"][rows, shared] = brain.tries(sources)[:, shared]
    tried = blank.arrays["handed"][rows, shared] = brain.tried(sources)[:, shared]
    if blank.agent.planner:
        blank.arrays["backups"][rows] = brain.visits(sources)
    for values in task.first_guess.tables:
        if values.ndim == 1:
            values[rows] = brain.state_values(sources)
        else:
            old = brain.action_values(sources)[:, shared]
            values[rows, shared] = np.where(tried, old, task.first_guess.value)
    for step_size in task.step_sizes:
        reversals = step_size.reversals.reshape(-1, table.n_actions)
        reversals[rows, shared] = (tries - 1).clip(0, _REVERSALS_KEPT)
