"""The robot at each rank that it has reached, and its training towards the next."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, Protocol

from game.learn.board_games.practice import Practice
from game.learn.board_games.self_play import SelfPlayer
from game.play.board_games.catalogue import BoardGame
from game.world.jobs import Job

_SAVE_EVERY = 30.0  # Seconds of training that a power cut can lose.


class Storage(Protocol):
    def load(self) -> Sequence[SelfPlayer]: ...

    def save(self, rank: int, player: Any) -> Future[None]: ...

    def delete(self) -> None: ...


class Opponent:
    """Each rank trains a copy of the one below, so the weaker ones can always be met again."""

    def __init__(self, game: BoardGame, seed: int, storage: Storage | None = None) -> None:
        self.game, self._storage = game, storage
        self.top = len(game.ranks) - 1
        self.players = {0: game.new_player(seed)}  # By rank: each has reached it, or is on its way.
        for player in sorted(storage.load() if storage else (), key=lambda each: each.games):
            self.players[min(bisect_left(game.ranks, player.games), self.top)] = player
        self.rank = max(self.players)  # the one at the board
        self.trainee = 0
        self.goal: int | None = None  # the rank that it is training for
        self._practice: Practice | None = None
        self._successor: Job[SelfPlayer] | None = None
        # Threads copy and save, as either can outlast a frame. Training waits for them.
        self._readers_done: list[Callable[[], bool]] = []
        self._saved_games, self._unsaved_seconds = 0, 0.0

    @property
    def player(self) -> SelfPlayer:
        return self.players[self.rank]

    @property
    def training(self) -> bool:
        return self.goal is not None

    @property
    def next_rank(self) -> int | None:
        return next((rank for rank in range(self.top + 1) if not self.has_reached(rank)), None)

    def has_reached(self, rank: int) -> bool:
        return rank in self.players and self.players[rank].games >= self.game.ranks[rank]

    def meet(self, rank: int) -> None:
        if rank in self.players:
            self.rank = rank
        else:
            self.train_to(rank)

    def train_to(self, goal: int) -> None:
        """The trainee comes to the board."""
        self.stop()
        self.rank = self.trainee = max(rank for rank in self.players if rank <= goal)
        self._saved_games = self.player.games
        self.goal = None if self.has_reached(goal) else goal

    def stop(self) -> None:
        self._save()
        self.goal = self._successor = None

    def snapshot(self, rank: int) -> Job[SelfPlayer]:
        job = Job(self.players[rank].copy)
        self._readers_done.append(lambda: job.done)
        return job

    def forget(self) -> None:
        self.players = {0: self.players[0]}
        self.rank = self.trainee = self._saved_games = 0
        self.goal = self._practice = self._successor = None
        if self._storage:
            self._storage.delete()

    def update(self, dt: float, seconds: float) -> bool:
        """Trains for about this many seconds. Says whether that earned it a rank."""
        if self.training and self.has_reached(self.trainee) and not self._successor:
            self._successor = self.snapshot(self.trainee)
        self._readers_done = [done for done in self._readers_done if not done()]
        if self.goal is None or self._readers_done:
            return False
        if self._successor:
            self.players[self.trainee + 1], self._successor = self._successor.result(), None
            self.rank += self.rank == self.trainee
            self.trainee += 1
        player = self.players[self.trainee]
        if not (self._practice and self._practice.player is player):
            self._practice = Practice(player)
        paced = player.games + math.ceil(dt * self.game.most_games_a_second)
        self._practice.work(min(paced, self.game.ranks[self.trainee]), seconds)
        self._unsaved_seconds += dt
        promoted = self.has_reached(self.trainee)
        if promoted or self._unsaved_seconds > _SAVE_EVERY:
            self._save()
        if self.has_reached(self.goal):
            self.goal = None
        return promoted

    def _save(self) -> None:
        player = self.players[self.trainee]
        if self._storage and player.games != self._saved_games:
            self._readers_done.append(self._storage.save(self.trainee, player).done)
        self._saved_games, self._unsaved_seconds = player.games, 0.0
