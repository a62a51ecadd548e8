"""The best moves of each cell as arrows, and the marks that go with them."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.ui import palette
from game.ui.board import BoardView
from game.ui.font import draw_text
from game.ui.overlays.cells import on_screen
from game.ui.palette import Colour
from game.ui.sprites import TILE
from game.world.table import OFFSETS, WAIT, Bools, Floats, Ints

SMALLEST_CELL = 8
SIZES = 6
_BOLD_FROM = 48


def draw_arrows(
    canvas: Surface,
    view: BoardView,
    cells: Ints,
    best: Bools,
    strength: Floats | None = None,
    colour: Colour = palette.WHITE,
    *,
    among_numbers: bool = False,
) -> None:
    """`best` is by (cell, action), and a cell with no action marked gets the "never tried" mark.

    `strength`, from 0 to 1 by cell, sizes the arrows. `among_numbers` leaves room for
    each action's value.
    """
    size = view.camera.cell_size
    if size < SMALLEST_CELL:
        return
    shown, corners = on_screen(view.camera, cells)
    actions = best[shown] @ (1 << np.arange(best.shape[1]))
    shares = np.full(len(shown), 0.6) if strength is None else np.nan_to_num(strength[shown])
    keys = (actions * SIZES + (shares * (SIZES - 1)).round().astype(int)).tolist()
    if among_numbers and best.shape[1] > WAIT:
        stamps = {key: _pointers(size, key // SIZES, colour) for key in set(keys)}
    else:
        room = 0.5 if among_numbers else 1
        stamps = {key: arrow_stamp(size, *divmod(key, SIZES), colour, room) for key in set(keys)}
    with view.clipped(canvas):
        canvas.fblits(list(zip(map(stamps.__getitem__, keys), corners.tolist(), strict=True)))


def draw_crosses(canvas: Surface, view: BoardView, cells: Ints) -> None:
    """A cross in the corner of each cell, for an arrow that is wrong."""
    size = view.camera.cell_size
    _, corners = on_screen(view.camera, cells)
    with view.clipped(canvas):
        if size < SMALLEST_CELL:
            # There can be 10,000 of them, and room for only a pixel each.
            clip = canvas.get_clip()
            inside = ((corners >= clip.topleft) & (corners < clip.bottomright)).all(axis=1)
            pygame.surfarray.pixels3d(canvas)[tuple(corners[inside].T)] = palette.BAD
            return
        cross = cross_stamp(size)
        corners += (size - cross.width - size // 24, size // 24)
        canvas.fblits([(cross, corner) for corner in corners.tolist()])


@lru_cache(maxsize=1024)
def arrow_stamp(size: int, actions: int, grade: int, colour: Colour, room: float = 1) -> Surface:
    """One cell's picture. `actions` has a bit for each, and `grade` is below `SIZES`."""
    if not actions:
        return _never_tried(size)
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    span = max(6.0, min(size, 0.6 * size + 12) * room * (0.42 + 0.36 * grade / (SIZES - 1)))
    alone = actions.bit_count() == 1
    reach = min(size // 2 - 1, round(span * 0.5 + min(size, 48) * room / 9))
    tip = round(span / 2) if alone else reach
    head = max(2, round(span * 0.45 if alone else tip * 0.42))
    shape = np.zeros((size, size), bool)
    for action, (dx, dy) in enumerate(OFFSETS[:WAIT]):
        if actions >> action & 1:
            along, aside = x * dx + y * dy, abs(x * dy - y * dx)
            shape |= (along > tip - head) & (aside <= tip - along)
            shaft = aside < max(1, round(head * (0.36 if alone else 0.3)))
            shape |= shaft & (along > (-tip if alone else -1)) & (along < tip - head)
    if actions >> WAIT:
        radius, outer = np.hypot(x, y), max(2.5, span * (0.4 if alone else 0.26))
        shape = np.where(radius < outer, radius > outer * 0.5, shape)
    return _outlined(shape, colour)


@lru_cache(maxsize=128)
def _pointers(size: int, actions: int, colour: Colour) -> Surface:
    """Arrowheads round the middle of the cell, which holds the value of waiting."""
    if not actions:
        return _never_tried(size)
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    base, shape = size // 6 + 1, np.zeros((size, size), bool)
    for action, (dx, dy) in enumerate(OFFSETS[:WAIT]):
        if actions >> action & 1:
            along = x * dx + y * dy - base
            shape |= (along > 0) & (abs(x * dy - y * dx) <= size // 12 - along)
    if actions >> WAIT:
        shape |= abs(np.hypot(x, y) - base + 1) < 1
    return _outlined(shape, colour)


@lru_cache(maxsize=16)
def cross_stamp(cell_size: int) -> Surface:
    side = 7 if cell_size <= TILE else 9
    y, x = abs(np.mgrid[:side, :side] - side // 2)
    thickness = 0 if cell_size <= TILE else 1
    return _outlined((abs(x - y) <= thickness) & (np.maximum(x, y) < side // 2), palette.BAD)


def _never_tried(size: int) -> Surface:
    stamp = Surface((size, size), pygame.SRCALPHA)
    centre = stamp.get_rect().center
    draw_text(
        stamp,
        "?",
        centre,
        palette.SILVER,
        anchor="center",
        scale=1 + (size >= _BOLD_FROM),
        outline=True,
        tiny=size <= TILE,
    )
    stamp.fill((255, 255, 255, 170), None, pygame.BLEND_RGBA_MULT)
    return stamp


def _grown(shape: Bools) -> Bools:
    padded = np.pad(shape, 1)
    return shape | padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2]


def _outlined(shape: Bools, colour: Colour) -> Surface:
    rim = _grown(_grown(shape)) if len(shape) >= _BOLD_FROM else _grown(shape)
    pixels = np.zeros((*shape.shape, 4), np.uint8)
    pixels[rim] = (*palette.INK, 255)
    pixels[shape] = (*colour, 255)
    if len(shape) > TILE:
        pixels[shape & ~np.roll(shape, -1, axis=0)] = (*palette.mix(colour, palette.PLUM, 0.4), 255)
    stamp = Surface(shape.shape, pygame.SRCALPHA)
    stamp.blit(pygame.image.frombuffer(pixels.data, stamp.size, "RGBA"))
    return stamp
