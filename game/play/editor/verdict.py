"""The solver's answer about a level as it stands, in a designer's words."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from game.learn.problems import Problem, Topic, find_problems, out_of_reach
from game.learn.solver import Solution, solve
from game.play.race.course import Course, build_course, layout_seed
from game.world.compile import build_table, compile_level
from game.world.episode import Move
from game.world.level import Cell, Level, LevelError
from game.world.table import Bools, Event, Situation, Table
from game.world.walls import with_random_walls

_TAGS: dict[Topic, str] = {
    "door": "No key",
    "key": "Out of reach",
    "treat": "Out of reach",
    "exit": "Sealed exit",
    "box": "Box out of reach",
    "loop": "Better than leaving",
    "hole": "Cheaper than finishing",
}
_NO_WAY_OUT = "no exit is reachable"
# Refusals are worded for someone typing JSON. By a phrase of each: its tag, and the editor's words.
_REFUSALS = {
    "no start": ("No start", "There is no start. Paint one."),
    "there is no exit": (
        "No exit",
        "There is no exit. Paint one, or make it a shift with a bed or a mess timer.",
    ),
    _NO_WAY_OUT: ("No way out", ""),
    "the exit needs": ("Too few treats", ""),
    "treats is over": ("Too many treats", ""),
    "off the grid": ("Patrol off the board", "A patrol leaves the board. Remove it in Settings."),
    "period": (
        "Patrols out of step",
        "The patrols and the mess timer take over 1,000 moves to repeat. "
        "Give them lengths that divide one another.",
    ),
    "reachable states": ("Brain too big", ""),
    "random_walls": ("Too many random walls", ""),
    "sure to end": ("May never end", ""),
    "loop": ("Pays for ever", ""),
    "too long to race": ("Too long to race", ""),
}


class Finding(NamedTuple):
    tag: str
    """A few words, to stand on the board."""
    message: str
    cells: tuple[Cell, ...]
    blocks: bool = False
    """Whether it stops the level from being played."""


@dataclass(frozen=True, eq=False)
class Verdict:
    level: Level
    findings: list[Finding]
    """A refusal comes first."""
    table: Table | None = None
    course: Course | None = None
    route: list[Move] = field(default_factory=list)
    """The race's best."""
    solution: Solution | None = None
    """What a learner should find, by the level's discount and not the race's clock."""

    @property
    def playable(self) -> bool:
        return not any(finding.blocks for finding in self.findings)

    @cached_property
    def stages(self) -> list[Situation]:
        """At the start, and after each treat or key on the route. Each has its own best moves."""
        if not (self.table and self.solution):
            return []
        pickups = (move for move in self.route if move.events & (Event.TREAT | Event.KEY))
        return [Situation(), *(self.table.situation_of(move.next_state) for move in pickups)]


class _AgainstTheClock(Solution):
    """No best move of a race idles, so the costly search for those that end soonest is skipped."""

    @cached_property
    def policy(self) -> Bools:
        return self.optimal


def judge(level: Level, seed: int) -> Iterator[Verdict]:
    """Ever fuller answers, the quickest first. The seed places the random walls."""
    table = None
    try:
        table = compile_level(level, seed)
        # Only with no discount can solving still refuse the level.
        solution = solve(table) if level.discount == 1 else None
    except LevelError as error:
        if _NO_WAY_OUT in str(error):
            table = build_table(with_random_walls(level, random.Random(seed)))
        warnings = map(_warning, out_of_reach(table) if table else ())
        yield Verdict(level, [_refusal(error), *warnings], table)
        return
    verdict = Verdict(level, [_warning(problem) for problem in out_of_reach(table)], table)
    yield verdict

    too_long = []
    try:
        course = build_course(table, layout_seed(level, seed))
    except LevelError as error:
        too_long.append(_refusal(error)._replace(blocks=False))
    else:
        verdict = replace(verdict, course=course, route=_best_route(course))
        yield verdict

    solution = solution or solve(table)
    findings = [*map(_warning, find_problems(solution)), *too_long]
    route = solution.route(verdict.course.start) if level.is_shift and verdict.course else None
    yield replace(verdict, findings=findings, solution=solution, route=route or verdict.route)


def _best_route(course: Course) -> list[Move]:
    """None on a shift, where the best move depends on the time that is left."""
    exact = course.exact
    if not isinstance(exact, Solution):
        return []
    return _AgainstTheClock(exact.table, exact.values, exact.action_values).route()


def _warning(problem: Problem) -> Finding:
    return Finding(_TAGS[problem.topic], _sentences(problem.message), problem.cells)


def _refusal(error: LevelError) -> Finding:
    line = str(error)
    known = (words for phrase, words in _REFUSALS.items() if phrase in line)
    tag, message = next(known, ("Cannot be played", ""))
    fault = line.partition(": ")[2].removeprefix("it cannot be won, as ")
    # Only the stuck start is at fault here; a sealed exit has a warning of its own.
    cells = error.cells[:1] if _NO_WAY_OUT in line else error.cells
    return Finding(tag, message or _sentences(fault.replace('"."', "floor")), cells, blocks=True)


def _sentences(line: str) -> str:
    return " ".join(f"{part[:1].upper()}{part[1:]}." for part in line.split("; "))
