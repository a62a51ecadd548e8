"""`tictactoe`: learn by self-play, then try every reply."""

import argparse
import time

from game.cli.options import add_json, add_seed, whole_number
from game.cli.output import columns, ctrl_c, print_json, progress_bar
from game.learn.board_games.rules import SIDES
from game.learn.board_games.tictactoe import DEFAULT_GAMES, TablePlayer
from game.world.numerals import signed

_GAMES_AT_A_TIME = 1000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=whole_number(0),
        default=DEFAULT_GAMES,
        metavar="N",
        help=f"games of self-play (default {DEFAULT_GAMES:,}; 0 tests an untrained agent)",
    )
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    player = TablePlayer(args.seed)
    with ctrl_c() as stopped, progress_bar(args.games, " games") as advance:
        began = time.perf_counter()
        while player.games < args.games and not stopped.is_set():
            games = min(_GAMES_AT_A_TIME, args.games - player.games)
            player.train(games)
            advance(games)
        seconds = time.perf_counter() - began
    as_x, as_o = map(player.losing_lines, SIDES)
    openings = list(player.move_values(player.rules.start).values())
    if args.json:
        print_json(
            {
                "games": player.games,
                "seed": args.seed,
                "seconds": seconds,
                "interrupted": player.games < args.games,
                "positions_seen": player.positions_seen,
                "opening_values": openings,
                "losing_lines_as_x": as_x,
                "losing_lines_as_o": as_o,
            }
        )
        return 0

    if player.games < args.games:
        print("Stopped early.")
    print(f"Games of self-play: {player.games:,}, in {seconds:.2f} s")
    print(f"Positions seen: {player.positions_seen:,} of {len(player.values):,}\n")
    print("Its value for each opening move (+1 a win, 0 a draw, -1 a loss):")
    print(columns([list(map(signed, openings[row : row + 3])) for row in (0, 3, 6)], left=0))
    print(f"\nLosing lines, over every reply and every tied move: {as_x:,} as X, {as_o:,} as O")
    print("It can still be beaten." if as_x or as_o else "It cannot be beaten.")
    return 0
