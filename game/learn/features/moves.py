"""Six numbers from 0 to 1 that describe a move, and mean the same on every level."""

import math
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from game.learn.features.patrols import Patrols
from game.learn.features.routes import Distances, Routes
from game.world.level import Level
from game.world.rules import Rules
from game.world.table import Floats
from game.world.tiles import TileEffect
from game.world.world import World

FEATURES = {
    "any move": "Always 1: what a move is worth before anything else is known.",
    "candy left": "1 − 0.95 to the power of the candies left. 0 if the move ends the run.",
    "far from candy": "From 0, if it takes a candy or key, towards 1 the further the nearest is.",
    "far from the door": "The same for the exit, or a bed, once no candy is left. Until then, 0.",
    "ghost ahead": "It runs into a ghost, now or soon, that a better move would miss.",
    "hole ahead": "How much likelier it is to end in a hole than the best move is.",
}

_SHARE = 0.95  # Each further candy counts for this much of the one before.
_HALFWAY = 3  # A target this many moves away has a distance of a half.
_KEPT = 8


# Distances, and not nearness: an agent that gets nowhere sees its values fall, which lowers every
# weight. That must draw it on, or it would never find out that there is anything to gain.
class Features:
    """Takes a state's code. Several threads may use it at once."""

    def __init__(self, level: Level) -> None:
        self._rules = rules = Rules(level)
        self._routes = lru_cache(2)(lambda key: Routes(rules, bool(key)))
        self._patrols = Patrols(rules)

        def cells(effect: TileEffect) -> list[int]:
            return list(np.flatnonzero(rules.cells_that_are(effect)).tolist())

        self._treats, self._ghosts = cells(TileEffect.GIVES_TREAT), set(cells(TileEffect.SCARES))
        self._keys = cells(TileEffect.GIVES_KEY) if cells(TileEffect.NEEDS_KEY) else []
        self._doors = cells(TileEffect.WINS) or cells(TileEffect.RESTS)
        self._ends = set(cells(TileEffect.ENDS))
        width, pay = level.width, level.rewards.step
        worth = [
            level.reward_of(level.tile_at((c % width, c // width))) > pay for c in self._treats
        ]
        # Treats that pay no more than a step are wanted only if the exit needs them.
        self._wanted = sum(1 << n for n, ok in enumerate(worth) if ok or level.treats_needed)
        self._distances: dict[tuple[int, int], Distances] = {}
        self._to_door: dict[int, Distances] = {}
        self._latest: dict[int, Floats] = {}

    def of(self, code: int) -> Floats:
        """By (action, feature). It must not be written to."""
        if (found := self._latest.get(code)) is None:
            found = self._work_out(code)
            found.flags.writeable = False
            self._latest = {code: found} | ({} if len(self._latest) >= _KEPT else self._latest)
        return found

    def _work_out(self, code: int) -> Floats:
        cell, tick, key, taken = self._rules.layout.unpack(code)
        routes, left = self._routes(key), self._wanted & ~taken
        landings = routes.landing[cell]

        def ways(far: list[float]) -> list[float]:
            return [cost + far[to] for cost, to in zip(routes.cost[cell], landings, strict=True)]

        costs = ways(far := self._to_candy(key, left).cost)
        if not (candy := min(costs) < math.inf):
            costs = ways(far := self._to_exit(key).cost)
        least = min(costs)
        on_way = [cost == least < math.inf for cost in costs]
        stock = candy * (1 - _SHARE ** max(left.bit_count(), 1))
        distances = [1 - _HALFWAY / (_HALFWAY + far[to]) for to in landings]
        risks = routes.fall_chance[cell]
        ghosts = self._ghosts_ahead(routes, far, cell, tick, on_way)
        return np.array(
            [
                (
                    1.0,
                    0.0 if to in self._ends else stock,
                    distance * candy,
                    distance * (not candy),
                    ghost,
                    max(risk - risks[costs.index(least)], 0.0),
                )
                for to, distance, ghost, risk in zip(
                    landings, distances, ghosts, risks, strict=True
                )
            ]
        )

    def _ghosts_ahead(
        self, routes: Routes, far: list[float], cell: int, tick: int, on_way: list[bool]
    ) -> list[float]:
        patrols, actions = self._patrols, range(len(on_way))
        if not (self._rules.level.patrols and routes.patrol_cost) or all(
            patrols.is_clear(routes, far, cell, action, tick)
            for action in actions
            if on_way[action]
        ):
            return [
                not good and (to in self._ghosts or patrols.meets(cell, to, tick))
                for to, good in zip(routes.landing[cell], on_way, strict=True)
            ]
        costs = [patrols.cost(routes, far, cell, action, tick) for action in actions]
        return [cost > min(costs) for cost in costs]

    def _to_candy(self, key: int, left: int) -> Distances:
        known, routes = self._distances, self._routes(key)
        if found := known.get((key, left)):
            return found
        for (had_key, before), distances in known.items():
            gone = before ^ left
            if had_key == key and gone.bit_count() == 1 and before & gone:
                found = routes.without(distances, self._treats[gone.bit_length() - 1])
                break
        else:
            treats = [cell for n, cell in enumerate(self._treats) if left >> n & 1]
            found = routes.distances(treats + self._keys * (not key))
        # The first is kept, as every episode begins with it. A new dict, for other threads' sake.
        kept = list(known.items())
        self._distances = dict([*kept[:1], *kept[1:][-_KEPT:], ((key, left), found)])
        return found

    def _to_exit(self, key: int) -> Distances:
        if key not in self._to_door:
            self._to_door[key] = self._routes(key).distances(self._doors)
        return self._to_door[key]


_of_world: WeakKeyDictionary[World, Features] = WeakKeyDictionary()


def features_of(world: World) -> Features:
    if world not in _of_world:
        _of_world[world] = Features(world.level)
    return _of_world[world]
