"""Tic-tac-toe learned by self-play, as in Sutton and Barto's Reinforcement Learning, chapter 1.

V(s) is the result that X expects from position s: +1 a win, 0 a draw, -1 a loss. So X moves to
the highest value and O to the lowest, and one table serves both.
"""

import copy
import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

from game.learn.board_games.rules import TIC_TAC_TOE, Position, Side

START = 0

# Twice what the unluckiest seed has needed to become unbeatable: see benchmarks/tictactoe.py.
DEFAULT_GAMES = 20_000
# Below a half, rounding keeps a forced win just short of 1, so a win on the spot is preferred.
ALPHA = 0.45
# Exploring costs nothing in self-play, and the more of it, the less the seed matters.
EPSILON = 0.9

_RESULTS = {"X": 1.0, "O": -1.0, None: 0.0}


class Table(NamedTuple):
    """All 5,478 legal positions. A state is an index into the lists."""

    positions: list[Position]
    options: list[list[int]]  # the state after each of its moves
    state_of: dict[str, int]  # by board


@cache
def table() -> Table:
    start = TIC_TAC_TOE.start
    positions, options, state_of = [start], [], {start.board: START}
    for position in positions:
        afters = [TIC_TAC_TOE.after(position, move) for move in position.moves]
        for after in afters:
            if after.board not in state_of:
                state_of[after.board] = len(positions)
                positions.append(after)
        options.append([state_of[after.board] for after in afters])
    return Table(positions, options, state_of)


class TablePlayer:
    """Starts knowing nothing, not even which positions are wins."""

    rules = TIC_TAC_TOE

    def __init__(self, seed: int = 0) -> None:
        self.games = 0
        self._positions, self._options, self._state_of = table()
        self.values = [0.0] * len(self._positions)
        self.visits = [0] * len(self._positions)
        self._dice = random.Random(seed)

    def train(self, games: int) -> None:
        for _ in range(games):
            self.learn(self._play_itself())

    def _play_itself(self) -> list[int]:
        values, visits, draw = self.values, self.visits, self._dice.random
        by: Sequence[float]
        game = [START]
        while options := self._options[game[-1]]:
            if draw() < EPSILON:
                # Exploring goes where it has been least, so no corner of the game is left to luck.
                by, best_of = visits, min
            else:
                by, best_of = values, max if len(game) % 2 else min
            scores = [by[option] for option in options]
            best = best_of(scores)
            if scores.count(best) == 1:
                game.append(options[scores.index(best)])
            else:
                tied = [option for option in options if by[option] == best]
                game.append(tied[int(draw() * len(tied))])
        return game

    def learn(self, game: list[int]) -> None:
        """Pass the result back through a game's states: V(s) += alpha * (V(s') - V(s)).

        s' follows the best move from s, so that a blunder made to explore is not held against s.
        """
        values = self.values
        values[game[-1]] = _RESULTS[self._positions[game[-1]].winner]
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

    def move_values(self, position: Position) -> dict[int, float]:
        options, sign = self._options[self._state_of[position.board]], _RESULTS[position.turn]
        return {m: sign * self.values[o] for m, o in zip(position.moves, options, strict=True)}

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.values, twin.visits, twin._dice = self.values[:], self.visits[:], copy.copy(self._dice)
        return twin

    def losing_lines(self, side: Side) -> int:
        """How many different games it can lose as `side`, over every reply and every tied move."""

        @cache
        def count(state: int) -> int:
            position, options = self._positions[state], self._options[state]
            if not options:
                return position.winner not in (side, None)
            if position.turn == side:
                best = (max if side == "X" else min)(self.values[option] for option in options)
                options = [option for option in options if self.values[option] == best]
            return sum(map(count, options))

        return count(START)
