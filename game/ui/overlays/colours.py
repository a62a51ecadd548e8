"""Values as colour: one to a cell, or one to each action's wedge."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.ui import palette
from game.ui.art.sprites import TILE
from game.ui.board.view import BoardView
from game.ui.overlays.cells import on_screen
from game.ui.overlays.scale import SHADES, Scale, ramp
from game.world.table import DOWN, LEFT, RIGHT, UP, WAIT, Floats, Ints

_ALPHA = 224
_SMALLEST_WEDGES = 8
# After the shades, the inks end with these three. A bare floor, blue ice above all, would read as
# a value, so what is unknown is veiled.
_CLEAR, _SEAM, _UNKNOWN = range(SHADES, SHADES + 3)


def draw_colours(
    canvas: Surface, view: BoardView, cells: Ints, values: Floats, scale: Scale
) -> None:
    """`values` is by cell, or by (cell, action) for wedges. NaN is unknown."""
    camera, size = view.camera, view.camera.cell_size
    columns, rows = camera.visible()
    origin = camera.rect_of((columns.start, rows.start)).topleft
    shown, corners = on_screen(camera, cells)
    # Actions go on the first axis, along which numpy reduces quickest.
    by_part = np.atleast_2d(values[shown].T).copy()
    if size < _SMALLEST_WEDGES:
        by_part = np.fmax.reduce(by_part, keepdims=True)
    parts = len(by_part)
    shades = np.where(np.isnan(by_part), _UNKNOWN, (scale.share(by_part) * (SHADES - 1)).round())
    x, y = ((corners - origin) // size).T
    seen = np.full((len(rows), len(columns), parts + 1), _CLEAR, np.uint8)
    seen[y, x, :parts] = shades.T
    seen[y, x, parts] = _SEAM
    pixels = _inks()[seen].take(_pattern(size, parts), axis=2).transpose(0, 2, 1, 3)
    layer = pygame.image.frombuffer(
        np.ascontiguousarray(pixels).data, (len(columns) * size, len(rows) * size), "BGRA"
    )
    with view.clipped(canvas):
        canvas.blit(layer, origin)


@cache
def _inks() -> NDArray[np.uint32]:
    shades = np.column_stack([ramp(), np.full(SHADES, _ALPHA)])
    rgba = np.vstack([shades, (0, 0, 0, 0), (*palette.INK, 150), (*palette.PANEL_LIGHT, _ALPHA)])
    return np.ascontiguousarray(rgba[:, [2, 1, 0, 3]], np.uint8).view(np.uint32)[:, 0]


@cache
def _pattern(size: int, parts: int) -> Ints:
    """For each pixel of a cell, the part that it belongs to. Part number `parts` is the seams."""
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    pattern = np.zeros((size, size), np.intp)
    if parts > 1:
        pattern = np.where(abs(x) > abs(y), np.where(x > 0, RIGHT, LEFT), np.where(y > 0, DOWN, UP))
        pattern[abs(x) == abs(y)] = parts
    if parts > WAIT:
        ring, radius = np.maximum(abs(x), abs(y)), size // 6
        pattern[ring < radius + 1] = parts
        pattern[ring < radius] = WAIT
    if size >= TILE:
        pattern[-1] = pattern[:, -1] = parts
    return pattern
