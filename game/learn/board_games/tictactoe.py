"""Tic-tac-toe learned by self-play, as in Sutton and Barto's Reinforcement Learning, chapter 1.

V(s) is the result that X expects from position s: +1 a win, 0 a draw, -1 a loss. So X moves to
the highest value and O to the lowest, and one table serves both.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

Side = Literal["X", "O"]
SIDES: tuple[Side, Side] = ("X", "O")
EMPTY = "."
START = 0

# Twice what the unluckiest seed has needed to become unbeatable: see benchmarks/tictactoe.py.
DEFAULT_GAMES = 20_000
# Below a half, rounding keeps a forced win just short of 1, so a win on the spot is preferred.
ALPHA = 0.45
# Exploring costs nothing in self-play, and the more of it, the less the seed matters.
EPSILON = 0.9

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_RESULTS = {"X": 1.0, "O": -1.0, None: 0.0}


@dataclass(frozen=True, slots=True)
class Position:
    board: str  # nine squares, row by row
    turn: Side
    winner: Side | None
    line: tuple[int, ...]  # the winner's three squares
    moves: dict[int, int]  # from each free square to the next state; empty once the game is over


@cache
def positions() -> list[Position]:
    """The rules: all 5,478 legal positions. A state is an index into this list."""
    boards = [EMPTY * 9]
    states = {boards[START]: START}
    found = []
    for board in boards:
        turn, other = SIDES if board.count(EMPTY) % 2 else SIDES[::-1]
        won = [(a, b, c) for a, b, c in _LINES if board[a] == board[b] == board[c] == other]
        moves = {}
        for square, mark in enumerate("" if won else board):
            if mark == EMPTY:
                after = board[:square] + turn + board[square + 1 :]
                if after not in states:
                    states[after] = len(boards)
                    boards.append(after)
                moves[square] = states[after]
        found.append(Position(board, turn, other if won else None, won[0] if won else (), moves))
    return found


class SelfPlayer:
    """Starts knowing nothing, not even which positions are wins. Training can stop and resume."""

    def __init__(self, seed: int = 0) -> None:
        self.games = 0
        self.values = [0.0] * len(positions())
        self.visits = [0] * len(positions())
        self._random = random.Random(seed).random
        self._options = [list(position.moves.values()) for position in positions()]

    def train(self, games: int) -> None:
        for _ in range(games):
            self.learn(self._play_itself())

    def _play_itself(self) -> list[int]:
        values, visits, draw = self.values, self.visits, self._random
        table: Sequence[float]
        game = [START]
        while options := self._options[game[-1]]:
            if draw() < EPSILON:
                # Exploring goes where it has been least, so no corner of the game is left to luck.
                table, best_of = visits, min
            else:
                table, best_of = values, max if len(game) % 2 else min
            scores = [table[option] for option in options]
            best = best_of(scores)
            if scores.count(best) == 1:
                game.append(options[scores.index(best)])
            else:
                tied = [option for option in options if table[option] == best]
                game.append(tied[int(draw() * len(tied))])
        return game

    def learn(self, game: list[int]) -> None:
        """Pass the result back through a game's states: V(s) += alpha * (V(s') - V(s)).

        s' follows the best move from s, so that a blunder made to explore is not held against s.
        """
        values = self.values
        values[game[-1]] = _RESULTS[positions()[game[-1]].winner]
        for move in reversed(range(len(game) - 1)):
            state = game[move]
            best_of = min if move % 2 else max
            next_value = best_of([values[option] for option in self._options[state]])
            values[state] += ALPHA * (next_value - values[state])
        for state in game:
            self.visits[state] += 1
        self.games += 1

    @property
    def positions_seen(self) -> int:
        return len(self.visits) - self.visits.count(0)

    def square_values(self, state: int) -> dict[int, float]:
        """The result that the side to move expects from taking each free square."""
        position = positions()[state]
        sign = _RESULTS[position.turn]
        return {square: sign * self.values[after] for square, after in position.moves.items()}

    def best_squares(self, state: int) -> list[int]:
        """It plays any one of these."""
        values = self.square_values(state)
        best = max(values.values(), default=0)
        return [square for square, value in values.items() if value == best]

    def losing_lines(self, side: Side) -> int:
        """How many different games it can lose as `side`, over every reply and every tied move."""
        rules = positions()

        @cache
        def count(state: int) -> int:
            position = rules[state]
            if not position.moves:
                return position.winner not in (side, None)
            squares = self.best_squares(state) if position.turn == side else position.moves
            return sum([count(position.moves[square]) for square in squares])

        return count(START)
