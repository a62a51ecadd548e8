"""One hero's walk through a level, a move at a time."""

from typing import NamedTuple

from game.world.level import Cell
from game.world.table import veer
from game.world.tiles import MoveEvent
from game.world.world import World


class Move(NamedTuple):
    state: int
    action: int
    heading: int
    next_state: int
    origin: Cell
    landing: Cell
    reward: float
    events: MoveEvent


def describe_move(world: World, state: int, action: int, heading: int) -> Move:
    next_state, reward, events, landing = world.outcome(state, heading)
    all_events = MoveEvent(events | MoveEvent.SLIPPED.value * (heading != action))
    origin, reached = world.cell_of(state), world.cell_at(landing)
    return Move(state, action, heading, next_state, origin, reached, reward, all_events)


class Episode:
    """The caller rolls the dice, so that two racers can share them."""

    def __init__(self, world: World, start: int) -> None:
        self.world = world
        self.state = start
        self.cell = world.cell_of(start)
        self.moves = 0
        self.score = 0.0

    @property
    def ended(self) -> bool:
        return self.state == self.world.end

    @property
    def cut_off(self) -> bool:
        return not self.ended and self.moves >= self.world.level.step_limit

    def step(self, action: int, roll: float) -> Move:
        """Takes one move, with a roll in [0, 1) to decide any slip."""
        heading = veer(action, self.world.slip_at(self.state), roll)
        move = describe_move(self.world, self.state, action, heading)
        self.state = move.next_state
        self.cell = move.landing if self.ended else self.world.cell_of(self.state)
        self.moves += 1
        self.score += move.reward
        return move
