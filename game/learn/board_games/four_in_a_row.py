"""Four in a row learned by self-play: TD(lambda) with an n-tuple network.

Thill, Koch and Konen (2012) showed that such a network can beat perfect play. V(s) is the result
expected by the side that has just moved into s: +1 a win, 0 a draw, -1 a loss. It is tanh of a sum
of weights, and n_tuples.py says which. To play, it takes the move of highest V, with no search.
"""

import math
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.learn.board_games.n_tuples import CODES, HEIGHT, WIDTH, layout
from game.learn.board_games.rules import EMPTY, FOUR_IN_A_ROW, SIDES, Position

DEFAULT_GAMES = 1_200_000
ALPHA = 0.5  # Shared between the weights of a position.
ALPHA_HALF_LIFE = 1_000_000  # In games.
LAMBDA = 0.6
DISCOUNT = 0.995  # So that a winner hurries, and a loser holds out.
EPSILON = 0.05
# In training, up to this much luck is added to each value, so that close rivals are tried too.
NOISE = 0.3
# Weights are whole numbers of this unit, so that sums are exact on every machine and engine.
UNIT = 2.0**-18

_CELLS = WIDTH * HEIGHT
_COLUMN_BITS = HEIGHT + 1  # A spare bit keeps a line from running on into the next column.


class NTuplePlayer:
    name = "four-in-a-row"
    rules = FOUR_IN_A_ROW
    constant = ("counts", "tuples", "shifts")

    def __init__(
        self, seed: int = 0, games: int = 0, weights: NDArray[np.int32] | None = None
    ) -> None:
        self.seed, self.games = seed, games
        size, start, self.counts, self.tuples, self.shifts = layout()
        # Whose turn it is changes everything, so each side has weights of its own.
        self.weights = np.zeros((2, size), np.int32) if weights is None else weights
        self.rng = np.random.default_rng([seed, games])

        # The game that it is playing against itself. Between games, the board is empty.
        self.moves = 0
        self.places = start.copy()  # of this position's weights
        self.codes = np.ones(WIDTH, np.int64)
        self.heights = np.zeros(WIDTH, np.int64)
        self.discs = np.zeros(2, np.int64)  # each side's, a bit for a cell
        self.played = np.zeros(_CELLS, np.int64)
        self.best_not_played = np.zeros(_CELLS)  # at each move, the best value passed over
        self.values = np.zeros(WIDTH)

    def train(self, games: int) -> None:
        for _ in range(games):
            self.learn(self.play_itself())
            self.games += 1

    def play_itself(self) -> float:
        """Stops when the side to move can win, or at a draw, and gives that side's result."""
        while self.moves < _CELLS:
            if self.can_win():
                return 1.0
            self.drop(self.choose())
        return 0.0

    def learn(self, result: float) -> None:
        """Takes the game back move by move, and moves each V towards what came after it."""
        alpha = ALPHA / (1 + self.games / ALPHA_HALF_LIFE) / len(self.places)
        while self.moves:
            side = (self.moves - 1) % 2
            target = -DISCOUNT * result  # What is good for one side is bad for the other.
            value = math.tanh(self.total(side) * UNIT)
            step, weights = round(alpha * (target - value) / UNIT), self.weights[side]
            for place in self.places:
                weights[place] += step
            self.take_back()
            # The side could have played otherwise, so a blunder is not held against earlier moves.
            result = max(self.best_not_played[self.moves], value + LAMBDA * (target - value))

    def choose(self) -> int:
        values, explores = self.values, self.rng.random() < EPSILON
        choice, best, total = 0, -math.inf, self.total(self.moves % 2)
        for column in range(WIDTH):
            values[column] = -1.0
            if self.heights[column] < HEIGHT:
                values[column] = math.tanh((total + self.gain(column)) * UNIT)
                luck = NOISE * self.rng.random()
                appeal = luck if explores else values[column] + luck
                if appeal > best:
                    choice, best = column, appeal
        values[choice] = -1.0
        self.best_not_played[self.moves] = max(values)
        return choice

    def total(self, side: int) -> int:
        weights, total = self.weights[side], 0
        for place in self.places:
            total += weights[place]
        return total

    def gain(self, column: int) -> int:
        """What a disc here would add to the total. It changes only a fifth of the tuples."""
        side = self.moves % 2
        disc = column * CODES + 2 * self.codes[column] + side
        weights, places, gain = self.weights[side], self.places, 0
        tuples, shifts = self.tuples[disc], self.shifts[disc]
        for n in range(self.counts[disc]):
            place = places[tuples[n]]
            gain += weights[place + shifts[n]] - weights[place]
        return gain

    def can_win(self) -> bool:
        discs = self.discs[self.moves % 2]
        for column in range(WIDTH):
            height = self.heights[column]
            if height < HEIGHT and _has_four(discs | _bit(column, height)):
                return True
        return False

    def drop(self, column: int) -> None:
        side = self.moves % 2
        self.discs[side] ^= _bit(column, self.heights[column])
        self.heights[column] += 1
        self.codes[column] = 2 * self.codes[column] + side
        self.shift_places(column, 1)
        self.played[self.moves] = column
        self.moves += 1

    def take_back(self) -> None:
        self.moves -= 1
        column = self.played[self.moves]
        self.shift_places(column, -1)
        self.codes[column] //= 2
        self.heights[column] -= 1
        self.discs[self.moves % 2] ^= _bit(column, self.heights[column])

    def shift_places(self, column: int, direction: int) -> None:
        disc = column * CODES + self.codes[column]
        places, tuples, shifts = self.places, self.tuples[disc], self.shifts[disc]
        for n in range(self.counts[disc]):
            places[tuples[n]] += direction * shifts[n]

    def move_values(self, position: Position) -> dict[int, float]:
        """A move that ends the game is worth its result."""
        values = {}
        for column in position.moves:
            after = self.rules.after(position, column)
            values[column] = self.value_of(after) if after.moves else float(bool(after.winner))
        return values

    def value_of(self, position: Position) -> float:
        discs = []
        for column in range(WIDTH):
            code = 1
            for mark in position.board[column::WIDTH].lstrip(EMPTY)[::-1]:
                code = 2 * code + SIDES.index(mark)
                discs.append(column * CODES + code)
        places = layout().start.copy()
        np.add.at(places, self.tuples[discs].ravel(), self.shifts[discs].ravel())
        return math.tanh(self.weights[1 - SIDES.index(position.turn), places].sum() * UNIT)

    def copy(self) -> Self:
        return type(self)(self.seed, self.games, self.weights.copy())


def _bit(column: int, row: int) -> int:
    return 1 << (column * _COLUMN_BITS + row)


def _has_four(discs: int) -> bool:
    for step in (1, _COLUMN_BITS - 1, _COLUMN_BITS, _COLUMN_BITS + 1):
        pairs = discs & (discs >> step)
        if pairs & (pairs >> 2 * step):
            return True
    return False
