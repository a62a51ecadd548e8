"""The loop of value iteration and policy iteration: every state in turn, many at a time."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from game.learn.episodes import Loop
from game.learn.lookahead import look_ahead
from game.learn.memory import NONE, Mind, Run, World
from game.learn.reports import note_update
from game.learn.updating import BACKUP
from game.world.table import Floats

# From action values by (action, state), the weight that each has in its state's new value.
Weigh = Callable[[Mind, Run, slice, Floats], Floats]

_BATCH = 8_192  # Stays in the processor's cache.
_SETTLED = 1e-12


def sweep_loop(weigh: Weigh, after_sweep: Callable[[Run, float], None]) -> Loop:
    """A sweep reads the last sweep's values, so that news travels exactly one move a sweep.

    `after_sweep` is given the largest change as a share of the largest value.
    """

    def loop(world: World, mind: Mind, run: Run) -> None:
        first = run.state
        if first == 0:
            mind.previous[:] = mind.value
        count = min(run.stop_step - run.steps, run.n_states - first, run.fuel, _BATCH)
        batch, states = slice(first, first + count), np.arange(first, first + count)
        rewards, aheads = np.stack(
            [look_ahead(world, run, mind.previous, states, a) for a in range(run.n_actions)], 1
        )
        weights = weigh(mind, run, batch, rewards + run.discount * aheads)
        # Added in a fixed order, so that rounding does not depend on the size of the batch.
        reward, ahead = (reduce(np.add, weights * part) for part in (rewards, aheads))
        old, new = mind.previous[batch], reward + run.discount * ahead
        if run.reporting:
            numbers = (old[0], reward[0], run.discount, ahead[0], new[0], new[0] - old[0])
            note_update(BACKUP, first, NONE, NONE, *map(float, numbers), 1.0, float(new[0]))
        mind.value[batch] = new
        mind.updates[batch] += 1
        run.change = max(run.change, float(np.abs(new - old).max()))
        run.largest = max(run.largest, float(np.abs(new).max()))
        run.steps += count
        run.fuel -= count
        run.state = (first + count) % run.n_states
        if run.state == 0:
            run.episodes += 1
            after_sweep(run, run.change / (run.largest or 1))
            run.change = run.largest = 0.0

    return loop


def greedy_weights(action_values: Floats) -> Floats:
    best = action_values == action_values.max(axis=0)
    return np.asarray(best / best.sum(axis=0))


def is_settled(change: float) -> bool:
    return change <= _SETTLED
