"""Level -> table where one fits, or else its rules, refusing what cannot be played."""

import random
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.world.generate.walls import with_random_walls
from game.world.graph import moves_to
from game.world.jobs import stop_if_cancelled
from game.world.level import (
    MAX_TREATS,
    TABLE_PERIOD,
    TABLE_STATES,
    TABLE_TREATS,
    Cause,
    Level,
    NoTableError,
    UnplayableError,
    place_of,
)
from game.world.reach import stuck_starts
from game.world.rules import ArrayRules, Rules
from game.world.state import ENDED
from game.world.state_count import surely_over
from game.world.table import Table
from game.world.tiles import MoveEvent, TileEffect, TileKind
from game.world.world import World

# Small enough that a worker thread never holds up a frame.
_BATCH, _RECENT = 4096, 65_536
_FEW = 100  # A set drops the repeats from this few states sooner than sorting does.
_WALL_DRAWS = 50


Codes = NDArray[np.int64]
W = TypeVar("W", bound=World)


def open_world(level: Level, seed: int = 0) -> World:
    """A table where one fits, and otherwise the rules themselves."""
    try:
        return compile_level(level, seed)
    except NoTableError:
        return _first_winnable(level, seed, Rules)


def compile_level(level: Level, seed: int = 0) -> Table:
    """The seed places the random walls. `solve` adds the checks that discount 1 needs."""
    return _first_winnable(level, seed, build_table)


def _first_winnable(level: Level, seed: int, build: Callable[[Level], W]) -> W:
    _refuse_unfinished(level)
    rng = random.Random(seed)
    # Random walls keep every cell joined, but wind is one-way, so a draw can still seal the exit.
    windy = any(level.tiles[char].wind for char in set("".join(level.grid)))
    draws = _WALL_DRAWS if level.random_walls and windy else 1
    states_built = 0
    for _ in range(draws):
        world = build(with_random_walls(level, rng))
        fault = _why_unwinnable(world)
        if fault is None:
            return world
        states_built += world.n_states if isinstance(world, Table) else 0
        if states_built > TABLE_STATES:
            break
    raise fault or AssertionError


def build_table(level: Level) -> Table:
    """The table of a level as it stands, whether or not it can be won."""
    if (treats := len(level.find(TileEffect.GIVES_TREAT))) > TABLE_TREATS:
        raise NoTableError(f"{treats:,} treats, each of which doubles the states")
    if level.period > TABLE_PERIOD:
        raise NoTableError(f"its patrols and timer take over {TABLE_PERIOD:,} moves to repeat")
    rules = ArrayRules(level)
    codes = None if surely_over(rules, TABLE_STATES) else _reachable_codes(rules)
    if codes is None:
        raise NoTableError(f"over {TABLE_STATES:,} states")
    next_codes, reward, events, landing = all_outcomes(rules, codes)
    successor = np.searchsorted(codes, next_codes).astype(np.int32)
    successor[next_codes == ENDED] = len(codes)
    starts = np.searchsorted(codes, rules.starts)
    return Table(level, codes, starts, rules.slip_at(codes), successor, reward, events, landing)


def all_outcomes(rules: ArrayRules, codes: Codes) -> list[NDArray[Any]]:
    """As `Rules.outcome`, with each of the four by (state, heading)."""
    types, headings = (np.int64, float, np.uint32, np.int16), np.arange(rules.n_actions)
    outcomes = [np.empty((len(codes), rules.n_actions), dtype) for dtype in types]
    for first in range(0, len(codes), _BATCH):
        stop_if_cancelled()
        batch = slice(first, first + _BATCH)
        for whole, part in zip(outcomes, rules.outcome(codes[batch, None], headings), strict=True):
            whole[batch] = part
    return outcomes


def _reachable_codes(rules: ArrayRules) -> Codes | None:
    """None if there are too many."""
    waiting, headings = rules.starts.tolist(), np.arange(rules.n_actions)
    # A large set holds up frames as it grows and when it is freed, so older codes move to an array.
    older, recent = np.array([ENDED], np.int64), set(waiting)

    def all_seen() -> Codes:
        both = np.concatenate([older, np.sort(np.fromiter(recent, np.int64, len(recent)))])
        both.sort(kind="stable")  # This kind merges two sorted runs in one pass.
        return both

    while waiting:
        stop_if_cancelled()
        batch = np.array(waiting[-_BATCH:], np.int64)
        del waiting[-_BATCH:]
        codes = rules.successor(batch[:, None], headings).ravel()
        if len(older) > 1 or len(batch) > _FEW:
            codes.sort()
            codes = codes[np.append(True, codes[1:] != codes[:-1])]
            codes = codes[older.take(older.searchsorted(codes), mode="clip") != codes]
        fresh = set(codes.tolist()) - recent
        fresh.discard(ENDED)
        recent |= fresh
        waiting += fresh
        if len(recent) > _RECENT:
            older, recent = all_seen(), set()
        if len(older) - 1 + len(recent) > TABLE_STATES:
            return None
    return all_seen()[1:]


def _refuse_unfinished(level: Level) -> None:
    if not level.find(TileKind.START):
        raise UnplayableError(Cause.NO_START, "field grid: there is no start; add an S")
    treats = level.find(TileEffect.GIVES_TREAT)
    if len(treats) > MAX_TREATS:
        raise UnplayableError(
            Cause.TOO_MANY_TREATS,
            f"field grid: {len(treats)} treats is over the limit of {MAX_TREATS}; remove some",
            most=MAX_TREATS,
        )
    for number, route in enumerate(level.patrols):
        for step, cell in enumerate(route):
            if not level.contains(cell):
                raise UnplayableError(
                    Cause.PATROL_OFF_GRID,
                    f"field patrols[{number}][{step}]: this cell is off the grid; write [x, y] "
                    f"with x from 0 to {level.width - 1} and y from 0 to {level.height - 1}",
                )
    if level.is_shift and not (level.mess_every or level.find(TileEffect.RESTS)):
        # In many other gridworlds G is the goal.
        has_g = "G" in map(level.char_at, level.find(TileEffect.SCARES))
        note = " (G is a ghost here, and E the exit)" if has_g else ""
        raise UnplayableError(
            Cause.NO_EXIT,
            f"field grid: it cannot be won, as there is no exit{note}; add an E, or make it a "
            "shift with a bed (B) or a mess timer",
        )
    if not level.is_shift and level.treats_needed > len(treats):
        raise UnplayableError(
            Cause.TOO_FEW_TREATS,
            f"field treats_needed: it cannot be won, as the exit needs {level.treats_needed} "
            f"treats and the grid has {len(treats)}; add treats or lower the number",
            tuple(level.find(TileEffect.WINS)),
            most=len(treats),
        )


def _stuck_starts(world: World) -> list[int]:
    if isinstance(world, Rules):
        return list(stuck_starts(world).tolist())
    assert isinstance(world, Table)
    beside_exit = np.flatnonzero(world.has_event(MoveEvent.EXIT).any(axis=1))
    if len(world.starts) == 1 and beside_exit.size:
        return []  # Every state is reachable from the one start.
    distance = moves_to(beside_exit, world.successor, world.successor != world.end)
    return list(world.starts[distance[world.starts] < 0].tolist())


def _why_unwinnable(world: World) -> UnplayableError | None:
    level = world.level
    stuck = [] if level.is_shift else [world.cell_of(start) for start in _stuck_starts(world)]
    if not stuck:
        return None
    fix = "open a way to an exit"
    if level.treats_needed:
        fix += " and to the treats that it needs"
    if level.find(TileEffect.NEEDS_KEY):
        fix += ", with a key before any door"
    return UnplayableError(
        Cause.NO_WAY_OUT,
        f"grid {place_of(stuck[0])}: it cannot be won, as no exit is reachable from this start; "
        + fix,
        (stuck[0],),
    )
