"""A level's warnings, those of its race included: one list, for `check` and the editor.

`course_if_raceable` takes any world. Call it on a job. With no table, the course's `par`, `best`
and `medals` are those of the best run found, and `course.found.moves` is that run.
"""

import math

from game.learn.exact.evaluation import policy_outcome
from game.learn.exact.problems import Problem, find_problems
from game.learn.exact.verdict import percent
from game.learn.solver import Solution, Unsolved
from game.play.race.best_found import course_for
from game.play.race.course import LONGEST_PAR, Course
from game.world.level import UnplayableError
from game.world.world import World

# Luck decides if perfect play takes twice its average, and a few moves more, this often.
_SPARE_MOVES, _TOO_OFTEN = 10, 0.1


def course_if_raceable(world: World, seed: int) -> Course | None:
    try:
        return course_for(world, seed)
    except UnplayableError:
        return None


def all_problems(solution: Solution | Unsolved, course: Course | None) -> list[Problem]:
    """`course` is that of `course_if_raceable`."""
    return find_problems(solution) + _race_problems(course, exact=isinstance(solution, Solution))


def _race_problems(course: Course | None, *, exact: bool) -> list[Problem]:
    if course is None:
        fault = "perfect play takes over" if exact else "no way out was found within"
        fault += f" {LONGEST_PAR:,} moves, too long to race"
        return [Problem("long", f"{fault}; shorten the way, or put less ice beside the holes", ())]
    if course.is_shift or course.found or not course.table.slip.any():
        return []
    moves = math.ceil(2 * course.par) + _SPARE_MOVES
    late = 1 - policy_outcome(course.table, course.solution.optimal, moves).exit_rate
    if late < _TOO_OFTEN:
        return []
    fault = f"luck decides the race: {percent(late)} of perfect runs take twice the usual time"
    return [Problem("luck", f"{fault}; put less ice beside the holes", ())]
