"""Carries what was learned to another agent, or to an edited level, by each state's identity."""

import numpy as np

from game.learn.agents.task import Task
from game.learn.training.brain import Brain
from game.world.table import CELL_MASK, TICK_SHIFT, TREATS_SHIFT, Ints, Table

# Old experience weighs no more than this, so that the step size can follow.
_REVERSALS_KEPT = 4


def matching_states(old: Table, new: Table) -> tuple[Ints, Ints]:
    """The states of `old` and of `new` that have the same cell, treats taken, key and tick."""
    if old is new:
        return (np.arange(new.n_states),) * 2
    y, x = np.divmod(new.codes & CELL_MASK, new.level.width)
    key_and_tick = new.codes & ((1 << TREATS_SHIFT) - (1 << TICK_SHIFT))
    wanted = key_and_tick | (y * old.level.width + x)
    possible = (x < old.level.width) & (y < old.level.height)
    for bit, cell in enumerate(new.treat_cells, TREATS_SHIFT):
        taken = new.codes >> bit & 1
        if cell in old.treat_cells:
            wanted |= taken << TREATS_SHIFT + old.treat_cells.index(cell)
        else:
            possible &= taken == 0
    found = np.searchsorted(old.codes, wanted).clip(max=old.n_states - 1)
    matched = np.flatnonzero(possible & (old.codes[found] == wanted))
    return found[matched], matched


def carry_over(brain: Brain, blank: Brain, task: Task) -> None:
    """Fills a new agent's tables. Where states share a row, the most visited speaks for them."""
    table = blank.table
    if "nothing" in (brain.agent.keeps, blank.agent.keeps):
        return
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
