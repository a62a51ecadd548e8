"""`solve`: a level's exact values and best moves."""

import argparse
import math

from game.cli.arrows import board_with_arrows, opening_states, value_rows
from game.cli.loading import load_solved
from game.cli.options import add_json, add_level, add_seed
from game.cli.output import columns, plain, print_json
from game.learn.exact.problems import find_problems

_WIDEST_VALUE_TABLE = 16


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    solution, seconds = load_solved(args.level, args.seed)
    table, level = solution.table, solution.table.level
    opening = opening_states(table)
    values = value_rows(table, solution.values[opening])
    if args.json:
        print_json(
            {
                "name": level.name,
                "grid": level.grid,
                "start_value": solution.start_value,
                "states": table.n_states,
                "values": values,
                "seconds": seconds,
            }
        )
        return 0

    print(f"{plain(level.name)}: {table.n_states:,} states, solved in {seconds:.3f} s")
    print(f"Start value: {solution.start_value:.8g} at discount {level.discount:g}\n")
    print(board_with_arrows(table, solution.policy[opening]))
    if level.width <= _WIDEST_VALUE_TABLE:
        rows = [
            [char if math.isnan(v) else f"{v:.3f}" for char, v in zip(chars, row, strict=True)]
            for chars, row in zip(level.grid, values, strict=True)
        ]
        print(f"\nValues:\n{columns(rows, left=0)}")
    for problem in find_problems(solution):
        print(f"\nWarning: {problem.with_place()}")
    return 0
