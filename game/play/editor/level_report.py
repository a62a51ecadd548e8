"""The solver's answer about a level as it stands."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.learn.exact.problems import find_problems, out_of_reach
from game.learn.solver import Solution, Unsolved, solve
from game.play.editor.findings import Finding, refusal, warning
from game.play.race.course import Course, layout_seed
from game.play.race.fairness import all_problems, course_if_raceable
from game.world.compile import build_table, open_world
from game.world.episode import Episode, Move
from game.world.generate.walls import with_random_walls
from game.world.level import Cause, Level, NoTableError, UnplayableError
from game.world.rules import Rules
from game.world.state import Situation
from game.world.table import Bools, Table
from game.world.tiles import MoveEvent
from game.world.world import World


@dataclass(frozen=True, eq=False)
class LevelReport:
    level: Level
    findings: list[Finding]
    """A refusal comes first."""
    world: World | None = None
    course: Course | None = None
    route: list[Move] = field(default_factory=list)
    """The race's best or, with no table, the best that was found."""
    solution: Solution | None = None
    """What a learner should find, by the level's discount and not the race's clock."""

    @property
    def playable(self) -> bool:
        return not any(finding.blocks for finding in self.findings)

    @property
    def has_no_table(self) -> bool:
        """Then there is no solution, and the course has the best run that was found."""
        return isinstance(self.world, Rules)

    @cached_property
    def stages(self) -> list[Situation]:
        """At the start, and after each treat or key on the route. Each has its own best moves."""
        if not self.solution:
            return []
        pickups = (move for move in self.route if move.events & (MoveEvent.TREAT | MoveEvent.KEY))
        table = self.solution.table
        return [Situation(), *(table.situation_of(move.next_state) for move in pickups)]


class _AgainstTheClock(Solution):
    """No best move of a race idles, so the costly search for those that end soonest is skipped."""

    @cached_property
    def policy(self) -> Bools:
        return self.optimal


def judge(level: Level, seed: int) -> Iterator[LevelReport]:
    """Ever fuller answers, the quickest first. The seed places the random walls."""
    world = None
    try:
        world = open_world(level, seed)
        if isinstance(world, Table):
            yield from _judge_table(level, world, seed)
        else:
            yield from _judge_without_table(level, world, seed)
    except UnplayableError as error:
        if error.cause is Cause.NO_WAY_OUT:
            world = _as_it_stands(with_random_walls(level, random.Random(seed)))
        warnings = map(warning, out_of_reach(world) if world else ())
        yield LevelReport(level, [refusal(error), *warnings], world)


def _as_it_stands(level: Level) -> World:
    try:
        return build_table(level)
    except NoTableError:
        return Rules(level)


def _judge_without_table(level: Level, world: World, seed: int) -> Iterator[LevelReport]:
    unsolved = Unsolved(world)
    yield LevelReport(level, [*map(warning, find_problems(unsolved))], world)

    course = course_if_raceable(world, layout_seed(level, seed))
    findings = [*map(warning, all_problems(unsolved, course))]
    yield LevelReport(level, findings, world, course, _best_route(course) if course else [])


def _judge_table(level: Level, table: Table, seed: int) -> Iterator[LevelReport]:
    # With no discount, solving often refuses the level, so nothing is said before that is known.
    solution = solve(table) if level.discount == 1 else None
    report = LevelReport(level, [*map(warning, out_of_reach(table))], table)
    yield report

    if course := course_if_raceable(table, layout_seed(level, seed)):
        report = replace(report, course=course, route=_best_route(course))
        yield report

    solution = solution or solve(table)
    findings = [*map(warning, all_problems(solution, course))]
    yield replace(report, findings=findings, solution=solution)


def _best_route(course: Course) -> list[Move]:
    if course.found:
        return course.found.moves
    exact = course.exact
    if not isinstance(exact, Solution):
        return _round_of_shift(course)
    return _AgainstTheClock(exact.table, exact.values, exact.action_values).route()


def _round_of_shift(course: Course) -> list[Move]:
    """The best moves for the time left, each with its likeliest outcome, until they repeat."""
    episode = Episode(course.table, course.start)
    moves: dict[int, Move] = {}
    while episode.moves < course.limit and (state := episode.state) not in moves:
        action = int(course.move_values(state, episode.moves + 1).argmax())
        slip = course.table.slip.item(state)
        moves[state] = episode.step(action, slip if 1 - slip >= slip / 2 else 0)
    return list(moves.values())
