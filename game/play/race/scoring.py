"""The level's moves, scored against a clock: as a table where one fits, or else one by one."""

import math
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np

from game.learn.exact.loops import refuse_paying_loop
from game.learn.exact.mdp import Mdp
from game.learn.training.no_table import Computed
from game.world.compile import all_outcomes, build_table
from game.world.graph import moves_to
from game.world.level import Level, LevelError
from game.world.rules import ArrayRules, Rules
from game.world.state import ENDED, Code, StateLayout
from game.world.table import Bools, Table
from game.world.tiles import MoveEvent, Tile, TileEffect, TileKind, kinds_among
from game.world.world import World

_ONE_OFF = TileEffect.TAKEN_ONCE | TileEffect.WINS
_ADDED_REWARDS = ("ghost", "mess_ok", "mess_bad")
# Below this share of the largest reward, rounding would hide the clock from the solver.
_FAINTEST_CLOCK = 1e-7
_TAKES, _PIT = int(MoveEvent.TREAT | MoveEvent.KEY), int(MoveEvent.PIT)


@dataclass(frozen=True, eq=False)
class Scoring:
    world: World
    """One start, no discount, rewards net of the clock. Its level holds the race's points."""
    drain: float
    """What a beat costs. Nothing on a shift, where both racers play the same number."""
    restarts: Any
    """By (state, heading): the move ends in a pit, or in a trap with no way out."""
    held: Any
    """By state, the points of the treats and the key that a restart takes back."""
    pays_once: bool = False
    """Beds and the like pay nothing, because a racer could have farmed them for ever."""


def score_table(table: Table, start: int) -> Scoring:
    points = _points_level(table.level)
    restarts = table.has_event(MoveEvent.PIT) | _traps(table)[table.successor]
    drain = _drain(table.level, points)
    scoring = _table_scoring(table, start, points, restarts, drain)
    if table.level.is_shift or not _can_be_farmed(scoring):
        return scoring
    once = _table_scoring(table, start, _without_repeat_prizes(points), restarts, drain)
    return replace(once, pays_once=True)


def score_rules(level: Level, outline: Table, start: int) -> Scoring:
    """With no table. `outline` is that of `outline_of`, and `start` one of its states."""
    points = _points_level(level)
    drain = _drain(level, points)
    pays_once = not level.is_shift and _might_be_farmed(points, drain)
    points = _without_repeat_prizes(points) if pays_once else points
    cells, _, keys, _ = outline.layout.unpack(outline.codes[_traps(outline)[:-1]])
    traps = set(zip(cells.tolist(), keys.tolist(), strict=True))
    world = _RacedRules(points, outline.code_of(start), drain, traps)
    return Scoring(world, drain, Computed(world.restarts), Computed(world.held), pays_once)


def outline_of(rules: Rules) -> Table:
    """The level without its treats, patrols and timer, which always fits a table."""
    level = rules.level
    legend = {
        char: msgspec.structs.replace(tile, tile=TileKind.FLOOR, reward=None)
        for char, tile in level.tiles.items()
        if tile.tile.is_any(TileEffect.GIVES_TREAT)
    }
    bare = {"patrols": (), "mess_every": 0, "treats_needed": 0}
    table = build_table(msgspec.structs.replace(level, legend=level.legend | legend, **bare))
    return replace(table, starts=np.searchsorted(table.codes, rules.starts))


def place_in(outline: Table, layout: StateLayout, state: int) -> int | None:
    """The outline's state with the same cell and key, if it has one."""
    cell, _, key, _ = layout.unpack(state)
    code = outline.layout.pack(cell, 0, key)
    place = min(int(outline.codes.searchsorted(code)), outline.end - 1)
    return place if outline.code_of(place) == code else None


def with_step_cost(scoring: Scoring) -> Level:
    """The race's points as an ordinary level, in which the clock is the cost of a step."""
    points, drain = scoring.world.level, scoring.drain
    legend = {
        char: msgspec.structs.replace(tile, reward=points.reward_of(tile) - drain)
        for char, tile in points.tiles.items()
    }
    rewards = msgspec.structs.replace(points.rewards, step=-drain)
    return msgspec.structs.replace(points, legend=legend, rewards=rewards)


def round_number_below(number: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than this."""
    power = 10.0 ** math.floor(math.log10(number))
    return max(digit * power for digit in (1, 2, 5) if digit * power <= number * (1 + 1e-9))


def prizes(points: Level, *kinds: TileKind | TileEffect) -> list[float]:
    """What each sort of tile on the board pays, among these kinds."""
    tiles = (points.tiles[char] for char in sorted(set("".join(points.grid))))
    return [points.reward_of(tile) for tile in tiles if tile.tile.is_any(*kinds)]


class _Charges:
    """What the race does to a move. The same sums take one move, or arrays of them."""

    def __init__(self, points: Level, start: int, drain: float) -> None:
        self._start, self._drain, self._layout = start, drain, StateLayout(points)
        self._treats = [points.reward_of(points.tile_at(c)) for c in self._layout.treat_cells]
        self._key = max(prizes(points, TileEffect.GIVES_KEY), default=0.0)
        self._pickups = np.zeros(points.width * points.height)
        for x, y in points.find(TileEffect.TAKEN_ONCE):
            self._pickups[y * points.width + x] = points.reward_of(points.tile_at((x, y)))

    def held(self, code: Code) -> Any:
        _, _, key, treats = self._layout.unpack(code)
        held = sum((treats >> number & 1) * worth for number, worth in enumerate(self._treats))
        return held + key * self._key

    def raced(self, outcome: Any, restarts: Any, held: Any) -> tuple[Any, Any, Any, Any]:
        successor, reward, events, landing = outcome
        # A treat that lies in a trap is lost in the very move that takes it.
        reward = reward - self._pickups[landing] * (restarts & (events & _TAKES != 0))
        successor = successor + restarts * (self._start - successor)
        return successor, reward - restarts * held - self._drain, events, landing


def _table_scoring(
    table: Table, start: int, points: Level, restarts: Bools, drain: float
) -> Scoring:
    charges = _Charges(points, start, drain)
    held = charges.held(table.codes)
    plain = table.successor, *all_outcomes(ArrayRules(points), table.codes)[1:]
    successor, reward, events, _ = charges.raced(plain, restarts, held[:, None])
    raced = replace(
        table,
        level=points,
        starts=np.array([start]),
        successor=successor,
        reward=reward,
        events=events,
    )
    return Scoring(raced, drain, restarts, held)


class _RacedRules(Rules):
    def __init__(self, points: Level, start: int, drain: float, traps: set[tuple[int, int]]):
        """A trap is a cell, and whether the key is held."""
        super().__init__(points)
        self.starts, self._traps = np.array([start]), traps
        self._charges = _Charges(points, start, drain)
        self.held = self._charges.held

    def outcome(self, state: Code, heading: Any) -> tuple[Any, Any, Any, Any]:
        plain = super().outcome(state, heading)
        restarts = self._restarts(plain)
        successor, reward, *rest = self._charges.raced(
            plain, restarts, restarts and self.held(state)
        )
        return successor, float(reward), rest[0], rest[1]

    def restarts(self, move: Any) -> bool:
        return self._restarts(super().outcome(*move))

    def _restarts(self, outcome: tuple[int, float, int, int]) -> bool:
        successor, _, events, _ = outcome
        if successor == ENDED or not self._traps:
            return events & _PIT != 0
        cell, _, key, _ = self.layout.unpack(successor)
        return (cell, key) in self._traps


def _traps(table: Table) -> Bools:
    """By state, the terminal one included: no ending can be reached from it."""
    if table.level.is_shift:
        return np.zeros(table.end + 1, bool)
    anywhere = np.ones(table.successor.shape, bool)
    return moves_to(np.array([table.end]), table.successor, anywhere) < 0


def _points_level(level: Level) -> Level:
    """The level with its step cost taken out, since the clock charges that."""
    # The state does not say which key is held, so all keys must be worth the same.
    keys = (level.tile_at(cell).reward or 0.0 for cell in level.find(TileEffect.GIVES_KEY))
    key_reward = max(keys, default=0.0)

    def points_of(tile: Tile) -> float:
        if tile.tile.facts.is_ground:
            return level.reward_of(tile) - level.rewards.step
        if tile.tile.is_any(TileEffect.GIVES_KEY):
            return key_reward
        if tile.tile.is_any(TileEffect.LOSES):
            return min(level.reward_of(tile), 0)
        return level.reward_of(tile)

    legend = {c: msgspec.structs.replace(t, reward=points_of(t)) for c, t in level.tiles.items()}
    rewards = msgspec.structs.replace(level.rewards, step=0.0)
    return msgspec.structs.replace(level, legend=legend, rewards=rewards, discount=1.0)


def _without_repeat_prizes(points: Level) -> Level:
    legend = {
        char: msgspec.structs.replace(tile, reward=min(points.reward_of(tile), 0.0))
        for char, tile in points.legend.items()
        if not tile.tile.is_any(_ONE_OFF)
    }
    added = {name: min(getattr(points.rewards, name), 0.0) for name in _ADDED_REWARDS}
    rewards = msgspec.structs.replace(points.rewards, **added)
    return msgspec.structs.replace(points, legend=points.legend | legend, rewards=rewards)


def _drain(level: Level, points: Level) -> float:
    """The step cost or, where steps are free, about a tenth of a treat or else of the exit."""
    if level.is_shift:
        return 0.0
    faintest = max(abs(prize) for prize in prizes(points, *TileKind)) * _FAINTEST_CLOCK
    if level.rewards.step < 0:
        return max(-level.rewards.step, faintest)
    treats = [prize for prize in prizes(points, TileEffect.GIVES_TREAT) if prize > 0]
    prize = min(treats, default=max(abs(prize) for prize in prizes(points, TileEffect.WINS)))
    return round_number_below(max(prize / 10 or 1.0, faintest))


def _might_be_farmed(points: Level, drain: float) -> bool:
    """As `_can_be_farmed`, supposing that a racer could stay on the best tile for ever."""
    rewards, repeatable = (
        points.rewards,
        set(TileKind) - set(kinds_among(_ONE_OFF | TileEffect.BLOCKS)),
    )
    best = max(0.0, *prizes(points, *repeatable)) + max(rewards.ghost, 0) * bool(points.patrols)
    if points.mess_every:
        has_box = bool(points.find(TileKind.MESS))
        best += max(rewards.mess_ok * has_box, rewards.mess_bad, 0) / points.mess_every
    return best > drain / 2


def _can_be_farmed(scoring: Scoring) -> bool:
    """Whether some loop earns back over half of what the clock takes."""
    table = scoring.world
    assert isinstance(table, Table)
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
