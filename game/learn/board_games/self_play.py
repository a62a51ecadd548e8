"""What the learners of both board games can do, and games between them and other players."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol, Self

from game.learn.board_games.rules import SIDES, Position, Rules, Side, other

Choices = Callable[[Position], list[int]]
"""A player: it makes any one of the moves that it gives."""


class SelfPlayer(Protocol):
    """Starts knowing nothing. How its training is cut into calls never changes what it learns."""

    @property
    def rules(self) -> Rules: ...

    @property
    def games(self) -> int: ...

    def train(self, games: int) -> None: ...

    def move_values(self, position: Position) -> dict[int, float]:
        """The result that the side to move expects from each move: +1 a win, -1 a loss."""

    def copy(self) -> Self: ...


def best_moves(player: SelfPlayer, position: Position) -> list[int]:
    values = player.move_values(position)
    best = max(values.values(), default=0)
    return [move for move, value in values.items() if value == best]


def winning_moves(rules: Rules, position: Position, side: Side) -> list[int]:
    """Those that would win on the spot, if it were this side's turn."""
    position = replace(position, turn=side)
    return [move for move in position.moves if rules.after(position, move).winner]


def blocker_moves(rules: Rules, position: Position) -> list[int]:
    """The blocker takes a win, or else blocks a loss, or else plays at random."""
    wins = partial(winning_moves, rules, position)
    return wins(position.turn) or wins(other(position.turn)) or list(position.moves)


def winner_between(rules: Rules, players: dict[Side, Choices], dice: random.Random) -> Side | None:
    position = rules.start
    while position.moves:
        position = rules.after(position, dice.choice(players[position.turn](position)))
    return position.winner


def share_won_against_blocker(player: SelfPlayer, games: int) -> float:
    """They take turns to go first."""
    rules, dice, wins = player.rules, random.Random(0), 0
    its_moves, blocker = partial(best_moves, player), partial(blocker_moves, rules)
    for game in range(games):
        side = SIDES[game % 2]
        wins += winner_between(rules, {side: its_moves, other(side): blocker}, dice) == side
    return wins / games
