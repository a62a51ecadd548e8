"""The cheapest ways across a level's cells, in moves, with a charge for each ghost and risk."""

import math
from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np

from game.world.rules import Rules
from game.world.table import HEADINGS, outcome_chances
from game.world.tiles import TileEffect

# In moves: the most that one bad tile is worth going round, and what a sure fall would be.
_MOST_HARM, _FALL = 30, 100


class Distances(NamedTuple):
    """By cell: the cost of the cheapest way to a target, and which target that is."""

    cost: list[float]
    target: list[int]


class Routes:
    """With the doors open, or shut. Each list is by cell, and then by action."""

    def __init__(self, rules: Rules, doors_open: bool) -> None:
        level, is_a = rules.level, rules.cells_that_are
        landing = rules.landings[2 + doors_open]
        tiles = [level.tile_at(cell) for cell in level.cells()]
        a_move = (
            -level.rewards.step if level.rewards.step < 0 else abs(level.rewards.ghost) / 10 or 1
        )
        harm = (level.rewards.step - np.array([level.reward_of(tile) for tile in tiles])) / a_move
        falls = is_a(TileEffect.FALLS)
        harm = harm.clip(0, _MOST_HARM) * ~(falls | is_a(TileEffect.WINS))

        # By (outcome, cell, action).
        reached = landing[:, np.array(HEADINGS[: rules.n_actions])].transpose(2, 0, 1)
        chances = outcome_chances(np.array([level.slip_of(tile) for tile in tiles]))[:, :, None]
        fall_chance = (chances * falls[reached]).sum(axis=0)
        # Whole numbers, so that two ways of the same length tie exactly.
        cost = 1 + (harm[landing] + _FALL * fall_chance).round()
        cost[falls[landing]] = math.inf
        cost[is_a(TileEffect.NO_STANDING)] = math.inf

        self.patrol_cost = round(min(max(-level.rewards.ghost / a_move, 0), _MOST_HARM))
        self.landing: list[list[int]] = landing.tolist()
        self.cost: list[list[float]] = cost.tolist()
        self.fall_chance: list[list[float]] = fall_chance.tolist()
        self._into: list[list[tuple[int, float]]] = [[] for _ in tiles]
        for cell, (landings, costs) in enumerate(zip(self.landing, self.cost, strict=True)):
            for after, price in zip(landings, costs, strict=True):
                if after != cell and price < math.inf:
                    self._into[after].append((cell, price))

    def distances(self, targets: list[int]) -> Distances:
        cells = len(self.landing)
        found = Distances([math.inf] * cells, [0] * cells)
        for cell in targets:
            found.cost[cell], found.target[cell] = 0.0, cell
        return self._spread(found, targets)

    def without(self, old: Distances, gone: int) -> Distances:
        """With one target fewer. Only the cells that were nearest to it are worked out again."""
        cost, target = found = Distances(old.cost.copy(), old.target.copy())
        lost, cost[gone] = [gone], math.inf
        for cell in lost:
            for before, _ in self._into[cell]:
                if target[before] == gone and cost[before] < math.inf:
                    cost[before] = math.inf
                    lost.append(before)
        rim = {after for cell in lost for after in self.landing[cell] if cost[after] < math.inf}
        return self._spread(found, list(rim))

    def _spread(self, found: Distances, cells: list[int]) -> Distances:
        """Dijkstra's search, backwards from these cells."""
        cost, target = found
        heapify(waiting := [(cost[cell], cell) for cell in cells])
        while waiting:
            so_far, cell = heappop(waiting)
            if so_far == cost[cell]:
                for before, price in self._into[cell]:
                    if so_far + price < cost[before]:
                        cost[before], target[before] = so_far + price, target[cell]
                        heappush(waiting, (so_far + price, before))
        return found
