"""What the Gymnasium environment shows of a state."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from game.learn.features.moves import FEATURES, features_of
from game.world.table import Table
from game.world.tiles import BARE_KINDS, Tile, TileKind, Wind
from game.world.world import World

_KINDS = [kind.value for kind in TileKind if kind not in BARE_KINDS]
_WINDS = [f"wind {way}" for way in get_args(Wind)]
LAYERS = ("hero", "patrol", "patrol next", "timer", *_KINDS, "slip", *_WINDS)
_HERO, _PATROL, _PATROL_NEXT, _TIMER, _TREAT, _KEY, _DOOR = map(
    LAYERS.index, ("hero", "patrol", "patrol next", "timer", "treat", "key", "door")
)


class Observer(NamedTuple):
    space: spaces.Space[Any]
    of_state: Callable[[int], Any]
    at_ending: Callable[[int, int], Any]  # From the last state, and the exit or pit reached.


def _state(world: World) -> Observer:
    if not isinstance(world, Table):
        raise ValueError(
            'this level is too large for a table, so its states have no numbers; use "cell", '
            '"grid" or "features" as the observation'
        )
    return Observer(spaces.Discrete(world.n_states + 1), int, lambda *_: world.end)


def _cell(world: World) -> Observer:
    return Observer(
        spaces.Discrete(world.level.width * world.level.height),
        lambda state: world.layout.cell(world.code_of(state)),
        lambda _, cell: cell,
    )


def _features(world: World) -> Observer:
    features, size = features_of(world), world.n_actions * len(FEATURES)
    return Observer(
        spaces.Box(0, 1, (size,), np.float32),
        lambda state: features.of(world.code_of(state)).astype(np.float32).ravel(),
        lambda *_: np.zeros(size, np.float32),
    )


def _grid(world: World) -> Observer:
    level, layout = world.level, world.layout
    treat_x, treat_y = np.array(layout.treat_cells, int).reshape(-1, 2).T

    def layers_of(tile: Tile) -> list[float]:
        marks = {tile.tile: 1, "slip": level.slip_of(tile), f"wind {tile.wind}": tile.strength > 0}
        return [marks.get(name, 0) for name in LAYERS]

    by_char = {char: layers_of(tile) for char, tile in level.tiles.items()}
    by_cell = np.array([[by_char[char] for char in row] for row in level.grid], np.float32)
    board = np.ascontiguousarray(by_cell.transpose(2, 0, 1))

    def draw(state: int, ending: int | None = None) -> NDArray[np.float32]:
        cell, tick, has_key, taken = layout.unpack(world.code_of(state))
        if ending is not None:
            cell, tick = ending, tick + 1
        grid = board.copy()
        grid[_HERO].flat[cell] = 1
        for layer, move in ((_PATROL, tick), (_PATROL_NEXT, tick + 1)):
            for x, y in level.patrols_at(move):
                grid[layer, y, x] = 1
        if level.mess_every:
            grid[_TIMER] = tick % level.mess_every / level.mess_every
        if has_key:
            grid[_KEY] = grid[_DOOR] = 0
        if taken:
            packed = np.frombuffer(taken.to_bytes(len(treat_x) // 8 + 1, "little"), np.uint8)
            bits = np.unpackbits(packed, count=len(treat_x), bitorder="little")
            grid[_TREAT, treat_y, treat_x] = 1 - bits
        return grid

    return Observer(spaces.Box(0, 1, board.shape, np.float32), draw, draw)


OBSERVERS = {"state": _state, "cell": _cell, "grid": _grid, "features": _features}
