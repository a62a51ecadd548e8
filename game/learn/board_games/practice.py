"""Trains a self-player on the quickest engine that is loaded, for a while at a time."""

import time
from typing import Any

from game.learn.board_games.self_play import SelfPlayer
from game.learn.engines import turbo
from game.learn.engines.plain import PlainEngine

_STEPS_A_GAME = 100  # Enough for the plain engine to turn every small array into a list.


class Practice:
    def __init__(self, player: SelfPlayer) -> None:
        self.player = player
        self._compiled: Any = turbo.self_play_engine(player)
        self._plain = PlainEngine(*([] if self._compiled else [player]))
        self._games_a_second = 0.0

    @property
    def engine(self) -> str:
        return "numba" if self._compiled else "python"

    def work(self, goal: int, seconds: float) -> None:
        """Until it has played this many games in all, or about this much time has gone."""
        deadline = time.perf_counter() + seconds
        while self.player.games < goal and (began := time.perf_counter()) < deadline:
            # Games differ in length, so each call aims to fill only half the time that is left.
            fitting = self._games_a_second * (deadline - began) / 2
            games = int(min(fitting + 1, goal - self.player.games))
            if self._compiled:
                self._compiled.run(games)
            else:
                with self._plain.quickened(games * _STEPS_A_GAME):
                    self.player.train(games)
            self._games_a_second = games / max(time.perf_counter() - began, 1e-6)
