"""The exact worth of a policy, and how its episodes go."""

from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np

from game.learn.exact.chain import Chain
from game.learn.exact.horizon import totals_within
from game.learn.exact.linear import TooSlowToEndError
from game.learn.exact.mdp import Mdp
from game.world.graph import moves_from
from game.world.table import Bools, Floats, Ints, Table
from game.world.tiles import MoveEvent


class Outcome(NamedTuple):
    """Means over all episodes, each cut off at the step limit."""

    exit_rate: float
    fall_rate: float
    mean_score: float  # Undiscounted.


def policy_value(table: Table, policy: Bools | Floats) -> float | None:
    """The mean start value, at the level's discount, of picking by (state, action) weights.

    None if the discount is 1 and the policy might never end, or takes astronomically long.
    """
    successor, chances, moves, starts = _moves_from_starts(table, policy)
    reward = (chances * table.reward[moves]).sum(axis=0)
    chain = Chain(successor, table.level.discount * chances, reward)
    if table.level.discount == 1 and not chain.may_end().all():
        return None
    try:
        return float(chain.values()[starts].mean())
    except TooSlowToEndError:
        return None


def policy_outcome(table: Table, policy: Bools | Floats, limit: int | None = None) -> Outcome:
    """Computed, not sampled. `limit` takes the place of the level's step limit."""
    successor, chances, moves, starts = _moves_from_starts(table, policy)
    events = table.events[moves]
    amounts = (
        events & MoveEvent.EXIT.value != 0,
        events & MoveEvent.PIT.value != 0,
        table.reward[moves],
    )
    gains = np.column_stack([(chances * amount).sum(axis=0) for amount in amounts])
    limit = limit or table.level.step_limit
    exits, falls, score = totals_within(limit, successor, chances, gains, starts).tolist()
    # Rounded, so that a certainty is exactly 0 or 1.
    exits, falls = (min(max(0.0, round(rate, 12)), 1.0) for rate in (exits, falls))
    return Outcome(exits, falls, score)


def states_visited(table: Table, policy: Bools | Floats) -> Ints:
    """The states that the policy may pass through from a start."""
    usable = Mdp.of(table).heading_chances(policy.T.astype(float)) > 0
    return np.flatnonzero(moves_from(table.starts, table.successor, usable.T)[:-1] >= 0)


def with_rules(table: Table, discount: float, reward: Floats) -> Table:
    """The same moves, valued another way."""
    level = msgspec.structs.replace(table.level, discount=discount)
    return replace(table, level=level, reward=reward)


def _moves_from_starts(
    table: Table, policy: Bools | Floats
) -> tuple[Ints, Floats, tuple[Ints, Ints], Ints]:
    """Only the states visited, renumbered: a good policy sees few of a large table's.

    Gives each move's successor, chance and index in the table, by (outcome, state), and the starts.
    """
    states = states_visited(table, policy)
    shares = (policy / policy.sum(axis=1, keepdims=True)).T
    chances = Mdp.of(table).heading_chances(shares).take(states, axis=1)
    number = np.full(table.n_states + 1, len(states))
    number[states] = np.arange(len(states))
    # Each state's likeliest headings, and no more rows of them than some state needs.
    headings = np.argsort(-chances, axis=0)[: np.count_nonzero(chances, axis=0).max()]
    chances = np.take_along_axis(chances, headings, axis=0)
    moves = states, headings
    return number[table.successor[moves]], chances, moves, number[table.starts]
