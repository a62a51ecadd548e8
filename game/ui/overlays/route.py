"""A walk as a line across the board, and frames that pick cells out."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import Surface

from game.ui import palette
from game.ui.board import BoardView
from game.ui.camera import Point
from game.ui.font import draw_text
from game.ui.palette import Colour
from game.ui.sprites import TILE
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

    strides = {(move.origin, move.landing) for move in moves}
    bars, dots = [], [pixel(moves[0].origin), pixel(moves[-1].landing)]
    for origin, landing in strides:
        start, end = pixel(origin), pixel(landing)
        if near.clipline(start, end):
            bars.append((start, end))
    with view.clipped(canvas):
        for ink, extra in ((palette.INK, 2), (colour, 0)):
            stroke = width + extra
            for start, end in bars:
                if dotted:
                    _draw_dots(canvas, start, end, ink, stroke, 2 * width + 2)
                else:
                    pygame.draw.line(canvas, ink, start, end, stroke)
                    canvas.fill(ink, _square(end, stroke))
            for dot in dots:
                canvas.fill(ink, _square(dot, 2 * width + 1 + extra))


def _square(centre: Point, side: int) -> pygame.Rect:
    return pygame.Rect(centre[0] - (side - 1) // 2, centre[1] - (side - 1) // 2, side, side)


def _draw_dots(canvas: Surface, start: Point, end: Point, ink: Colour, side: int, gap: int) -> None:
    first = pygame.Vector2(start)
    count = max(1, round(first.distance_to(end) / gap))
    for number in range(count):
        x, y = first.lerp(end, number / count)
        canvas.fill(ink, _square((round(x), round(y)), side))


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
