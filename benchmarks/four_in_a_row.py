"""Four in a row: python -m benchmarks.four_in_a_row perfect|plain|frames [SEED...]"""

import os
import random
import sys
import tempfile
import time
from functools import cache, partial
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.scale import peak_megabytes
from game.cli.process import make_way_for_jobs
from game.learn.board_games.four_in_a_row import DEFAULT_GAMES, NTuplePlayer
from game.learn.board_games.practice import Practice
from game.learn.board_games.rules import FOUR_IN_A_ROW, SIDES
from game.learn.board_games.self_play import best_moves, share_won_against_blocker, winner_between
from game.learn.engines import turbo
from game.store.four_in_a_row import KeptPlayers, player_bytes

TEST_GAMES = 400
PLAIN_SECONDS = 10


@cache
def solver():
    from bitbully import BitBully

    return BitBully()


@cache
def scores(board):
    """Above 0 a move wins, and below it loses: the further from 0, the sooner."""
    from bitbully import Board

    width, numbers = FOUR_IN_A_ROW.width, {".": 0, SIDES[0]: 1, SIDES[1]: 2}
    columns = [[numbers[mark] for mark in board[x::width][::-1]] for x in range(width)]
    return solver().score_all_moves(Board.from_array(columns))


def perfect_moves(position, rank):
    by_move = {move: rank(score) for move, score in scores(position.board).items()}
    return [move for move in sorted(by_move) if by_move[move] == max(by_move.values())]


def stubborn(position):
    """When lost, it picks among the moves that hold out longest."""
    return perfect_moves(position, lambda score: score)


def erratic(position):
    """When lost, it picks among all the moves that do not lose at once."""
    soonest = -(position.board.count(".") // 2)
    return perfect_moves(position, lambda score: score if score >= 0 else -1 - (score <= soonest))


def share_won(player, opponent):
    players, dice = {"X": partial(best_moves, player), "O": opponent}, random.Random(0)
    wins = sum(winner_between(FOUR_IN_A_ROW, players, dice) == "X" for _ in range(TEST_GAMES))
    return wins / TEST_GAMES


def perfect(seeds):
    began = time.process_time()
    turbo.load([NTuplePlayer])
    print(f"CPU seconds to load or compile: {time.process_time() - began:.1f}")
    for seed in seeds:
        practice, began = Practice(NTuplePlayer(seed)), time.process_time()
        practice.work(DEFAULT_GAMES, seconds=3600)
        player, seconds = practice.player, time.process_time() - began
        size = len(player_bytes(player)) / 1e6
        print(f"seed {seed}, {practice.engine}: {seconds:.0f} CPU seconds, a {size:.1f} MB file")
        if seed == seeds[0]:
            print(f"  peak memory before the solver is loaded: {peak_megabytes():.0f} MB")
        for opponent in stubborn, erratic:
            print(f"  first against {opponent.__name__}: {share_won(player, opponent):.1%}")
        print(f"  against the blocker: {share_won_against_blocker(player, TEST_GAMES):.1%}")


def plain(seeds):
    for seed in seeds:
        practice, began = Practice(NTuplePlayer(seed)), time.process_time()
        while time.process_time() - began < PLAIN_SECONDS:
            practice.work(DEFAULT_GAMES, 0.05)
        share = share_won_against_blocker(practice.player, TEST_GAMES)
        print(f"seed {seed}, {practice.player.games:,} games: {share:.1%} against the blocker")


def frames(seeds):
    """The cabinet while it trains and saves, in a game with its values on show."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    from tests.driver import Driver

    make_way_for_jobs()
    turbo.load([NTuplePlayer])
    for seed in seeds:
        with tempfile.TemporaryDirectory() as home:
            game = Driver(Path(home), seed)
            opponent = game.open("four-in-a-row").opponent
            game.press("v", "f6")
            times = time_frames(game, PLAIN_SECONDS)
            player = opponent.player.copy()
            game.press("f")
            times += time_frames(game, PLAIN_SECONDS / 2)
            game.stop()
            KeptPlayers(Path(home)).load()  # Waits for the last save.
        share = share_won_against_blocker(player, TEST_GAMES)
        print(f"seed {seed}, {player.games:,} games: {share:.1%} against the blocker")
        for clock, column in zip(("wall", "processor"), np.transpose(times), strict=True):
            median, most, worst = np.percentile(1000 * column, [50, 99, 100])
            print(f"  {clock} ms a frame: median {median:.1f}, 99% {most:.1f}, worst {worst:.1f}")
    print(f"peak memory: {peak_megabytes():.0f} MB")


def time_frames(game, seconds):
    import pygame

    clock, keys, times = pygame.Clock(), cycle(["left", "enter", "right", "enter"]), []
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        dt = clock.tick(60) / 1000
        if len(times) % 10 == 0:
            game.key_down(key := next(keys))
            game.key_up(key)
        wall, processor = time.perf_counter(), time.thread_time()
        game.app.frame(min(dt, 0.1))
        times.append((time.perf_counter() - wall, time.thread_time() - processor))
    return times


if __name__ == "__main__":
    benchmark = {"perfect": perfect, "plain": plain, "frames": frames}[sys.argv[1]]
    benchmark([*map(int, sys.argv[2:])] or range(5))
