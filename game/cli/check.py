"""`check`: is each level valid, and can it be won?"""

import argparse
import sys

from game.cli.loading import load_solved
from game.cli.options import add_json, add_level, add_seed
from game.cli.output import plain, print_json
from game.learn.problems import find_problems
from game.world.level import LevelError


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser, nargs="+")
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    reports = [_check(name, args.seed, quiet=args.json) for name in args.level]
    all_ok = all(report["ok"] for report in reports)
    if args.json:
        print_json({"ok": all_ok, "levels": reports})
    return 0 if all_ok else 1


def _check(name: str, seed: int, *, quiet: bool) -> dict[str, object]:
    shown = plain(name)
    try:
        solution, _ = load_solved(name, seed)
    except LevelError as error:
        print(plain(str(error)), file=sys.stderr)
        return {"level": shown, "ok": False, "error": plain(str(error))}
    table = solution.table
    warnings = [problem.with_place() for problem in find_problems(solution)]
    if not quiet:
        verdict = "a shift with no exit" if table.level.is_shift else "can be won"
        figures = f"{table.n_states:,} states, best value {solution.start_value:.6g}"
        print(f"{shown}: ok, {verdict} ({figures})")
        for warning in warnings:
            print(f"{shown}: warning: {warning}")
    return {
        "level": shown,
        "ok": True,
        "states": table.n_states,
        "start_value": solution.start_value,
        "warnings": warnings,
    }
