"""`four-in-a-row`: learn by self-play, or ask a saved brain for its moves."""

import argparse
import sys
import time
from pathlib import Path

from game.cli.destination import Destination, FileKind
from game.cli.options import add_json, add_seed, whole_number
from game.cli.output import columns, ctrl_c, print_json, progress_bar
from game.learn.board_games.four_in_a_row import DEFAULT_GAMES, NTuplePlayer
from game.learn.board_games.practice import Practice
from game.learn.board_games.rules import FOUR_IN_A_ROW, Position
from game.learn.board_games.self_play import best_moves
from game.learn.engines import turbo
from game.store.four_in_a_row import is_player, load_player, player_bytes
from game.world.numerals import signed

_BRAIN = FileKind("a four-in-a-row brain", is_player)
_COLUMNS = range(FOUR_IN_A_ROW.width)
_PLAIN_GAMES_A_SECOND = 1000
_SECONDS_AT_A_TIME = 0.1
_LONG_WAIT = 120


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=whole_number(0),
        metavar="N",
        help=f"games of self-play (default {DEFAULT_GAMES:,}, or none with --brain)",
    )
    add_seed(parser, default=None)
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep what it has learned")
    parser.add_argument("--brain", type=Path, metavar="FILE", help="start from a saved brain")
    parser.add_argument(
        "--position",
        type=_position,
        nargs="+",
        action="extend",
        metavar="COLS",
        help="give its move after these columns, 0 to 6, such as 3342; - is the empty board",
    )
    add_json(parser)


def _position(text: str) -> tuple[str, Position]:
    position = FOUR_IN_A_ROW.start
    for number, digit in enumerate("" if text == "-" else text, 1):
        if digit not in map(str, _COLUMNS):
            problem = f"{digit!r} is no column; use digits from 0 to 6, or - for none"
        elif int(digit) not in position.moves:
            problem = f"column {digit} is full at move {number}"
        elif not (position := FOUR_IN_A_ROW.after(position, int(digit))).moves:
            problem = f"the game is over after move {number}"
        else:
            continue
        raise argparse.ArgumentTypeError(f"{text!r}: {problem}")
    return text, position


def run(args: argparse.Namespace) -> int:
    player = load_player(args.brain) if args.brain else NTuplePlayer()
    if args.seed is not None:
        player = NTuplePlayer(args.seed, player.games, player.weights)
    destination = args.save and Destination(args, args.save, _BRAIN)
    games = DEFAULT_GAMES * (not args.brain) if args.games is None else args.games
    goal = player.games + games
    engine, seconds = _train(player, games)
    if destination:
        destination.write(player_bytes(player))

    asked = args.position or [_position("-")]
    moves = [_move(player, position) for _, position in asked]
    values = [list(map(player.move_values(position).get, _COLUMNS)) for _, position in asked]
    if args.json:
        print_json(
            {
                "games": player.games,
                "seed": player.seed,
                "seconds": seconds,
                "interrupted": player.games < goal,
                "engine": engine,
                "saved": destination and str(destination.path),
                "moves": moves,
                "values": values,
            }
        )
        return 0

    if player.games < goal:
        print("Stopped early.")
    took = f", of which {games - goal + player.games:,} now" * bool(args.brain)
    print(f"Games of self-play: {player.games:,}" + f"{took}, in {seconds:.2f} s" * bool(games))
    print("\nIts move, and its value for each column (+1 a win, 0 a draw, -1 a loss):")
    rows = [
        [text, str(move), *("full" if value is None else signed(value) for value in row)]
        for (text, _), move, row in zip(asked, moves, values, strict=True)
    ]
    print(columns([["Position", "Move", *map(str, _COLUMNS)], *rows]))
    if destination:
        print(f"\nSaved as {destination}")
    return 0


def _train(player: NTuplePlayer, games: int) -> tuple[str, float]:
    """Gives the engine, and the seconds taken."""
    goal, plain_seconds = player.games + games, games / _PLAIN_GAMES_A_SECOND
    turbo.load_if_worthwhile(NTuplePlayer, plain_seconds)
    practice = Practice(player)
    if practice.engine == "python" and plain_seconds > _LONG_WAIT:
        print(
            f"Without the turbo extra this takes about {plain_seconds / 60:,.0f} minutes. "
            "Ctrl+C stops it, with what it has learned so far.",
            file=sys.stderr,
        )
    with ctrl_c() as stopped, progress_bar(games, " games") as advance:
        began = time.perf_counter()
        while (before := player.games) < goal and not stopped.is_set():
            practice.work(goal, _SECONDS_AT_A_TIME)
            advance(player.games - before)
        return practice.engine, time.perf_counter() - began


def _move(player: NTuplePlayer, position: Position) -> int:
    """Of equally good moves, the nearest to the middle."""
    return min(best_moves(player, position), key=lambda column: abs(column - len(_COLUMNS) // 2))
