"""One hero's walk through a table, a move at a time."""

from typing import NamedTuple

from game.world.level import Cell
from game.world.table import MoveEvent, Table, veer


class Move(NamedTuple):
    state: int
    action: int
    heading: int
    next_state: int
    origin: Cell
    landing: Cell
    reward: float
    events: MoveEvent


def describe_move(table: Table, state: int, action: int, heading: int) -> Move:
    events = MoveEvent(
        table.events.item(state, heading) | MoveEvent.SLIPPED.value * (heading != action)
    )
    return Move(
        state,
        action,
        heading,
        table.successor.item(state, heading),
        table.cell_of(state),
        table.cell_at(table.landing.item(state, heading)),
        table.reward.item(state, heading),
        events,
    )


class Episode:
    """The caller rolls the dice, so that two racers can share them."""

    def __init__(self, table: Table, start: int) -> None:
        self.table = table
        self.state = start
        self.cell = table.cell_of(start)
        self.moves = 0
        self.score = 0.0

    @property
    def ended(self) -> bool:
        return self.state == self.table.end

    @property
    def cut_off(self) -> bool:
        return not self.ended and self.moves >= self.table.level.step_limit

    def step(self, action: int, roll: float) -> Move:
        """Takes one move, with a roll in [0, 1) to decide any slip."""
        heading = veer(action, self.table.slip.item(self.state), roll)
        move = describe_move(self.table, self.state, action, heading)
        self.state = move.next_state
        self.cell = move.landing if self.ended else self.table.cell_of(self.state)
        self.moves += 1
        self.score += move.reward
        return move
