"""`check`: is each level or lesson valid, and can it be won?"""

import argparse
import sys
from pathlib import Path
from typing import Any

from game.cli.loading import load_level
from game.cli.options import add_json, add_level, add_seed
from game.cli.output import plain, print_json
from game.learn.exact.problems import find_problems
from game.learn.solver import Unsolved, solve_if_possible
from game.play.lessons.reading import is_lesson, read_lesson
from game.play.race.course import layout_seed
from game.play.race.fairness import all_problems, course_if_raceable
from game.world.compile import open_world
from game.world.level import LevelError

Report = dict[str, Any]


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


def _check(name: str, seed: int, *, quiet: bool) -> Report:
    shown = plain(name)
    try:
        found, summary = _lesson(Path(name)) if is_lesson(Path(name)) else _level(name, seed)
    except LevelError as error:
        print(plain(str(error)), file=sys.stderr)
        return {"level": shown, "ok": False, "error": plain(str(error))}
    if not quiet:
        print(f"{shown}: ok, {summary}")
        for warning in found["warnings"]:
            print(f"{shown}: warning: {warning}")
    return {"level": shown, "ok": True} | found


def _level(name: str, seed: int) -> tuple[Report, str]:
    solution = load_level(name, seed)
    verdict = "a shift with no exit" if solution.world.level.is_shift else "can be won"
    if isinstance(solution, Unsolved):
        warnings = [problem.with_place() for problem in find_problems(solution)]
        summary = f"{verdict} (too large for a table, so it has no exact solution)"
        return {"states": None, "start_value": None, "warnings": warnings}, summary
    table, value = solution.table, solution.start_value
    course = course_if_raceable(table, layout_seed(table.level, seed))
    warnings = [problem.with_place() for problem in all_problems(solution, course)]
    summary = f"{verdict} ({table.n_states:,} states, best value {value:.6g})"
    return {"states": table.n_states, "start_value": value, "warnings": warnings}, summary


def _lesson(path: Path) -> tuple[Report, str]:
    """Its levels' warnings are left out, as a lesson may well be about one."""
    lesson = read_lesson(path)
    assert lesson
    for number, page in enumerate(lesson.pages):
        try:
            solve_if_possible(open_world(page.level, page.seed))
        except LevelError as error:
            raise error.within(f"{path}: field pages[{number}].level") from None
    pages = len(lesson.pages)
    return {"pages": pages, "warnings": []}, f"a lesson of {pages} page{'s' * (pages > 1)}"
