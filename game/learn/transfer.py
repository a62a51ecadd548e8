"""Carries what was learned to another agent, or to an edited level, by each state's identity."""

import numpy as np

from game.learn.agent import Agent
from game.learn.brain import Brain
from game.learn.memory import Mind
from game.world.table import CELL_MASK, TICK_SHIFT, TREATS_SHIFT, Ints, Table

# After an edit, old experience weighs no more than this, so that the step size can follow.
_UPDATES_KEPT = 5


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


def carry_over(brain: Brain, table: Table, agent: Agent, row_of: Ints, mind: Mind) -> None:
    """Fills a blank mind. Where several states share a row, the most visited speaks for them."""
    if "nothing" in (brain.agent.keeps, agent.keeps):
        return
    sources, states = matching_states(brain.table, table)
    known = brain.known(sources)
    sources, rows = sources[known], row_of[states[known]]
    if row_of[-1] < table.n_states:
        order = np.argsort(-brain.visits(sources), kind="stable")
        rows, first = np.unique(rows[order], return_index=True)
        sources = sources[order[first]]

    shared = min(brain.table.n_actions, table.n_actions)
    tries = brain.tries(sources)[:, :shared]
    mind.tries.reshape(-1, table.n_actions)[rows, :shared] = tries
    most = None if table is brain.table else _UPDATES_KEPT
    if agent.keeps == "V":
        mind.value[rows] = brain.state_values(sources)
        mind.updates[rows] = brain.visits(sources).clip(1, most)
        return
    q = mind.q.reshape(-1, table.n_actions)
    q[rows, :shared] = brain.action_values(sources)[:, :shared]
    mind.value[rows] = q[rows].max(axis=1)
    updates = tries.clip(1, most) * brain.tried(sources)[:, :shared]
    mind.updates.reshape(-1, table.n_actions)[rows, :shared] = updates
