"""The course of a level with no table: its par and medals come from the best run found."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count, product
from statistics import fmean

import numpy as np

from game.learn.training.no_table import Computed
from game.play.race.controllers import Policy, Replay, recording
from game.play.race.course import (
    LONGEST_PAR,
    Course,
    build_course,
    dash_course,
    idle_cost_for,
    pick_start,
    shift_course,
    shift_length,
    too_long_to_race,
)
from game.play.race.estimate import Estimate
from game.play.race.planner import Planner, Style
from game.play.race.racer import Racer, Source
from game.play.race.scoring import outline_of, score_rules, score_table
from game.play.race.timetable import Timetable
from game.world.episode import Move
from game.world.jobs import stop_if_cancelled
from game.world.rules import Rules
from game.world.table import Bools, Table
from game.world.tiles import TileKind
from game.world.world import World

# In cells searched and never in seconds, so that the medals are the same on every machine.
_WORK, _WORK_OF_A_MOVE, _MOST_STYLES = 120_000, 4, 200
_DICE_ON_ICE = 6
# The pull and the reach of the styles that are always tried. The first goes straight out.
_USUAL_STYLES = ((0.0, 0.0), (-0.3, math.inf), (0.0, 1.0), (0.7, 1.0))


@dataclass(frozen=True, eq=False)
class BestFound:
    moves: list[Move]
    """The run or, where moves can slip, one of those that the best score is the mean of."""
    sums: dict[Source, float]
    """The best score by source."""
    estimate: Callable[[int], float]
    """By state, the points still to come. Not for a shift."""
    rules: Rules
    """The race's points as an ordinary level, with the same states."""
    skipped: int
    """Added to a state, it marks as taken the treats that the run leaves."""
    policy: Policy
    """The planner that found the run. Not for a shift."""


def course_for(world: World, seed: int = 0) -> Course:
    """Exact where there is a table. Slow, so for a job. A LevelError if it cannot be raced."""
    if isinstance(world, Table):
        return build_course(world, seed)
    assert isinstance(world, Rules)
    level, outline = world.level, outline_of(world)
    start = pick_start(outline, seed)
    scoring = score_rules(level, outline, start)
    planner, timetable = Planner(scoring), None
    if level.is_shift or level.mess_every:
        raced = score_table(outline, start).world
        assert isinstance(raced, Table)
        length = shift_length(level, raced, _may_pay(raced, planner)) if level.is_shift else 0
        timetable = Timetable(scoring, raced, length)
    if level.is_shift:
        trial = shift_course(level, seed, scoring, length, 0.0, 0.0)
    else:
        trial = dash_course(level, seed, scoring, LONGEST_PAR, 0.0)
        trial = replace(trial, limit=LONGEST_PAR, bonus=0.0)
    style, runs = _search(trial, planner, timetable)
    if level.is_shift:
        course, runs = _best_shift(trial, runs)
    else:
        par, points = fmean(run.beat for run in runs), fmean(run.score for run in runs)
        course = dash_course(level, seed, scoring, par, points)
    return replace(course, found=_describe(course, planner, timetable, style, runs))


class _Follower:
    """Keeps to the planner's way, and asks for another when it ends or the hero leaves it."""

    def __init__(self, planner: Planner, timetable: Timetable | None, style: Style) -> None:
        self._planner, self._timetable, self._style = planner, timetable, style
        self._way: list[tuple[int, int]] = []
        self._rng = random.Random(style.salt)

    def choose(self, racer: Racer) -> int:
        action = self.action(racer.state, len(racer.log))
        return self._rng.randrange(racer.course.world.n_actions) if action is None else action

    def action(self, state: int, moves_made: int = 0) -> int | None:
        if not self._way or self._way[-1][0] != self._planner.rules.layout.cell(state):
            self._way = self._planner.way(state, self._style)
        action = self._way.pop()[1] if self._way else None
        if self._timetable:
            losses = self._timetable.losses(state, moves_made)
            if action is None or losses[action] > self._style.care:
                self._way = []
                return int(losses.argmin())
        return action


def _styles(cares: list[float], rng: random.Random) -> Iterator[Style]:
    """Those that are always tried, and then others without end."""
    for (pull, reach), care in product(_USUAL_STYLES, cares):
        yield Style(pull, reach, care)
    yield Style(0.0, 0.0, picky=False)
    while True:
        reach = rng.choice([math.inf, 2 ** rng.uniform(-1.5, 1.5)])
        pull, picky = rng.uniform(-0.7, 0.9), rng.random() < 0.8
        yield Style(pull, reach, rng.choice(cares), picky, rng.randrange(1, 10_000))


def _search(
    trial: Course, planner: Planner, timetable: Timetable | None
) -> tuple[Style, list[Racer]]:
    """The style with the best mean score, and its runs."""
    treat = max([0.0, *(planner.points[cell] for cell in planner.bits)])
    cares = [math.inf, treat / 2, 2 * treat] if timetable else [math.inf]
    all_prizes = sum(max(points, 0.0) for points in planner.points.values())
    best: tuple[float, Style, list[Racer]] | None = None
    styles, moves = _styles(cares, random.Random(trial.seed)), 0
    for number, style in zip(count(1), styles):
        runs: list[Racer] = []
        began = planner.work + _WORK_OF_A_MOVE * moves
        # A run that could no longer catch up is given up, as is one that is too much work.
        floor = 2 * (best[0] - all_prizes) if best and not trial.is_shift else -math.inf
        for dice in range(_DICE_ON_ICE if trial.world.has_slips else 1):
            racer = Racer(trial, _Follower(planner, timetable, style), dice)
            while not racer.done and -trial.drain * racer.beat >= floor:
                stop_if_cancelled()
                racer.next_beat()
                moves += 1
                if best and planner.work + _WORK_OF_A_MOVE * moves > began + 2 * _WORK:
                    break
            runs.append(racer)
            if not racer.finished or planner.work + _WORK_OF_A_MOVE * moves > began + _WORK:
                break
        score = fmean(run.score for run in runs)
        if runs[-1].finished and (not best or score > best[0]):
            best = score, style, runs
        is_spent = planner.work + _WORK_OF_A_MOVE * moves > _WORK or number == _MOST_STYLES
        if is_spent and number > len(_USUAL_STYLES) * len(cares):
            break
    if not best:
        raise too_long_to_race(f"no way out was found within {LONGEST_PAR:,} moves")
    return best[1:]


def _best_shift(trial: Course, runs: list[Racer]) -> tuple[Course, list[Racer]]:
    """The course, and the runs as they go if they stand still once that is better."""
    length, world = trial.limit, trial.world
    rewards = [[world.outcome(e.state, e.heading)[1] for e in run.log] for run in runs]
    so_far = np.append(0, np.mean(rewards, axis=0).cumsum())
    half, idle_cost = length // 2, 0.0
    if so_far.max() <= so_far[: half + 1].max() + 1e-9:
        idle_cost = idle_cost_for(so_far[half] - so_far[length], length)
    totals = so_far - idle_cost * np.arange(length, -1, -1)
    stop = int(totals.argmax())
    level, scoring = trial.level, trial.scoring
    course = shift_course(level, trial.seed, scoring, length, idle_cost, float(totals[stop]))
    return course, [Racer(course, Replay(recording(run)[:stop]), run.dice).run() for run in runs]


def _describe(
    course: Course, planner: Planner, timetable: Timetable | None, style: Style, runs: list[Racer]
) -> BestFound:
    run, all_sums = runs[0], [run.sums() for run in runs]
    sums = {source: fmean(each[source] for each in all_sums) for source in Source}
    moves = [run.move(index) for index in range(len(run.log))]
    restart = max((n + 1 for n, entry in enumerate(run.log) if entry.restarted), default=0)
    estimate: Callable[[int], float] = float
    if not course.is_shift:
        estimate = Estimate(planner, style, moves[restart:], course.best - course.bonus)
    taken, width = 0, course.level.width
    for x, y in (move.landing for move in moves[restart:]):
        taken |= planner.bits.get(y * width + x, 0)
    all_treats = planner.rules.layout.pack(treats=(1 << len(course.world.treat_cells)) - 1)
    actions = np.arange(course.world.n_actions)
    policy = Computed(lambda state: actions == _Follower(planner, timetable, style).action(state))
    sums[Source.BONUS] = course.bonus
    return BestFound(moves, sums, estimate, planner.rules, all_treats & ~taken, policy)


def _may_pay(outline: Table, planner: Planner) -> Bools:
    """By the outline's (state, heading): the move pays, or would with its treat or a mess."""
    level = planner.rules.level
    cells = [cell for cell, points in planner.points.items() if points > 0]
    if level.mess_every and level.rewards.mess_ok > 0:
        cells += [y * level.width + x for x, y in level.find(TileKind.MESS)]
    return np.asarray((outline.reward > 0) | np.isin(outline.landing, cells))
