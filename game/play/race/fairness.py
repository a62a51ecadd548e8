"""A level's warnings, those of its race included: one list, for `check` and the editor."""

import math

from game.learn.exact.evaluation import policy_outcome
from game.learn.exact.problems import Problem, find_problems
from game.learn.exact.verdict import percent
from game.learn.solver import Solution
from game.play.race.course import LONGEST_PAR, Course, build_course
from game.world.level import UnplayableError
from game.world.table import Table

# Luck decides if perfect play takes twice its average, and a few moves more, this often.
_SPARE_MOVES, _TOO_OFTEN = 10, 0.1


def course_if_raceable(table: Table, seed: int) -> Course | None:
    try:
        return build_course(table, seed)
    except UnplayableError:
        return None


def all_problems(solution: Solution, course: Course | None) -> list[Problem]:
    """`course` is that of `course_if_raceable`."""
    return find_problems(solution) + _race_problems(course)


def _race_problems(course: Course | None) -> list[Problem]:
    if course is None:
        fault = f"perfect play takes over {LONGEST_PAR:,} moves, too long to race"
        return [Problem("long", f"{fault}; shorten the way, or put less ice beside the holes", ())]
    if course.is_shift or not course.table.slip.any():
        return []
    moves = math.ceil(2 * course.par) + _SPARE_MOVES
    late = 1 - policy_outcome(course.table, course.solution.optimal, moves).exit_rate
    if late < _TOO_OFTEN:
        return []
    fault = f"luck decides the race: {percent(late)} of perfect runs take twice the usual time"
    return [Problem("luck", f"{fault}; put less ice beside the holes", ())]
