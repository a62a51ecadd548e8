"""A level as arrays of picture numbers, and the cached layers that paint them."""

from collections.abc import Collection
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.art.tile_art import (
    FLOOR_VARIANTS,
    Look,
    Side,
    Stack,
    ground_stack,
    item_stack,
    look_of,
    stack_picture,
)
from game.ui.board.camera import Camera
from game.world.level import MAX_SIDE, Cell, Level
from game.world.tiles import Tile, TileEffect

Numbers = NDArray[np.intp]

_SIDE_SETS = Side.ALL + 1
_NOT_PAINTED = -1


class Layer:
    """The visible cells on one surface, repainted only where a cell's picture has changed."""

    def __init__(self, *, opaque: bool) -> None:
        self._opaque = opaque
        self._stacks: list[Stack] = []
        self._numbers: dict[Stack, int] = {}
        self._painted: Numbers = np.empty((0, 0), np.intp)
        self._surface = pygame.Surface((0, 0))

    def number_of(self, stack: Stack) -> int:
        if stack not in self._numbers:
            self._numbers[stack] = len(self._stacks)
            self._stacks.append(stack)
        return self._numbers[stack]

    def paint(self, wanted: Numbers, size: int) -> pygame.Surface:
        rows, columns = wanted.shape
        if wanted.shape != self._painted.shape or self._surface.width != columns * size:
            flags = 0 if self._opaque else pygame.SRCALPHA
            self._surface = pygame.Surface((columns * size, rows * size), flags, 32)
            self._painted = np.full_like(wanted, _NOT_PAINTED)
        ys, xs = np.nonzero(wanted != self._painted)
        numbers = wanted[ys, xs].tolist()
        pictures = {number: stack_picture(self._stacks[number], size) for number in set(numbers)}
        corners = list(zip((xs * size).tolist(), (ys * size).tolist(), strict=True))
        if not self._opaque:
            eraser = stack_picture((), size)
            self._surface.fblits([(eraser, corner) for corner in corners], pygame.BLEND_RGBA_MIN)
        self._surface.fblits(zip(map(pictures.__getitem__, numbers), corners, strict=True))
        self._painted = wanted
        return self._surface


class Terrain:
    """Draws a level's ground and its items, each as one blit."""

    def __init__(self, level: Level) -> None:
        self._ground_layer = Layer(opaque=True)
        self._item_layer = Layer(opaque=False)
        self.set_level(level)

    def set_level(self, level: Level) -> None:
        self._theme = level.theme
        self.looks, self.look_numbers = _looks(level)
        self._ground = self._ground_numbers()

    def where(self, effect: TileEffect) -> NDArray[np.bool_]:
        return np.array([look.kind.is_any(effect) for look in self.looks])[self.look_numbers]

    def draw_ground(self, surface: pygame.Surface, camera: Camera) -> None:
        _draw(surface, camera, self._ground_layer, self._ground)

    def draw_items(
        self,
        surface: pygame.Surface,
        camera: Camera,
        frame: int,
        taken: Collection[Cell],
        has_key: bool,
        locked: bool,
    ) -> None:
        def number(look: Look, taken: bool = False) -> int:
            return self._item_layer.number_of(
                item_stack(self._theme, look, frame, taken=taken, has_key=has_key, locked=locked)
            )

        numbers = np.array([number(look) for look in self.looks])[self.look_numbers]
        for x, y in taken:
            if 0 <= x < camera.columns and 0 <= y < camera.rows:
                numbers[y, x] = number(self.looks[self.look_numbers[y, x]], taken=True)
        _draw(surface, camera, self._item_layer, numbers)

    def _ground_numbers(self) -> Numbers:
        walls = np.array([look.is_wall for look in self.looks])[self.look_numbers]
        sides = _sides_touching(walls) & (Side.NORTH | Side.WEST)
        for expanse in filter(None, {look.expanse for look in self.looks}):
            cells = np.array([look.expanse == expanse for look in self.looks])[self.look_numbers]
            sides = np.where(cells, Side.ALL - _sides_touching(cells), sides)
        rows, columns = sides.shape
        codes = (self.look_numbers * _SIDE_SETS + sides) * FLOOR_VARIANTS
        distinct, index = np.unique(codes + _variants()[:rows, :columns], return_inverse=True)
        numbers = []
        for code in distinct.tolist():
            rest, variant = divmod(code, FLOOR_VARIANTS)
            look, side_set = divmod(rest, _SIDE_SETS)
            stack = ground_stack(self._theme, self.looks[look], Side(side_set), variant)
            numbers.append(self._ground_layer.number_of(stack))
        return np.array(numbers)[index]


def _draw(surface: pygame.Surface, camera: Camera, layer: Layer, numbers: Numbers) -> None:
    columns, rows = camera.visible()
    wanted = numbers[rows.start : rows.stop, columns.start : columns.stop]
    surface.blit(layer.paint(wanted, camera.cell_size), camera.rect_of((columns.start, rows.start)))


def _looks(level: Level) -> tuple[list[Look], Numbers]:
    """The level's distinct looks, and each cell's place in that list."""
    letters = np.array(level.grid).view(np.uint32).reshape(level.height, level.width)
    distinct, index = np.unique(letters, return_inverse=True)
    tiles = level.tiles
    looks: dict[Look, int] = {}
    numbers = [
        looks.setdefault(look_of(level, tiles.get(chr(letter), Tile())), len(looks))
        for letter in distinct.tolist()
    ]
    return list(looks), np.array(numbers)[index]


def _sides_touching(cells: NDArray[np.bool_]) -> Numbers:
    """For each cell, the sides on which its neighbour is one of these cells."""
    around = np.pad(cells, 1).astype(np.intp)
    return (
        around[:-2, 1:-1] * Side.NORTH.value
        + around[1:-1, 2:] * Side.EAST.value
        + around[2:, 1:-1] * Side.SOUTH.value
        + around[1:-1, :-2] * Side.WEST.value
    )


@cache
def _variants() -> Numbers:
    """Variants 0 and 1 alternate like a chessboard; 2 and 3 are their scattered, worn twins."""
    y, x = np.indices((MAX_SIDE, MAX_SIDE))
    worn = (x * x * 7 + y * y * 13 + x * y * 5 + x * 3 + y) % 23 > 17
    return np.asarray((x + y) % 2 + 2 * worn, np.intp)
