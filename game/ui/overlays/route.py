"""A walk as a line across the board, and frames that pick cells out."""

import math
from collections.abc import Iterable, Sequence

import pygame
from pygame import Surface

from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.sprites import TILE
from game.ui.board.camera import Point
from game.ui.board.view import BoardView, glide
from game.ui.palette import Colour
from game.world.episode import Move


def draw_route(
    canvas: Surface,
    view: BoardView,
    moves: Sequence[Move],
    colour: Colour = palette.GOLD,
    *,
    shift: float = 0,
    dotted: bool = False,
) -> None:
    """`shift`, a share of a cell, and `dotted` keep two routes apart."""
    if not moves:
        return
    camera = view.camera
    size = camera.cell_size
    width = max(1, min(size // 8, 4))
    x, y = camera.centre_of((shift, shift))
    near = camera.area.inflate(2 * size, 2 * size)

    def pixel(cell: Point) -> Point:
        return x + cell[0] * size, y + cell[1] * size

    strides = {(pixel(move.origin), pixel(move.landing)) for move in moves}
    strides = {stride for stride in strides if near.clipline(stride)}
    ends = [pixel(moves[0].origin), pixel(moves[-1].landing)]
    dots = [end for _, end in strides]
    if dotted:
        dots = [dot for stride in strides for dot in _dots_along(*stride, 2 * width + 2)]
    with view.clipped(canvas):
        for ink, extra in ((palette.INK, 2), (colour, 0)):
            for start, end in () if dotted else strides:
                pygame.draw.line(canvas, ink, start, end, width + extra)
            _draw_squares(canvas, dots, width + extra, ink)
            _draw_squares(canvas, ends, 2 * width + 1 + extra, ink)


def _dots_along(start: Point, end: Point, gap: int) -> list[Point]:
    count = max(1, round(math.dist(start, end) / gap))
    return [glide(start, end, number / count) for number in range(count)]


def _draw_squares(canvas: Surface, centres: list[Point], side: int, ink: Colour) -> None:
    square, half = Surface((side, side)), (side - 1) // 2
    square.fill(ink)
    canvas.fblits([(square, (x - half, y - half)) for x, y in centres])


def draw_frames(
    canvas: Surface, view: BoardView, cells: Iterable[Point], colour: Colour, label: str = ""
) -> None:
    """A frame round each cell, with a short label in its corner if there is room."""
    size = view.camera.cell_size
    with view.clipped(canvas):
        for cell in cells:
            rect = view.camera.rect_of(cell)
            if size < TILE:
                rect.inflate_ip(4, 4)
            width = 2 if size > TILE else 1
            pygame.draw.rect(canvas, palette.INK, rect.inflate(2, 2), width + 2)
            pygame.draw.rect(canvas, colour, rect, width)
            if label and size > TILE:
                pos = (rect.left + 4, rect.bottom - 2)
                draw_text(canvas, label, pos, colour, anchor="bottomleft", outline=True)
