"""The rules of both board games: take turns to fill a cell, until one side has enough in a row."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Side = Literal["X", "O"]
SIDES: tuple[Side, Side] = ("X", "O")
EMPTY = "."


@dataclass(frozen=True, slots=True)
class Position:
    board: str  # row by row, from the top
    turn: Side
    winner: Side | None
    line: tuple[int, ...]  # the cells that won
    moves: dict[int, int]  # from each legal move to the cell that it fills; none once it is over


@dataclass(frozen=True)
class Rules:
    width: int
    height: int
    in_a_row: int
    gravity: bool  # With it a move is a column, and without it a cell.

    @property
    def start(self) -> Position:
        board = EMPTY * self.width * self.height
        return Position(board, "X", None, (), self._moves(board))

    def after(self, position: Position, move: int) -> Position:
        cell, mover = position.moves[move], position.turn
        board = position.board[:cell] + mover + position.board[cell + 1 :]
        won = {
            each
            for line in self._lines_through[cell]
            if board[line.start : line.stop : line.step] == mover * self.in_a_row
            for each in line
        }
        if won:
            return Position(board, other(mover), mover, tuple(sorted(won)), {})
        return Position(board, other(mover), None, (), self._moves(board))

    @cached_property
    def lines(self) -> list[range]:
        """Every way to win."""
        last = self.in_a_row - 1
        found = []
        for cell in range(self.width * self.height):
            row, column = divmod(cell, self.width)
            for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
                if row + last * down < self.height and 0 <= column + last * across < self.width:
                    step = down * self.width + across
                    found.append(range(cell, cell + last * step + 1, step))
        return found

    @cached_property
    def _lines_through(self) -> list[list[range]]:
        cells = range(self.width * self.height)
        return [[line for line in self.lines if cell in line] for cell in cells]

    def _moves(self, board: str) -> dict[int, int]:
        free = [cell for cell, mark in enumerate(board) if mark == EMPTY]
        # Of a column's free cells, the lowest comes last and so is the one kept.
        return dict(sorted((cell % self.width if self.gravity else cell, cell) for cell in free))


def other(side: Side) -> Side:
    return "O" if side == "X" else "X"


TIC_TAC_TOE = Rules(width=3, height=3, in_a_row=3, gravity=False)
FOUR_IN_A_ROW = Rules(width=7, height=6, in_a_row=4, gravity=True)
