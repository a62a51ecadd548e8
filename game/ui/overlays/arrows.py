"""The best moves of each cell as arrows, and the marks that go with them."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.sprites import TILE
from game.ui.board.view import BoardView
from game.ui.overlays.cells import on_screen
from game.ui.palette import Colour
from game.world.level import Level
from game.world.table import OFFSETS, WAIT, Bools, Floats, Ints
from game.world.tiles import BARE_KINDS, TileKind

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
    over_figure: bool = False,
    items_held: bool = False,
) -> None:
    """`best` is by (cell, action), and a cell with no action marked gets the "never tried" mark.

    `strength`, from 0 to 1 by cell, sizes the arrows. `among_numbers` leaves room for
    each action's value, and `over_figure` for a hero. `items_held` says that any treat or key
    on these cells has gone.
    """
    size = view.camera.cell_size
    if size < SMALLEST_CELL:
        return
    shown, corners = on_screen(view.camera, cells)
    actions = best[shown] @ (1 << np.arange(best.shape[1]))
    shares = np.full(len(shown), 0.6) if strength is None else np.nan_to_num(strength[shown])
    grades = (shares * (SIZES - 1)).round().astype(int)
    furnished = (_furnished(view.level, items_held)[cells[shown]] | over_figure) & (size >= TILE)
    keys = list(zip(actions.tolist(), grades.tolist(), furnished.tolist(), strict=True))

    def stamp(actions: int, grade: int, is_furnished: bool) -> Surface:
        if not actions:
            return _never_tried(size, is_furnished)
        if among_numbers:
            return _inner_heads(size, actions, colour)
        return (_edge_heads if is_furnished else arrow_stamp)(size, actions, grade, colour)

    stamps = {key: stamp(*key) for key in set(keys)}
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


@lru_cache(maxsize=512)
def arrow_stamp(size: int, actions: int, grade: int, colour: Colour) -> Surface:
    """One cell's picture. `actions` has a bit for each, and `grade` is below `SIZES`.

    Tied arrows never touch, or two of them would read as one bent arrow.
    """
    share = grade / (SIZES - 1)
    span = max(6.0, min(size, 0.6 * size + 12) * (0.42 + 0.36 * share))
    if actions.bit_count() == 1:
        tip, head = round(span / 2), max(2, round(span * 0.45))
        shape = _darts(size, actions, tip, head, -tip) | _ring(size, actions, span * 0.4)
    elif size < 2 * TILE:
        tip, head = size // 2 - (size >= TILE) - (size > TILE), max(2, round(size * 0.16))
        shape = _darts(size, actions, tip, head, tip) | _ring(size, actions, size / 8 + 0.3)
    else:
        head = round((size / 2 + 16) * (0.13 + 0.07 * share))
        tail = max(head * 0.75 + 1, size // 8 + 1)
        tip = min(size // 2 - 1, round(tail + head * 1.8))
        shape = _darts(size, actions, tip, head, tail) | _ring(size, actions, tail - 2 - size // 48)
    return _outlined(shape, colour)


@lru_cache(maxsize=256)
def _edge_heads(size: int, actions: int, grade: int, colour: Colour) -> Surface:
    """Arrowheads on the rim of the cell, which leave what stands on it in view."""
    head = round(size * (0.16 + 0.04 * grade / (SIZES - 1)))
    tip, radius = size // 2 - 1, size // 8 + 1
    corner = size // 2 - radius - 1
    ring = np.roll(_ring(size, actions, radius), (corner, corner), (0, 1))
    return _outlined(_darts(size, actions, tip, head, tip) | ring, colour)


@lru_cache(maxsize=128)
def _inner_heads(size: int, actions: int, colour: Colour) -> Surface:
    """Arrowheads round the middle of the cell, which holds the value of waiting."""
    base, head = size // 6 + 1, size // 12
    ring = _ring(size, actions, base, hole=base - 2)
    return _outlined(_darts(size, actions, base + head, head, base) | ring, colour)


def _darts(size: int, actions: int, tip: int, head: int, tail: float) -> Bools:
    """An arrow for each move, with its `tip` and `tail` this far from the middle of the cell."""
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    shape = np.zeros((size, size), bool)
    for action, (dx, dy) in enumerate(OFFSETS[:WAIT]):
        if actions >> action & 1:
            along, aside = x * dx + y * dy, abs(x * dy - y * dx)
            shape |= (along > tip - head) & (aside <= tip - along)
            shape |= (aside < max(1, round(head * 0.36))) & (along > tail) & (along < tip - head)
    return shape


def _ring(size: int, actions: int, radius: float, hole: float | None = None) -> Bools:
    """Empty unless waiting is among the actions."""
    distance = np.hypot(*(np.mgrid[:size, :size] - (size - 1) / 2))
    radius = max(2, radius) * (actions >> WAIT)
    return np.asarray((distance < radius) & (distance > (hole or radius / 2)))


def _furnished(level: Level, items_held: bool) -> Bools:
    """By cell: whether it holds something that an arrow would hide."""
    bare = (*BARE_KINDS, *(TileKind.TREAT, TileKind.KEY) * items_held)
    letters = (letter for letter, tile in level.tiles.items() if tile.tile not in bare)
    return _cells_with(level.grid, "".join(letters))


@lru_cache(maxsize=4)
def _cells_with(grid: tuple[str, ...], letters: str) -> Bools:
    return np.array([letter in letters for letter in "".join(grid)])


@lru_cache(maxsize=16)
def cross_stamp(cell_size: int) -> Surface:
    side, thickness = (7, 0) if cell_size < 2 * TILE else (9, 1)
    y, x = abs(np.mgrid[:side, :side] - side // 2)
    return _outlined((abs(x - y) <= thickness) & (np.maximum(x, y) < side // 2), palette.BAD)


@lru_cache(maxsize=16)
def _never_tried(size: int, in_corner: bool) -> Surface:
    stamp = Surface((size, size), pygame.SRCALPHA)
    place = "bottomright" if in_corner else "center"
    draw_text(
        stamp,
        "?",
        getattr(stamp.get_rect().inflate(-4, -2), place),
        palette.SILVER,
        anchor=place,
        scale=1 + (size >= _BOLD_FROM and not in_corner),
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
