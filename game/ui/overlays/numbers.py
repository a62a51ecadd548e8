"""Numbers in cells, where they fit."""

import math
from functools import lru_cache

from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.board.view import BoardView
from game.ui.overlays.cells import on_screen
from game.ui.palette import Colour
from game.world.numerals import short
from game.world.table import Floats, Ints

SMALLEST_CELL = 32
SMALLEST_FOR_ACTIONS = 48
_NEGLIGIBLE = 1e-9
_FULL_SIZE_FROM = 48
_FULL_SIZE_FOR_ACTIONS_FROM = 80
ACTION_PLACES = ("midtop", "midright", "midbottom", "midleft", "center")


@lru_cache(maxsize=2048)
def cell_number(value: float, *, roomy: bool = False) -> str:
    """Three figures at most. Where room is short, two decimals unless that would read as 0."""
    if abs(value) < _NEGLIGIBLE:
        return "0"
    if roomy and abs(value) >= 0.1:
        return short(value)
    return short(round(value, 2) or value, 3 if abs(value) >= 0.005 else 1)


def draw_numbers(
    canvas: Surface,
    view: BoardView,
    cells: Ints,
    values: Floats,
    place: str = "topleft",
    colour: Colour = palette.TEXT,
    *,
    tiny: bool = False,
) -> None:
    """`place` is where in the cell, as a Rect attribute. NaN draws nothing."""
    size = view.camera.cell_size
    if size < SMALLEST_CELL:
        return
    tiny = tiny or size < _FULL_SIZE_FROM
    roomy = not tiny and place not in ACTION_PLACES
    shown, corners = on_screen(view.camera, cells)
    left, top = getattr(Rect(2, 2, size - 5, size - 5), place)
    with view.clipped(canvas):
        for value, (x, y) in zip(values[shown].tolist(), corners.tolist(), strict=True):
            if not math.isnan(value):
                text, pos = cell_number(value, roomy=roomy), (x + left, y + top)
                draw_text(canvas, text, pos, colour, anchor=place, outline=True, tiny=tiny)


def draw_action_numbers(canvas: Surface, view: BoardView, cells: Ints, values: Floats) -> None:
    """`values` is by (cell, action), and each goes in its wedge."""
    size = view.camera.cell_size
    if size >= SMALLEST_FOR_ACTIONS:
        for column, place in zip(values.T, ACTION_PLACES, strict=False):
            draw_numbers(
                canvas, view, cells, column, place, tiny=size < _FULL_SIZE_FOR_ACTIONS_FROM
            )
