"""The exact answer: what every state is worth, and which moves are best."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.learn.exact.linear import TooSlowToEndError
from game.learn.exact.loops import refuse_paying_loop
from game.learn.exact.mdp import Mdp
from game.learn.exact.optimise import discounted_values, undiscounted_values
from game.world.compile import compile_level
from game.world.episode import Episode, Move
from game.world.level import Cause, Level, UnplayableError, place_of
from game.world.table import HEADINGS, Bools, Floats, Table, outcome_chances
from game.world.tiles import MoveEvent
from game.world.world import World

_TIE = 1e-10


def best_of(action_values: Floats, tolerance: float = _TIE) -> Bools:
    """Marks every action, on the last axis, that is within a relative tolerance of the best."""
    best = action_values.max(axis=-1, keepdims=True)
    return np.asarray(action_values >= best - tolerance * np.abs(best))


@dataclass(frozen=True, eq=False)
class Solution:
    table: Table
    values: Floats  # By state, then the terminal 0. NaN where discount 1 leaves no value.
    action_values: Floats  # By (state, action). Minus infinity where the action has no value.

    @property
    def world(self) -> Table:
        return self.table

    @property
    def start_value(self) -> float:
        return float(self.values[self.table.starts].mean())

    @cached_property
    def optimal(self) -> Bools:
        """By (state, action), every action that loses nothing."""
        return best_of(self.action_values)

    @cached_property
    def policy(self) -> Bools:
        """The optimal actions that end soonest, so that it never idles because idling is free."""
        if (self.optimal.sum(axis=1) == 1).all():
            return self.optimal
        mdp = Mdp.of(self.table)
        # A pit counts as a long time, so that where it ties with the exit the hero leaves.
        delay = 1.0 + mdp.size * self.table.has_event(MoveEvent.PIT).T.copy()
        timed = replace(mdp, reward=-mdp.expected(delay), discount=1)
        timed, distance = timed.only(self.optimal.T).sure_to_end()
        ends = distance[:-1] >= 0
        if not ends.any():
            return self.optimal
        timed = timed.within(ends)
        try:
            soonest = best_of(timed.backup(undiscounted_values(timed, distance)).T, 1e-8)
        except TooSlowToEndError:
            return self.optimal
        return np.where(ends[:, None], soonest, self.optimal)

    def route(self, start: int | None = None) -> list[Move]:
        """The policy's moves if each takes its likeliest outcome, until they end or repeat."""
        table = self.table
        episode = Episode(table, int(table.starts[0]) if start is None else start)
        moves: list[Move] = []
        visited = set()
        while not episode.ended and episode.state not in visited:
            state = episode.state
            visited.add(state)
            action = int(self.policy[state].argmax())
            slip = table.slip[state]
            # Among equally likely outcomes follow the best, or ice would trap the route in a wall.
            ahead = table.successor[state, HEADINGS[action]]
            chances = outcome_chances(slip).round(9)
            outcome = max(
                np.flatnonzero(chances),
                key=lambda k: (ahead[k] not in visited, chances[k], self.values[ahead[k]]),
            )
            moves.append(episode.step(action, (slip, 0, slip / 2)[outcome]))
        return moves


@dataclass(frozen=True, eq=False)
class Unsolved:
    """In place of a `Solution`, for a level that is too large for a table."""

    world: World


def solve(table: Table) -> Solution:
    """Values accurate to 1e-8. With discount 1, a LevelError if they are not finite."""
    mdp = Mdp.of(table)
    if mdp.discount < 1:
        values = discounted_values(mdp)
        return Solution(table, values, mdp.backup(values).T)

    refuse_paying_loop(table, mdp)
    mdp, distance = mdp.sure_to_end()
    has_value = distance[:-1] >= 0
    for start in table.starts[~has_value[table.starts]]:
        cell = table.cell_of(start)
        raise UnplayableError(
            Cause.MAY_NEVER_END,
            f"grid {place_of(cell)}: no way from this start is sure to end, so with discount 1 "
            "it has no finite value; set discount below 1",
            (cell,),
        )
    values = undiscounted_values(mdp.within(has_value), distance)
    action_values = mdp.backup(values).T
    values[:-1][~has_value] = np.nan
    return Solution(table, values, action_values)


def solve_level(level: Level, seed: int = 0) -> Solution:
    """Compiles and solves, raising a LevelError for all that the level format refuses."""
    return solve(compile_level(level, seed))


def solve_if_possible(world: World) -> Solution | Unsolved:
    return solve(world) if isinstance(world, Table) else Unsolved(world)
