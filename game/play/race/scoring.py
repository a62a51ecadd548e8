"""The race's own transition table: the level's moves, scored against a clock."""

import math
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from game.learn.exact.loops import refuse_paying_loop
from game.learn.exact.mdp import Mdp
from game.world.compile import all_outcomes
from game.world.graph import moves_to
from game.world.level import Level, LevelError
from game.world.rules import ArrayRules
from game.world.table import Bools, Floats, MoveEvent, Table
from game.world.tiles import Tile, TileKind

_PICKUPS = (TileKind.TREAT, TileKind.KEY)
_ONE_OFF = (*_PICKUPS, TileKind.EXIT)
_GROUND = (TileKind.FLOOR, TileKind.START, TileKind.DOOR, TileKind.MESS)
_ADDED_REWARDS = ("ghost", "mess_ok", "mess_bad")
# Below this share of the largest reward, rounding would hide the clock from the solver.
_FAINTEST_CLOCK = 1e-7


@dataclass(frozen=True, eq=False)
class Scoring:
    table: Table
    """One start, no discount, rewards net of the clock. Its level holds the race's points."""
    drain: float
    """What a beat costs. Nothing on a shift, where both racers play the same number."""
    restarts: Bools
    """By (state, heading): the move ends in a pit, or in a trap with no way out."""
    held: Floats
    """By state, the points of the treats and the key that a restart takes back."""
    pays_once: bool
    """Beds and the like pay nothing, because a racer could have farmed them for ever."""


def score_table(table: Table, start: int) -> Scoring:
    points = _points_level(table.level)
    restarts = table.has_event(MoveEvent.PIT)
    if table.level.is_shift:
        return _scoring(table, start, points, restarts, drain=0.0)
    can_end = moves_to(np.array([table.end]), table.successor, np.ones_like(restarts)) >= 0
    restarts |= ~can_end[table.successor]
    drain = _drain(table.level, points)
    scoring = _scoring(table, start, points, restarts, drain)
    if not _can_be_farmed(scoring):
        return scoring
    once = _scoring(table, start, _without_repeat_prizes(points), restarts, drain)
    return replace(once, pays_once=True)


def round_number_below(number: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than this."""
    power = 10.0 ** math.floor(math.log10(number))
    return max(digit * power for digit in (1, 2, 5) if digit * power <= number * (1 + 1e-9))


def prizes(points: Level, *kinds: TileKind) -> list[float]:
    """What each sort of tile on the board pays, among these kinds."""
    tiles = (points.tiles[char] for char in sorted(set("".join(points.grid))))
    return [points.reward_of(tile) for tile in tiles if tile.tile in kinds]


def _scoring(table: Table, start: int, points: Level, restarts: Bools, drain: float) -> Scoring:
    _, reward, events, _ = all_outcomes(ArrayRules(points), table.codes)
    _, _, key, treats = table.layout.unpack(table.codes)
    held = np.zeros(table.n_states)
    for number, cell in enumerate(table.treat_cells):
        held += (treats >> number & 1) * points.reward_of(points.tile_at(cell))
    held += key * max(prizes(points, TileKind.KEY), default=0.0)
    # A treat that lies in a trap is lost in the very move that takes it.
    reward -= _pickup_points(table, points) * restarts
    raced = replace(
        table,
        level=points,
        starts=np.array([start]),
        successor=np.where(restarts, np.int32(start), table.successor),
        reward=reward - restarts * held[:, None] - drain,
        events=events,
    )
    return Scoring(raced, drain, restarts, held, pays_once=False)


def _pickup_points(table: Table, points: Level) -> Floats:
    """By (state, heading), the points of the treat or key that the move takes."""
    by_cell = np.zeros(points.width * points.height)
    for x, y in points.find(*_PICKUPS):
        by_cell[y * points.width + x] = points.reward_of(points.tile_at((x, y)))
    return np.asarray(by_cell[table.landing] * table.has_event(MoveEvent.TREAT | MoveEvent.KEY))


def _points_level(level: Level) -> Level:
    """The level with its step cost taken out, since the clock charges that."""
    # The state does not say which key is held, so all keys must be worth the same.
    keys = (level.tile_at(cell).reward or 0.0 for cell in level.find(TileKind.KEY))
    key_reward = max(keys, default=0.0)

    def points_of(tile: Tile) -> float:
        if tile.tile in _GROUND:
            return level.reward_of(tile) - level.rewards.step
        if tile.tile == TileKind.KEY:
            return key_reward
        return min(level.reward_of(tile), 0) if tile.tile == TileKind.PIT else level.reward_of(tile)

    legend = {c: msgspec.structs.replace(t, reward=points_of(t)) for c, t in level.tiles.items()}
    rewards = msgspec.structs.replace(level.rewards, step=0.0)
    return msgspec.structs.replace(level, legend=legend, rewards=rewards, discount=1.0)


def _without_repeat_prizes(points: Level) -> Level:
    legend = {
        char: msgspec.structs.replace(tile, reward=min(points.reward_of(tile), 0.0))
        for char, tile in points.legend.items()
        if tile.tile not in _ONE_OFF
    }
    added = {name: min(getattr(points.rewards, name), 0.0) for name in _ADDED_REWARDS}
    rewards = msgspec.structs.replace(points.rewards, **added)
    return msgspec.structs.replace(points, legend=points.legend | legend, rewards=rewards)


def _drain(level: Level, points: Level) -> float:
    """The step cost or, where steps are free, about a tenth of a treat or else of the exit."""
    faintest = max(abs(prize) for prize in prizes(points, *TileKind)) * _FAINTEST_CLOCK
    if level.rewards.step < 0:
        return max(-level.rewards.step, faintest)
    treats = [prize for prize in prizes(points, TileKind.TREAT) if prize > 0]
    prize = min(treats, default=max(abs(prize) for prize in prizes(points, TileKind.EXIT)))
    return round_number_below(max(prize / 10 or 1.0, faintest))


def _can_be_farmed(scoring: Scoring) -> bool:
    """Whether some loop earns back over half of what the clock takes."""
    table = scoring.table
    # Round any loop, the treats taken and the treats lost cancel out.
    repeatable = table.reward + scoring.held[:, None] - np.append(scoring.held, 0)[table.successor]
    loops = replace(
        table,
        reward=repeatable + scoring.drain / 2,
        events=table.events & np.uint16(MoveEvent.EXIT),
    )
    try:
        refuse_paying_loop(loops, Mdp.of(loops))
    except LevelError:
        return True
    return False
