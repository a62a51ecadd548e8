"""Level -> table, refusing what cannot be played."""

import random

import numpy as np

from game.world.generate.walls import with_random_walls
from game.world.graph import moves_to
from game.world.jobs import stop_if_cancelled
from game.world.level import (
    MAX_PERIOD,
    MAX_STATES,
    MAX_TREATS,
    Cause,
    Level,
    UnplayableError,
    place_of,
)
from game.world.rules import ENDED, Codes, Rules
from game.world.table import MoveEvent, Table
from game.world.tiles import TileKind

# Small enough that a worker thread never holds up a frame.
_BATCH, _RECENT = 4096, 65_536
_WALL_DRAWS = 50


def compile_level(level: Level, seed: int = 0) -> Table:
    """The seed places the random walls. `solve` adds the checks that discount 1 needs."""
    _refuse_unfinished(level)
    rng = random.Random(seed)
    # Random walls keep every cell joined, but wind is one-way, so a draw can still seal the exit.
    windy = any(level.tiles[char].wind for char in set("".join(level.grid)))
    draws = _WALL_DRAWS if level.random_walls and windy else 1
    states_built = 0
    for _ in range(draws):
        table = build_table(with_random_walls(level, rng))
        fault = _why_unwinnable(table)
        if fault is None:
            return table
        states_built += table.n_states
        if states_built > MAX_STATES:
            break
    raise fault or AssertionError


def build_table(level: Level) -> Table:
    """The table of a level as it stands, whether or not it can be won."""
    rules = Rules(level)
    codes = _reachable_codes(rules)
    next_codes = rules.successors(codes)
    successor = np.searchsorted(codes, next_codes).astype(np.int32)
    successor[next_codes == ENDED] = len(codes)
    del next_codes
    stop_if_cancelled()
    landing, reward, events = rules.consequences(codes)
    return Table(
        level=level,
        codes=codes,
        starts=np.searchsorted(codes, rules.start_codes()),
        slip=rules.slip(codes),
        successor=successor,
        reward=reward,
        events=np.asarray(events, np.uint16),
        landing=np.asarray(landing, np.int16),
        treat_cells=tuple(level.find(TileKind.TREAT)),
    )


def _reachable_codes(rules: Rules) -> Codes:
    waiting = rules.start_codes().tolist()
    # A large set holds up frames as it grows and when it is freed, so older codes move to an array.
    older, recent = np.array([ENDED], np.int64), set(waiting)

    def all_seen() -> Codes:
        return np.sort(np.concatenate([older, np.fromiter(recent, np.int64)]), kind="stable")

    while waiting:
        stop_if_cancelled()
        batch = np.array(waiting[-_BATCH:], np.int64)
        del waiting[-_BATCH:]
        fresh = set(rules.successors(batch).ravel().tolist()) - recent
        fresh.discard(ENDED)
        if len(older) > 1:
            codes = np.sort(np.fromiter(fresh, np.int64))
            fresh = set(codes[older.take(older.searchsorted(codes), mode="clip") != codes].tolist())
        recent |= fresh
        waiting += fresh
        if len(recent) > _RECENT:
            older, recent = all_seen(), set()
        if len(older) - 1 + len(recent) > MAX_STATES:
            raise UnplayableError(
                Cause.TOO_MANY_STATES,
                f"field grid: over the limit of {MAX_STATES:,} reachable states; each treat or key "
                "doubles them and timers multiply them, so remove some or shrink the grid",
                most=MAX_STATES,
            )
    return all_seen()[1:]


def _refuse_unfinished(level: Level) -> None:
    if not level.find(TileKind.START):
        raise UnplayableError(Cause.NO_START, "field grid: there is no start; add an S")
    treats = level.find(TileKind.TREAT)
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
    if level.period > MAX_PERIOD:
        raise UnplayableError(
            Cause.PERIOD_TOO_LONG,
            f"fields mess_every and patrols: their period is over the limit of {MAX_PERIOD:,} "
            "moves; shorten them, or give them lengths that divide one another",
            most=MAX_PERIOD,
        )
    if level.is_shift and not (level.mess_every or level.find(TileKind.BED)):
        # In many other gridworlds G is the goal.
        has_g = "G" in map(level.char_at, level.find(TileKind.GHOST))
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
            tuple(level.find(TileKind.EXIT)),
            most=len(treats),
        )


def _why_unwinnable(table: Table) -> UnplayableError | None:
    level = table.level
    if level.is_shift:
        return None
    beside_exit = np.flatnonzero(table.has_event(MoveEvent.EXIT).any(axis=1))
    if len(table.starts) == 1 and beside_exit.size:
        return None  # Every state is reachable from the one start.
    distance = moves_to(beside_exit, table.successor, table.successor != table.end)
    stuck = [table.cell_of(start) for start in table.starts[distance[table.starts] < 0]]
    if not stuck:
        return None
    fix = "open a way to an exit"
    if level.treats_needed:
        fix += " and to the treats that it needs"
    if level.find(TileKind.DOOR):
        fix += ", with a key before any door"
    return UnplayableError(
        Cause.NO_WAY_OUT,
        f"grid {place_of(stuck[0])}: it cannot be won, as no exit is reachable from this start; "
        + fix,
        (stuck[0],),
    )
