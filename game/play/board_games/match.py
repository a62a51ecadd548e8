"""One game after another against the robot, their tally, and how the robot takes each move."""

import random
from collections import Counter
from typing import Literal

from game.learn.board_games.rules import Rules, Side, other
from game.learn.board_games.self_play import SelfPlayer, best_moves, winning_moves

Outcome = Literal["win", "draw", "loss"]
Reaction = Literal["guessing", "calm", "blocked", "confident", "worried"] | Outcome

_SURE = 0.7


class Match:
    """Outcomes are from the person's side."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules = rules
        self.you: Side = "X"
        self.position = rules.start
        self.tally: Counter[Outcome] = Counter()
        self._dice = random.Random(seed)

    @property
    def rival(self) -> Side:
        return other(self.you)

    @property
    def outcome(self) -> Outcome | None:
        if self.position.moves:
            return None
        if self.position.winner is None:
            return "draw"
        return "win" if self.position.winner == self.you else "loss"

    def is_turn_of(self, side: Side) -> bool:
        return self.outcome is None and self.position.turn == side

    def play(self, move: int) -> None:
        self.position = self.rules.after(self.position, move)
        if self.outcome:
            self.tally[self.outcome] += 1

    def reply(self, player: SelfPlayer) -> tuple[int, Reaction]:
        """The robot's move, not yet played. Only its own values make it confident or worried."""
        position = self.position
        move = self._dice.choice(best_moves(player, position))
        value = player.move_values(position)[move]
        if not player.games:
            return move, "guessing"
        if abs(value) > _SURE:
            return move, "confident" if value > 0 else "worried"
        return move, "blocked" if move in winning_moves(self.rules, position, self.you) else "calm"

    def restart(self) -> None:
        self.position = self.rules.start

    def swap_sides(self) -> None:
        self.you = self.rival
        self.restart()
