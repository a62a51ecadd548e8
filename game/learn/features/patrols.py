"""What the patrols add to the cost of a way, if the hero dodges them as well as it can."""

import math
from heapq import heappop, heappush

from game.learn.features.routes import Routes
from game.world.rules import Rules

LOOKAHEAD = 10  # In moves of progress. Waiting makes none, so it cannot put a ghost out of sight.


class Patrols:
    def __init__(self, rules: Rules) -> None:
        self._meets, width = rules.meets_patrol, rules.level.width
        self._cells = {y * width + x for route in rules.level.patrols for x, y in route}

    def meets(self, cell: int, after: int, tick: int) -> bool:
        return after in self._cells and self._meets(cell, after, tick)

    def is_clear(self, routes: Routes, far: list[float], cell: int, action: int, tick: int) -> bool:
        """Whether this move, and then a cheapest way, meets none. `far` is the cost by cell."""
        goal = max(far[cell] - LOOKAHEAD, 0)
        while not self.meets(cell, after := routes.landing[cell][action], tick):
            if far[after] <= goal:
                return True
            cell, tick, action = after, tick + 1, 0
            while routes.cost[cell][action] + far[routes.landing[cell][action]] > far[cell]:
                action += 1
        return False

    def cost(self, routes: Routes, far: list[float], cell: int, action: int, tick: int) -> float:
        """Of the cheapest way that begins with this move: an A* search over cells and ticks."""
        goal, seen = max(far[cell] - LOOKAHEAD, 0), set()
        waiting: list[tuple[float, float, int, int]] = []

        def add(spent: float, cell: int, action: int, tick: int) -> None:
            after = routes.landing[cell][action]
            spent += routes.cost[cell][action] + routes.patrol_cost * self.meets(cell, after, tick)
            if spent + far[after] < math.inf:
                heappush(waiting, (spent + far[after], -spent, after, tick + 1))

        add(0, cell, action, tick)
        while waiting:
            total, minus_spent, cell, tick = heappop(waiting)
            if far[cell] <= goal:
                return total
            if (cell, tick) not in seen:
                seen.add((cell, tick))
                for action in range(len(routes.cost[cell])):
                    add(-minus_spent, cell, action, tick)
        return math.inf
