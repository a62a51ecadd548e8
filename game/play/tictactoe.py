"""The tic-tac-toe cabinet's rules: an opponent that trains in the background, and games with it."""

import random
from collections import Counter
from typing import Literal, NamedTuple

from game.learn.board_games.tictactoe import (
    DEFAULT_GAMES,
    SIDES,
    START,
    Position,
    SelfPlayer,
    Side,
    positions,
)
from game.world.jobs import Job

Outcome = Literal["win", "draw", "loss"]

BATCH = 1000
# Flat out, the whole curve would be over before anyone saw it fall.
_BATCH_SECONDS = 0.15


class Checkpoint(NamedTuple):
    games: int
    positions_seen: int
    lines_as_x: int
    lines_as_o: int

    def losing_lines(self, side: Side) -> int:
        return self.lines_as_x if side == "X" else self.lines_as_o

    @property
    def unbeatable(self) -> bool:
        return self.lines_as_x == self.lines_as_o == 0


class Opponent:
    """A self-player, searched for losing lines after every batch of games."""

    def __init__(self, seed: int) -> None:
        self.player = SelfPlayer(seed)
        self.history = [self._train(0)]
        self._goal = 0
        self._job: Job[Checkpoint] | None = None
        self._wait = 0.0

    @property
    def latest(self) -> Checkpoint:
        return self.history[-1]

    @property
    def training(self) -> bool:
        return self.latest.games < self._goal

    @property
    def training_fully(self) -> bool:
        return self.training and self._goal == DEFAULT_GAMES

    @property
    def fully_trained(self) -> bool:
        return self.latest.games >= DEFAULT_GAMES

    def train_a_little(self) -> None:
        self._goal = min(self._goal + BATCH, DEFAULT_GAMES)

    def train_fully(self) -> None:
        self._goal = DEFAULT_GAMES

    def stop(self) -> None:
        """A batch that has begun is finished."""
        self._goal = self.latest.games + (BATCH if self._job else 0)

    def update(self, dt: float) -> None:
        self._wait -= dt
        if self._job and self._job.done:
            self.history.append(self._job.result())
            self._job = None
        if self.training and not self._job and self._wait <= 0:
            self._job, self._wait = Job(lambda: self._train(BATCH)), _BATCH_SECONDS

    def _train(self, games: int) -> Checkpoint:
        self.player.train(games)
        as_x, as_o = map(self.player.losing_lines, SIDES)
        return Checkpoint(self.player.games, self.player.positions_seen, as_x, as_o)


class Match:
    """One game after another, and their tally from the person's side."""

    def __init__(self, seed: int) -> None:
        self.you: Side = "X"
        self.state = START
        self.tally: Counter[Outcome] = Counter()
        self._dice = random.Random(seed)

    @property
    def position(self) -> Position:
        return positions()[self.state]

    @property
    def rival(self) -> Side:
        return "O" if self.you == "X" else "X"

    @property
    def outcome(self) -> Outcome | None:
        if self.position.moves:
            return None
        if self.position.winner is None:
            return "draw"
        return "win" if self.position.winner == self.you else "loss"

    def is_turn_of(self, side: Side) -> bool:
        return self.outcome is None and self.position.turn == side

    def take(self, square: int) -> None:
        self.state = self.position.moves[square]
        if self.outcome:
            self.tally[self.outcome] += 1

    def choice_of(self, player: SelfPlayer) -> int:
        return self._dice.choice(player.best_squares(self.state))

    def restart(self) -> None:
        self.state = START

    def swap_sides(self) -> None:
        self.you = self.rival
        self.restart()
