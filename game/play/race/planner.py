"""Finds a good way through a level that has no table, one treat at a time."""

import math
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any, NamedTuple

from game.learn.features.patrols import Patrols
from game.learn.features.routes import Routes
from game.play.race.scoring import Scoring, with_step_cost
from game.world.reach import cells_reached
from game.world.rules import Rules
from game.world.tiles import TileEffect

_STRIDE = 10  # How far it heads for the exit before it looks for treats again.
_VISITS_NEAR_A_PATROL = 6  # Enough to let one go by.
_SHIFT_TREAT_MOVES = 10  # With no clock, the best treat is supposed to be worth this walk.
_PRIME = 10_007


class Style(NamedTuple):
    pull: float
    """How much it prefers treats nearer the exit. Below 0, it leaves those until last."""
    reach: float
    """How far it goes for a treat, as a share of the walk that the treat would pay for."""
    care: float = math.inf
    """The most that it lets one move lose by the `Timetable`."""
    picky: bool = True
    """Whether it keeps to the exits that pay most."""
    salt: int = 1
    """Decides ties."""
    solved_exit: bool = False
    """Whether it leaves by the solver's way, which allows for slips but not for patrols."""


class Planner:
    """Cells are `y * width + x`, and costs are in moves."""

    def __init__(self, scoring: Scoring) -> None:
        self.rules = rules = Rules(level := with_step_cost(scoring))
        self.work = 0
        """The cells searched so far, and whatever else its user counts."""
        self._is_shift = level.is_shift

        def points_by_cell(effect: TileEffect) -> dict[int, float]:
            return {
                y * level.width + x: level.reward_of(level.tile_at((x, y))) + scoring.drain
                for x, y in level.find(effect)
            }

        effects = TileEffect.GIVES_TREAT, TileEffect.GIVES_KEY, TileEffect.WINS
        treats, keys, exits = map(points_by_cell, effects)
        self.points = treats | keys | exits
        has_doors = bool(keys and level.find(TileEffect.NEEDS_KEY))
        shut = Routes(rules, False)
        self._routes = shut, Routes(rules, True) if has_doors else shut
        self._patrols = Patrols(rules)
        near = {y * level.width + x for route in level.patrols for x, y in route}
        self._near_patrols = near | {after for cell in near for after in shut.landing[cell]}

        best = max((points for points in treats.values() if points > 0), default=1.0)
        a_move, reached = scoring.drain or best / _SHIFT_TREAT_MOVES, cells_reached(rules)
        # A key may open the way to anything.
        prizes = treats | {cell: max(points, best * has_doors) for cell, points in keys.items()}
        self._worth = {cell: points / a_move for cell, points in prizes.items() if reached[cell]}
        self._most_worth = max(self._worth.values(), default=0.0)
        self.bits = {cell: rules.layout.pack(treats=1 << n) for n, cell in enumerate(treats)}
        self.bits |= dict.fromkeys(keys, rules.layout.pack(key=1))
        """By cell, what taking its treat or key adds to a state."""
        self._wanted = sum({self.bits[cell] for cell, worth in self._worth.items() if worth > 0})
        self._keys, self._to_key = keys, shut.distances(list(keys)).cost
        top = max(exits.values(), default=0.0)
        self._exits = tuple(exits), tuple(cell for cell, points in exits.items() if points == top)
        self._to_exit: dict[tuple[Routes, tuple[int, ...]], list[float]] = {}

    def to_exit(self, key: int, style: Style) -> list[float]:
        """By cell. On a shift there is nowhere to get to, so it is 0."""
        routes, exits = which = self._routes[key], self._exits[style.picky]
        if which not in self._to_exit:
            far = routes.distances(list(exits)).cost
            self._to_exit[which] = far if exits else [0.0] * len(far)
        return self._to_exit[which]

    def way(self, state: int, style: Style) -> list[tuple[int, int]]:
        """The next few (cell, action), the last first. Empty if it leaves the choice to others."""
        cell, _, key, treats = self.rules.layout.unpack(state)
        far = self.to_exit(key, style)
        if far[cell] == math.inf and not key:
            far = self._to_key
        if far[cell] == math.inf:
            return []
        is_short = not self._is_shift and treats.bit_count() < self.rules.level.treats_needed
        if is_short or (style.reach and self._wanted & ~state):
            reach = math.inf if is_short else style.reach
            for cost, end, trail in self.search(state, far, style.pull, style.salt):
                if end in self._worth and not state & self.bits[end]:
                    worth = self._worth[end]
                    if (is_short and end not in self._keys) or (
                        worth > 0 and cost <= reach * worth
                    ):
                        return _unwound(trail)
                if not is_short and cost > reach * self._most_worth:
                    break
        goal = max(far[cell] - _STRIDE, 0)
        ways = () if self._is_shift or style.solved_exit else self.search(state, far, pull=1)
        return next((_unwound(trail) for _, end, trail in ways if far[end] <= goal), [])

    def search(
        self, state: int, far: list[float], pull: float = 0, salt: int = 0
    ) -> Iterator[tuple[float, int, Any]]:
        """Each (cost, cell, trail to it), the cheapest first, dodging the patrols.

        A cost is less by `pull` times the progress in `far`, which also decides ties with no salt.
        """
        cell, tick, key, _ = self.rules.layout.unpack(state)
        routes, meets, near_patrols = self._routes[key], self._patrols.meets, self._near_patrols
        waiting: list[tuple[float, float, int, int, Any]] = [(0.0, 0, cell, tick, ())]
        ticks_at: dict[int, tuple[int, ...]] = {}
        while waiting:
            cost, _, cell, tick, trail = heappop(waiting)
            ticks = ticks_at.get(cell, ())
            if ticks and (
                cell not in near_patrols or tick in ticks or len(ticks) == _VISITS_NEAR_A_PATROL
            ):
                continue
            ticks_at[cell] = (*ticks, tick)
            self.work += 1
            yield cost, cell, trail
            prices = routes.cost[cell]
            for action, after in enumerate(routes.landing[cell]):
                price = prices[action]
                if after in near_patrols:
                    price += routes.patrol_cost * meets(cell, after, tick)
                elif after in ticks_at:
                    continue
                if price + far[after] < math.inf:
                    total = cost + price + pull * (far[after] - far[cell])
                    tie = after * salt % _PRIME if salt else far[after]
                    heappush(waiting, (total, tie, after, tick + 1, (cell, action, trail)))


def _unwound(trail: Any) -> list[tuple[int, int]]:
    moves = []
    while trail:
        cell, action, trail = trail
        moves.append((cell, action))
    return moves
