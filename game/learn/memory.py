"""All that an inner loop touches: flat arrays, and one record of plain numbers.

The same loops run as ordinary Python over lists or memoryviews, or compiled over the arrays.
A *row* is a state as the agent sees it, and a *pair* is `row * n_actions + action`.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from game.world.table import Ints, Table

Flat = Any  # An array, or a list or a memoryview of one.

DICE_BLOCK = 16_384
DICE_A_STEP = 3
CURVE_POINTS = 512
NONE = -1


_NO_FLOATS, _NO_INTS, _NO_CELLS = (np.zeros(0, dtype) for dtype in (float, np.int32, np.int16))


class World(NamedTuple):
    """The rules and the dice. A rule that learns from experience is never handed this."""

    successor: Flat
    reward: Flat
    slip: Flat
    row_of: Flat  # By state, the terminal one included.
    # Only playing episodes needs these.
    events: Flat = _NO_INTS
    starts: Flat = _NO_INTS
    dice: Flat = _NO_FLOATS
    curve_score: Flat = _NO_FLOATS
    curve_steps: Flat = _NO_FLOATS


class Mind(NamedTuple):
    """What an agent remembers. Each agent leaves empty the arrays that it has no use for."""

    value: Flat  # By row, then the terminal 0: V, or the best of the row's Q.
    q: Flat  # By pair.
    tries: Flat  # By pair.
    updates: Flat  # By pair, or by row for V: the count that the step size falls with.
    last_error: Flat  # As `updates`: its sign.
    novelty: Flat = _NO_FLOATS  # By pair: what a scout steers by.
    twins: Flat = _NO_FLOATS  # Double Q-learning's two tables, interleaved.
    twin_updates: Flat = np.zeros(0, np.int64)
    twin_errors: Flat = np.zeros(0, np.int8)
    options: Flat = _NO_FLOATS  # One state's look-ahead, by action.
    previous: Flat = _NO_FLOATS  # By row: the values that the latest sweep started from.
    policy: Flat = _NO_FLOATS
    # The episode so far, or the pairs that hold an eligibility trace.
    trail_pair: Flat = _NO_INTS
    trail_number: Flat = _NO_FLOATS
    first_seen: Flat = _NO_INTS
    # The learned model.
    cell: Flat = _NO_CELLS  # By row.
    headings_seen: Flat = _NO_FLOATS  # By (cell, action, heading).
    outcomes_seen: Flat = _NO_FLOATS  # By (row, heading), as are the two below.
    outcome_row: Flat = _NO_INTS
    outcome_reward: Flat = _NO_FLOATS
    known_pairs: Flat = _NO_INTS
    first_cause: Flat = _NO_INTS
    next_cause: Flat = _NO_INTS
    # A priority queue of rows.
    heap: Flat = _NO_INTS
    heap_place: Flat = _NO_INTS
    priority: Flat = _NO_FLOATS


@dataclass(slots=True)
class Run:
    """The numbers of one training run. Under numba it is a numpy record with these fields."""

    n_actions: int
    n_states: int
    end_row: int
    step_limit: int
    n_cells: int = 0

    discount: float = 1.0
    free_step_discount: float = 1.0  # Takes over once a move turns out to cost nothing.
    alpha: float = NONE  # NONE: it falls with each entry's updates, as `patience` says.
    patience: float = 1.0
    softmax: bool = False
    exploration: float = 0.0  # Epsilon, or the temperature.
    least_exploration: float = 0.0
    decay: float = 1.0  # Of `exploration`, by episode.
    cooling: float = 0.0  # What each step adds to 1 / `exploration`.
    scouting_share: float = 0.0
    scouting_credit: float = 0.0
    scouting: bool = False
    trace_decay: float = 0.0
    planning_steps: int = 0
    optimism: float = 0.0
    hope: float = 0.0  # What an action that was never tried is taken to be worth.
    best_reward: float = 0.0
    rows_to_refresh: int = 0

    steps: int = 0
    episodes: int = 0
    exits: int = 0
    falls: int = 0
    state: int = 0
    moves: int = 0
    score: float = 0.0
    last_score: float = 0.0
    explored: bool = False
    heading: int = 0  # The way that the latest move really went.
    next_action: int = NONE
    curve_start: int = 0  # The episode that the curve begins with.
    curve_width: int = 1

    trail_length: int = 0
    walking_back: bool = False
    later_row: int = 0
    later_return: float = 0.0
    known_pairs: int = 0
    queued: int = 0
    change: float = 0.0  # The largest change of this sweep, and its largest value.
    largest: float = 0.0
    evaluations: int = 0
    improving: bool = False
    settled: bool = False

    # What the caller asks of one call. Fuel counts updates, so that a call's time is bounded.
    stop_step: int = 0
    stop_episode: int = 0
    fuel: int = 0
    forced_action: int = NONE
    reporting: bool = False


def rows_of(table: Table, position_only: bool) -> tuple[Ints, Ints]:
    """The row of each state, the terminal one included, and the first state of each row."""
    if not position_only:
        states = np.arange(table.n_states + 1, dtype=np.int32)
        return states, states[:-1]
    _, first, rows = np.unique(table.cells, return_index=True, return_inverse=True)
    return np.append(rows, len(first)).astype(np.int32), first
