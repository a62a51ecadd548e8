"""The exact worth of a policy."""

import numpy as np

from game.learn.chain import Chain
from game.learn.linear import TooSlowToEndError
from game.learn.mdp import Mdp
from game.world.graph import moves_from
from game.world.table import Bools, Floats, Ints, Table


def policy_value(table: Table, policy: Bools | Floats) -> float | None:
    """The mean start value, at the level's discount, of picking by (state, action) weights.

    None if the discount is 1 and the policy might never end, or takes astronomically long.
    """
    chain, starts = _chain_from_starts(table, policy)
    if table.level.discount == 1 and not chain.may_end().all():
        return None
    try:
        return float(chain.values()[starts].mean())
    except TooSlowToEndError:
        return None


def states_visited(table: Table, policy: Bools | Floats) -> Ints:
    """The states that the policy may pass through from a start."""
    usable = Mdp.of(table).heading_chances(policy.T.astype(float)) > 0
    return np.flatnonzero(moves_from(table.starts, table.successor, usable.T)[:-1] >= 0)


def _chain_from_starts(table: Table, policy: Bools | Floats) -> tuple[Chain, Ints]:
    """Only the states visited, renumbered: a good policy sees few of a large table's."""
    states = states_visited(table, policy)
    shares = (policy / policy.sum(axis=1, keepdims=True)).T
    chances = Mdp.of(table).heading_chances(shares).take(states, axis=1)
    number = np.full(table.n_states + 1, len(states))
    number[states] = np.arange(len(states))
    # Each state's likeliest headings, and no more rows of them than some state needs.
    headings = np.argsort(-chances, axis=0)[: np.count_nonzero(chances, axis=0).max()]
    chances = np.take_along_axis(chances, headings, axis=0)
    chain = Chain(
        successor=number[table.successor[states, headings]],
        weight=table.level.discount * chances,
        reward=(chances * table.reward[states, headings]).sum(axis=0),
    )
    return chain, number[table.starts]
