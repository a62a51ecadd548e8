"""The course of a level with no table: its par and medals come from the best run found."""

import math
import random
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product, takewhile
from statistics import fmean

import numpy as np

from game.learn.exact.linear import TooSlowToEndError
from game.learn.solver import solve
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
from game.play.race.scoring import Scoring, outline_of, place_in, score_rules, score_table
from game.play.race.timetable import Timetable
from game.world.episode import Move
from game.world.jobs import stop_if_cancelled
from game.world.level import UnplayableError
from game.world.rules import Rules
from game.world.table import Bools, Ints, Table
from game.world.tiles import TileKind
from game.world.world import World

# In cells searched and never in seconds, so that the medals are the same on every machine.
_WORK, _WORK_OF_A_MOVE, _MOST_STYLES = 120_000, 4, 200
_DICE_ON_ICE = 6
_TREACHEROUS = 0.5  # With slips this likely, the shortest way is seldom the best.
# The pull and the reach of the styles that are always tried. The first goes straight out.
_USUAL_STYLES = ((0.0, 0.0), (-0.3, math.inf), (0.0, 1.0), (0.7, 1.0))


@dataclass(frozen=True, eq=False)
class BestFound:
    moves: list[Move]
    """The run or, where moves can slip, one of those that the best score is the mean of."""
    recording: str
    """The same run, as it goes with dice 0."""
    sums: dict[Source, float]
    """The best score by source."""
    rules: Rules
    """The race's points as an ordinary level, with the same states."""
    skipped: int
    """Added to a state, it marks as taken the treats that the run leaves."""
    estimate: Estimate | None = None
    """None on a shift, as is the next."""
    policy: Policy = None
    """The planner that found the run."""


def course_for(world: World, seed: int = 0) -> Course:
    """Exact where there is a table. Slow, so for a job. A LevelError if it cannot be raced."""
    if isinstance(world, Table):
        return build_course(world, seed)
    assert isinstance(world, Rules)
    level, outline = world.level, outline_of(world)
    start = pick_start(outline, seed)
    scoring = score_rules(level, outline, start)
    guides = _Guides(scoring, outline, start)
    if level.is_shift:
        trial = shift_course(level, seed, scoring, guides.shift_length, 0.0, 0.0)
    else:
        trial = dash_course(level, seed, scoring, LONGEST_PAR, 0.0)
        trial = replace(trial, limit=LONGEST_PAR, bonus=0.0)
    style, runs = _search(trial, guides)
    if level.is_shift:
        course, runs = _best_shift(trial, runs)
    else:
        par, points = fmean(run.beat for run in runs), fmean(run.score for run in runs)
        course = dash_course(level, seed, scoring, par, points)
    return replace(course, found=_describe(course, guides, style, runs))


class _Guides:
    """All that a run is steered by."""

    def __init__(self, scoring: Scoring, outline: Table, start: int) -> None:
        self.planner, self._outline, self._start = Planner(scoring), outline, start
        level = scoring.world.level
        self.shift_length = 0
        if level.is_shift:
            self.shift_length = shift_length(level, self.raced, _may_pay(self.raced, self.planner))
        has_times = level.is_shift or level.mess_every
        self.timetable = Timetable(scoring, self.raced, self.shift_length) if has_times else None
        self.is_treacherous = not level.is_shift and float(outline.slip.max()) >= _TREACHEROUS

    @cached_property
    def raced(self) -> Table:
        """The outline, scored as a race."""
        table = score_table(self._outline, self._start).world
        assert isinstance(table, Table)
        return table

    @cached_property
    def way_out(self) -> Ints | None:
        """By the outline's state, the solver's action."""
        try:
            return np.asarray(solve(self.raced).action_values.argmax(axis=1))
        except (TooSlowToEndError, UnplayableError):
            return None


class _Follower:
    """Keeps to the planner's way, and asks for another when it ends or the hero leaves it."""

    def __init__(self, guides: _Guides, style: Style) -> None:
        self._guides, self._style = guides, style
        self._way: list[tuple[int, int]] = []
        self._rng = random.Random(style.salt)

    def choose(self, racer: Racer) -> int:
        action = self.action(racer.state, len(racer.log))
        return self._rng.randrange(racer.course.world.n_actions) if action is None else action

    def action(self, state: int, moves_made: int = 0) -> int | None:
        guides, layout = self._guides, self._guides.planner.rules.layout
        if not self._way or self._way[-1][0] != layout.cell(state):
            self._way = guides.planner.way(state, self._style)
        action = self._way.pop()[1] if self._way else None
        if action is None and not guides.shift_length and guides.way_out is not None:
            place = place_in(guides.raced, layout, state)
            action = None if place is None else int(guides.way_out[place])
        if guides.timetable:
            losses = guides.timetable.losses(state, moves_made)
            if action is None or losses[action] > self._style.care:
                self._way = []
                return int(losses.argmin())
        return action


def _styles(guides: _Guides, seed: int) -> tuple[list[Style], list[Style]]:
    """Those that are always tried, and those that are tried while there is work to spare."""
    planner, rng = guides.planner, random.Random(seed)
    treat = max([0.0, *(planner.points[cell] for cell in planner.bits)])
    cares = [math.inf, treat / 2, 2 * treat] if guides.timetable else [math.inf]
    usual = [Style(pull, reach, care) for (pull, reach), care in product(_USUAL_STYLES, cares)]
    usual.append(Style(0.0, 0.0, picky=False))
    if guides.is_treacherous:
        usual.insert(0, Style(0.0, 0.0, solved_exit=True))
    others = [
        Style(
            pull=rng.uniform(-0.7, 0.9),
            reach=rng.choice([math.inf, 2 ** rng.uniform(-1.5, 1.5)]),
            care=rng.choice(cares),
            picky=rng.random() < 0.8,
            salt=rng.randrange(1, 10_000),
            solved_exit=guides.is_treacherous and rng.random() < 0.5,
        )
        for _ in range(_MOST_STYLES)
    ]
    return usual, others


def _search(trial: Course, guides: _Guides) -> tuple[Style, list[Racer]]:
    """The style with the best mean score, and its runs."""
    planner, best_score, best = guides.planner, -math.inf, None
    all_prizes = sum(max(points, 0.0) for points in planner.points.values())
    # A run that has had time to visit every cell for each prize is going round in circles.
    going_round = 2 * trial.level.width * trial.level.height * len(planner.points)
    usual, others = _styles(guides, trial.seed)
    for style in chain(usual, takewhile(lambda _: planner.work < _WORK, others)):
        longest = math.inf
        if best and not trial.is_shift:
            # A loop earns back half of the clock at most, so a longer run cannot catch up.
            longest = min(2 * (all_prizes - best_score) / trial.drain, going_round)
        runs = _runs(trial, guides, style, longest, most_work=2 * _WORK if best else math.inf)
        if runs and (score := fmean(run.score for run in runs)) > best_score:
            best_score, best = score, (style, runs)
    if not best:
        raise too_long_to_race(f"no way out was found within {LONGEST_PAR:,} moves")
    return best


def _runs(
    trial: Course, guides: _Guides, style: Style, longest: float, most_work: float
) -> list[Racer]:
    """One, or several where moves can slip. None at all if one of them is given up."""
    planner, runs = guides.planner, []
    began, dice_count = planner.work, _DICE_ON_ICE if trial.world.has_slips else 1
    for dice in range(dice_count):
        racer = Racer(trial, _Follower(guides, style), dice)
        while not racer.done and racer.beat < longest * dice_count:
            stop_if_cancelled()
            racer.next_beat()
            planner.work += _WORK_OF_A_MOVE
            if planner.work > began + most_work:
                break
        if not racer.finished:
            return []
        runs.append(racer)
        if planner.work > began + _WORK / 2:
            break
    return runs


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


def _describe(course: Course, guides: _Guides, style: Style, runs: list[Racer]) -> BestFound:
    planner = guides.planner
    run, all_sums = runs[0], [run.sums() for run in runs]
    sums = {source: fmean(each[source] for each in all_sums) for source in Source}
    moves = [run.move(index) for index in range(len(run.log))]
    restart = max((n + 1 for n, entry in enumerate(run.log) if entry.restarted), default=0)
    taken, width = 0, course.level.width
    for x, y in (move.landing for move in moves[restart:]):
        taken |= planner.bits.get(y * width + x, 0)
    all_treats = planner.rules.layout.pack(treats=(1 << len(course.world.treat_cells)) - 1)
    sums[Source.BONUS] = course.bonus
    found = BestFound(moves, recording(run), sums, planner.rules, all_treats & ~taken)
    if course.is_shift:
        return found
    actions = np.arange(course.world.n_actions)
    return replace(
        found,
        estimate=Estimate(planner, style, moves[restart:], course.best - course.bonus),
        policy=Computed(lambda state: actions == _Follower(guides, style).action(state)),
    )


def _may_pay(outline: Table, planner: Planner) -> Bools:
    """By the outline's (state, heading): the move pays, or would with its treat or a mess."""
    level = planner.rules.level
    cells = [cell for cell, points in planner.points.items() if points > 0]
    if level.mess_every and level.rewards.mess_ok > 0:
        cells += [y * level.width + x for x, y in level.find(TileKind.MESS)]
    return np.asarray((outline.reward > 0) | np.isin(outline.landing, cells))
