"""A level made ready to race: its scoring, limits, best score and medals."""

import math
import random
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from game.learn.exact.evaluation import policy_value
from game.learn.exact.linear import TooSlowToEndError
from game.learn.solver import Solution, solve
from game.play.race.medals import Medals, exit_medals, shift_medals
from game.play.race.scoring import Scoring, prizes, round_number_below, score_table
from game.play.race.shift import ShiftValues, one_move_ahead
from game.world.graph import moves_from, moves_to
from game.world.jobs import stop_if_cancelled
from game.world.level import Cause, Level, UnplayableError
from game.world.numerals import short
from game.world.table import HEADINGS, Bools, Floats, Table, outcome_chances
from game.world.tiles import MoveEvent, TileKind
from game.world.world import World

if TYPE_CHECKING:
    from game.play.race.best_found import BestFound

BEATS_A_SECOND = 5
LONGEST_PAR = 20_000
_SHORTEST_LIMIT, _LIMIT_IN_PARS = 150, 5
_USUAL_WARMTH_IN_PARS, _LEAST_WARMTH_IN_PARS = 3, 1.5
_SHORTEST_SHIFT, _USUAL_SHIFT, _LONGEST_SHIFT = 20, 120, 600
_SHIFT_DISCOUNT = 0.98
_MOST_DIGITS, _WIDEST_SCORE = 9, 10
_NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False)
class Course:
    level: Level
    """As drawn, with its random walls placed."""
    seed: int
    scoring: Scoring
    limit: int
    """In beats."""
    warmth: int
    """After this many moves in one go, a racer freezes and starts again."""
    par: float
    """The moves that perfect play, or the best found, takes on average."""
    bonus: float
    """The score at the start, which the clock drains to nothing by the limit."""
    idle_cost: float
    """What standing still for a beat costs, besides the drain."""
    best: float
    """The best expected score or, with no table, that of the best run found."""
    camping: float
    """What sitting on the box for a whole shift earns. Minus infinity where that is no trick."""
    medals: Medals
    digits: int
    """The decimals that a score needs."""
    exact: Solution | ShiftValues | None = None
    found: "BestFound | None" = None
    """In place of `exact`, where there is no table."""

    @property
    def world(self) -> World:
        return self.scoring.world

    @property
    def table(self) -> Table:
        """Only where there is one."""
        assert isinstance(self.world, Table)
        return self.world

    @property
    def drain(self) -> float:
        return self.scoring.drain

    @property
    def start(self) -> int:
        return int(self.world.starts[0])

    @property
    def is_shift(self) -> bool:
        return not self.drain

    @property
    def best_name(self) -> str:
        """What screens call `best`."""
        return "Best found" if self.found else "Perfect play"

    @cached_property
    def solution(self) -> Solution:
        """What a learner can aim for. On a shift it is discounted, not knowing when time is up."""
        if isinstance(self.exact, Solution):
            return self.exact
        level = msgspec.structs.replace(self.table.level, discount=_SHIFT_DISCOUNT)
        return solve(replace(self.table, level=level))

    def values_after(self, beats: int) -> Floats:
        """By state, the best expected points still to come once this many beats are spent."""
        if isinstance(self.exact, Solution):
            return self.exact.values
        assert self.exact
        return self.exact.with_left(self.limit - beats)

    def move_values(self, state: int, beat: int) -> Floats:
        """By action, the best expected points from taking it in this beat, counted from 1."""
        if isinstance(self.exact, Solution):
            return np.asarray(self.exact.action_values[state])
        return one_move_ahead(self.table, state, self.values_after(beat))

    def show(self, points: float, *, signed: bool = False, finer: int = 0) -> str:
        """A score as the race writes it. An average needs `finer` decimals than a score does."""
        digits = self.digits + finer
        points = round(points, digits) + 0.0
        text = f"{points:.{digits}f}"
        if digits and (signed or finer or len(text) > _WIDEST_SCORE):
            text = text.rstrip("0").rstrip(".")
        if len(text.removeprefix("-")) > _WIDEST_SCORE:
            text = short(points, _WIDEST_SCORE - 3)
        return "+" + text if signed and points > 0 else text


def layout_seed(level: Level, seed: int) -> int:
    """0 for a level with no random parts, so that everyone meets the same rivals on it."""
    varies = level.random_walls or level.random_start or len(level.find(TileKind.START)) > 1
    return seed if varies else 0


def build_course(table: Table, seed: int = 0) -> Course:
    """The seed picks the start. A LevelError if not even perfect play finishes in good time."""
    scoring = score_table(table, pick_start(table, seed))
    assert isinstance(scoring.world, Table)
    return (_shift if table.level.is_shift else _dash)(table.level, seed, scoring, scoring.world)


def dash_course(level: Level, seed: int, scoring: Scoring, par: float, points: float) -> Course:
    """`points` are those of the best play, net of the clock."""
    par, drain = round(par, 6), scoring.drain
    limit = max(_SHORTEST_LIMIT, 50 * math.ceil(_LIMIT_IN_PARS * par / 50))
    pars = _LEAST_WARMTH_IN_PARS if level.max_steps else _USUAL_WARMTH_IN_PARS
    best, digits = drain * limit + points, _digits(scoring.world.level, drain)
    return Course(
        level,
        seed,
        scoring,
        limit=limit,
        warmth=max(level.step_limit, math.ceil(pars * par)),
        par=par,
        bonus=drain * limit,
        idle_cost=0.0,
        best=best,
        camping=-math.inf,
        medals=exit_medals(best, par, drain, digits),
        digits=digits,
    )


def shift_course(
    level: Level, seed: int, scoring: Scoring, length: int, idle_cost: float, best: float
) -> Course:
    has_box = level.mess_every and level.find(TileKind.MESS)
    camping = level.rewards.mess_ok * (length // level.mess_every) if has_box else -math.inf
    standing = -idle_cost * length
    digits = _digits(scoring.world.level, idle_cost)
    return Course(
        level,
        seed,
        scoring,
        limit=length,
        warmth=length + 1,
        par=length,
        bonus=0.0,
        idle_cost=idle_cost,
        best=best,
        camping=camping if camping < best else -math.inf,
        medals=shift_medals(best, standing, max(camping, standing), digits),
        digits=digits,
    )


def too_long_to_race(reason: str) -> UnplayableError:
    return UnplayableError(
        Cause.TOO_LONG_TO_RACE,
        f"field grid: it is too long to race, as {reason}; shorten the way, or put less ice "
        "beside the pits",
        most=LONGEST_PAR,
    )


def idle_cost_for(loss: float, length: int) -> float:
    """Where a shift's second half adds nothing, or loses this much, standing still would pay."""
    return round_number_below(5 * loss / (length / 2)) if loss > 1e-9 else 1.0


def shift_length(level: Level, table: Table, pays: Bools) -> int:
    """The level's `max_steps` within reason, and long enough to reach a move that pays."""
    length = min(max(level.max_steps or _USUAL_SHIFT, _SHORTEST_SHIFT), _LONGEST_SHIFT)
    distance = moves_from(table.starts, table.successor, np.ones_like(table.reward, bool))[:-1]
    paying = distance[pays.any(axis=1) & (distance >= 0)]
    return max(length, 2 * int(paying.min()) + 2) if paying.size else length


def pick_start(table: Table, seed: int) -> int:
    """One of the starts further from the exit, or a race could be over in a move."""
    starts = table.starts
    if len(starts) > 1 and not table.level.is_shift:
        beside_exit = np.flatnonzero(table.has_event(MoveEvent.EXIT).any(axis=1))
        distance = moves_to(beside_exit, table.successor, table.successor != table.end)[starts]
        starts = starts[distance >= 0.7 * distance.max()]
    return int(random.Random(seed).choice(starts.tolist()))


def _dash(level: Level, seed: int, scoring: Scoring, table: Table) -> Course:
    try:
        solution = solve(table)
        par = policy_value(replace(table, reward=np.ones_like(table.reward)), solution.optimal)
    except TooSlowToEndError:
        par = None
    if par is None or not 0 < par <= LONGEST_PAR:
        raise too_long_to_race(f"perfect play takes over {LONGEST_PAR:,} moves on average")
    course = dash_course(level, seed, scoring, par, solution.start_value)
    if course.warmth < course.limit and table.slip.any():
        points = solution.start_value - _mean_freezing_cost(scoring, solution, course.warmth)
        course = dash_course(level, seed, scoring, par, points)
    return replace(course, exact=solution)


def _shift(level: Level, seed: int, scoring: Scoring, table: Table) -> Course:
    start, length = int(table.starts[0]), shift_length(level, table, table.reward > 0)
    idle_cost = 0.0
    values = ShiftValues(table, length, idle_cost)
    if values.with_left(length)[start] <= values.with_left(length // 2)[start] + 1e-9:
        playing_on = ShiftValues(table, length, math.inf)
        loss = playing_on.with_left(length // 2)[start] - playing_on.with_left(length)[start]
        idle_cost = idle_cost_for(loss, length)
        values = ShiftValues(table, length, idle_cost)
    best = float(values.with_left(length)[start])
    return replace(shift_course(level, seed, scoring, length, idle_cost, best), exact=values)


def _digits(points: Level, clock: float) -> int:
    rewards = points.rewards
    amounts = [clock, *prizes(points, *TileKind)]
    amounts += [rewards.ghost] * bool(points.patrols)
    amounts += [rewards.mess_ok, rewards.mess_bad] * bool(points.mess_every)
    for digits in range(_MOST_DIGITS):
        if all(math.isclose(round(amount, digits), amount) for amount in amounts):
            return digits
    return _MOST_DIGITS


def _mean_freezing_cost(scoring: Scoring, solution: Solution, warmth: int) -> float:
    """What running out of warmth costs perfect play, which the solver's values leave out.

    It follows the best moves for one go. A go that does not get out is followed by another.
    """
    table, values = solution.table, solution.values
    states, got_out = table.starts, 0.0
    chances: Floats = np.ones(1)
    for _ in range(warmth):
        stop_if_cancelled()
        headings = np.array(HEADINGS)[solution.action_values[states].argmax(axis=1)]
        moves = states[:, None], headings
        onward = chances[:, None] * outcome_chances(table.slip[states]).T
        onward[scoring.restarts[moves]] = 0
        reached = table.successor[moves]
        got_out += onward[reached == table.end].sum()
        going = (reached != table.end) & (onward > _NEGLIGIBLE)
        if not going.any():
            return 0.0
        states, index = np.unique(reached[going], return_inverse=True)
        chances = np.asarray(np.bincount(index, onward[going]), float)
    lost = scoring.held[states] + values[states] - solution.start_value
    return float(chances @ lost / got_out)
