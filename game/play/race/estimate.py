"""What a racer can still get where there is no exact answer, judged by the best run found."""

import math
from collections.abc import Sequence
from itertools import islice

from game.play.race.planner import Planner, Style
from game.world.episode import Move
from game.world.tiles import MoveEvent

_MOST_SEARCHED = 400  # Cells, so that it fits a frame.
_KEPT = 8


class Estimate:
    """The better of leaving now, and of fetching what is left of the best run's treats first."""

    def __init__(
        self, planner: Planner, style: Style, last_go: Sequence[Move], points: float
    ) -> None:
        """`last_go` leads from the start to the exit. `points` is what it says of the start."""
        self._planner, self._style = planner, style
        width = planner.rules.level.width
        # By cell, in the order in which they were taken: the moves since the one before.
        self._legs: dict[int, int] = {}
        before = 0
        for number, move in enumerate(last_go, 1):
            cell = move.landing[1] * width + move.landing[0]
            if move.events & (MoveEvent.TREAT | MoveEvent.KEY):
                self._legs[cell], before = number - before, number
        self._exit = planner.points[cell]
        # Slips, ghosts and messes are spread over the moves.
        prizes, moves = self._fetching(last_go[0].state)
        self._a_move = (prizes - points) / moves
        self._known: dict[int, float] = {}

    def __call__(self, state: int) -> float:
        if state not in self._known:
            prizes, moves = self._fetching(state)
            points = prizes - self._a_move * moves
            cell, _, key, treats = self._planner.rules.layout.unpack(state)
            far = self._planner.to_exit(key, self._style)[cell]
            if far < math.inf and treats.bit_count() >= self._planner.rules.level.treats_needed:
                points = max(points, self._exit - self._a_move * far)
            self._known = {state: points} | ({} if len(self._known) >= _KEPT else self._known)
        return self._known[state]

    def _fetching(self, state: int) -> tuple[float, float]:
        """The prizes, and the moves that they take."""
        planner, here = self._planner, self._planner.rules.layout.cell(state)
        far = planner.to_exit(1, self._style)
        left = {cell: leg for cell, leg in self._legs.items() if not state & planner.bits[cell]}
        prizes, last = self._exit + sum(planner.points[cell] for cell in left), here
        moves = 0.0
        if left:
            first, last = next(iter(left)), next(reversed(left))
            for moves, cell, _ in islice(planner.search(state, far), _MOST_SEARCHED):  # noqa: B007
                if cell in left:
                    first = cell
                    break
            else:
                (y, x), (to_y, to_x) = (divmod(c, planner.rules.level.width) for c in (here, first))
                moves = max(moves, abs(x - to_x) + abs(y - to_y), far[here] - far[first])
            moves += sum(left.values()) - left[first]
        moves += far[last]
        # It may have slipped to where the routes know of no way.
        return prizes, moves if moves < math.inf else len(far)
