"""Modified policy iteration, to exact values with or without a discount."""

from collections.abc import Callable

import numpy as np

from game.learn.exact.linear import TooSlowToEndError
from game.learn.exact.mdp import Mdp
from game.world.jobs import stop_if_cancelled
from game.world.table import Floats, Ints

ACCURACY = 1e-8
_ROUNDING = 1e-13
# Full backups carry news of a better action one move each; a policy's sweeps are far cheaper.
_BACKUPS, _SWEEPS = 5, 30
_QUICK_ROUNDS = 100


def discounted_values(mdp: Mdp) -> Floats:
    values, actions, exact = _quick_values(mdp)
    return values if exact else improve_until_stable(mdp, actions, values)


def undiscounted_values(mdp: Mdp, distance: Ints) -> Floats:
    """The best values over policies that are sure to end. Every state must have such a policy.

    Value iteration alone would count idling for free as a way to avoid a loss, so its answer
    only seeds policy iteration, which is held to policies that end.
    """
    homeward = mdp.homeward(distance)

    def made_to_end(actions: Ints) -> Ints:
        return np.where(mdp.chain(actions).may_end(), actions, homeward)

    values, actions, _ = _quick_values(mdp, homeward)
    try:
        return improve_until_stable(mdp, made_to_end(actions), values, made_to_end)
    except TooSlowToEndError:
        return improve_until_stable(mdp, homeward, values, made_to_end)


def improve_until_stable(
    mdp: Mdp, actions: Ints, guess: Floats, vet: Callable[[Ints], Ints] = np.asarray
) -> Floats:
    """Policy iteration. `vet` sees each new policy before it is evaluated."""
    values = mdp.chain(actions).values(guess)
    while True:
        improved, ahead = actions, values.copy()
        # Looking further ahead than one move saves whole evaluations.
        for _ in range(_BACKUPS * 10):
            previous, improved = improved, _improve(mdp, ahead, improved)
            if np.array_equal(previous, improved):
                break
        if np.array_equal(improved, actions):
            return values
        actions = vet(improved)
        before, values = values, mdp.chain(actions).values(ahead)
        if (values - before).sum() <= _ROUNDING * np.abs(values).max():
            return values


def _quick_values(mdp: Mdp, actions: Ints | None = None) -> tuple[Floats, Ints, bool]:
    """Values, a greedy policy, and whether Bellman's residual proves the values accurate."""
    values = np.zeros(mdp.size + 1)
    actions = mdp.reward.argmax(axis=0) if actions is None else actions
    for _ in range(_QUICK_ROUNDS):
        for _ in range(_BACKUPS - 1):
            stop_if_cancelled()
            mdp.backup(values).max(axis=0, out=values[:-1])
        before = values.copy()
        previous, actions = actions, _improve(mdp, values, actions)
        residual = np.abs(values - before).max()
        # A margin, so that ties between actions can still be told from near misses.
        if residual <= ACCURACY / 10 * (1 - mdp.discount):
            return values, actions, True
        chain = mdp.chain(actions)
        stable = chain.solves_at_once and np.array_equal(previous, actions)
        if stable or residual <= _ROUNDING * np.abs(values).max():
            break
        chain.sweep(values, _SWEEPS)
    return values, actions, False


def _improve(mdp: Mdp, values: Floats, actions: Ints) -> Ints:
    """Backs `values` up in place. An action is replaced only by one that is really better."""
    stop_if_cancelled()
    action_values = mdp.backup(values)
    best = action_values.max(axis=0, out=values[:-1])
    current = action_values.take(actions * mdp.size + np.arange(mdp.size))
    beaten = np.flatnonzero(best - current > _ROUNDING * np.abs(best))
    actions = actions.copy()
    actions[beaten] = action_values[:, beaten].argmax(axis=0)
    return actions
