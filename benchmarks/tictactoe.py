"""The games that tic-tac-toe needs on each seed: python -m benchmarks.tictactoe [SEEDS]"""

import statistics
import sys
import time

from game.learn.board_games.rules import SIDES
from game.learn.board_games.tictactoe import DEFAULT_GAMES, TablePlayer

CHECK_EVERY = 1000


def measure(seed):
    """The first check from which it stays unbeatable, and the seconds spent training."""
    player, needed, seconds = TablePlayer(seed), 0, 0.0
    while player.games < DEFAULT_GAMES:
        began = time.process_time()
        player.train(CHECK_EVERY)
        seconds += time.process_time() - began
        if any(map(player.losing_lines, SIDES)):
            needed = player.games + CHECK_EVERY
    return needed, seconds


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    needed, seconds = zip(*map(measure, range(seeds)), strict=True)
    unbeatable = sum(games <= DEFAULT_GAMES for games in needed)
    print(f"unbeatable at {DEFAULT_GAMES:,} games: {unbeatable} of {seeds} seeds")
    print(f"games needed: median {statistics.median(needed):,.0f}, worst {max(needed):,}")
    print(f"CPU seconds to train: median {statistics.median(seconds):.2f}")
