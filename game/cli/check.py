"""`check`: is each level or lesson valid, and can it be won?"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.cli.loading import load_solved
from game.cli.options import add_json, add_level, add_seed
from game.cli.output import plain, print_json
from game.learn.solver import solve_level
from game.play.lessons.reading import is_lesson, read_lesson
from game.play.race.course import layout_seed
from game.play.race.fairness import all_problems, course_if_raceable
from game.world.level import LevelError

Report = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser, nargs="+")
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    # All are checked first, so that a reader who stops early cannot change the exit status.
    checked = [_check(name, args.seed) for name in args.level]
    all_ok = all(report["ok"] for report, _ in checked)
    for report, _ in checked:
        if not report["ok"]:
            print(report["error"], file=sys.stderr)
    with suppress(BrokenPipeError):
        if args.json:
            print_json({"ok": all_ok, "levels": [report for report, _ in checked]})
        else:
            _print_for_people(checked)
    return 0 if all_ok else 1


def _print_for_people(checked: list[tuple[Report, str]]) -> None:
    for report, summary in checked:
        if report["ok"]:
            print(f"{report['level']}: ok, {summary}")
            for warning in report["warnings"]:
                print(f"{report['level']}: warning: {warning}")


def _check(name: str, seed: int) -> tuple[Report, str]:
    """What `--json` gives for the file, and a summary for people."""
    try:
        found, summary = _lesson(Path(name)) if is_lesson(Path(name)) else _level(name, seed)
    except LevelError as error:
        return {"level": plain(name), "ok": False, "error": plain(str(error))}, ""
    return {"level": plain(name), "ok": True} | found, summary


def _level(name: str, seed: int) -> tuple[Report, str]:
    solution, _ = load_solved(name, seed)
    table, value = solution.table, solution.start_value
    course = course_if_raceable(table, layout_seed(table.level, seed))
    warnings = [problem.with_place() for problem in all_problems(solution, course)]
    verdict = "a shift with no exit" if table.level.is_shift else "can be won"
    summary = f"{verdict} ({table.n_states:,} states, best value {value:.6g})"
    return {"states": table.n_states, "start_value": value, "warnings": warnings}, summary


def _lesson(path: Path) -> tuple[Report, str]:
    """Its levels' warnings are left out, as a lesson may well be about one."""
    lesson = read_lesson(path)
    assert lesson
    for number, page in enumerate(lesson.pages):
        try:
            solve_level(page.level, page.seed)
        except LevelError as error:
            raise error.within(f"{path}: field pages[{number}].level") from None
    pages = len(lesson.pages)
    return {"pages": pages, "warnings": []}, f"a lesson of {pages} page{'s' * (pages > 1)}"
