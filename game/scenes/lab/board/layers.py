"""The chosen overlays of one slice, in their order over the board."""

from functools import partial
from typing import Literal

import numpy as np
from pygame import Surface

from game.play.lab.slices import Slice
from game.scenes.lab.viewpoint import Layer
from game.ui import palette
from game.ui.board.view import BoardView
from game.ui.overlays import arrows, numbers
from game.ui.overlays.colours import draw_colours
from game.ui.overlays.scale import Scale
from game.world.table import Bools, Floats

Wash = Literal["colours", "wedges", "visits"] | None
VISITS_COLOUR = palette.TEAL
_SMALLEST_BESIDE_WEDGES = 64


def wash_of(layers: frozenset[Layer], cell_size: int) -> Wash:
    """What the colour of a cell stands for. Where arrows are too small to see, colours stand in."""
    washes: tuple[Wash, ...] = ("wedges", "colours", "visits")
    stand_in: Wash = "colours" if "arrows" in layers and cell_size < arrows.SMALLEST_CELL else None
    return next((wash for wash in washes if wash in layers), stand_in)


def counts_visits(layers: frozenset[Layer], cell_size: int) -> bool:
    """Whether visits are wanted as numbers, and there is room for them."""
    smallest = _SMALLEST_BESIDE_WEDGES if "wedges" in layers else numbers.SMALLEST_CELL
    return "visits" in layers and cell_size >= smallest


def draw_wash(
    canvas: Surface, view: BoardView, part: Slice, wash: Wash, scale: Scale, most_visits: int
) -> None:
    if wash == "visits":
        draw_colours(canvas, view, part.cells, np.log(_visits(part)), Scale(0, np.log(most_visits)))
    elif wash:
        values = part.action_values if wash == "wedges" else part.values
        draw_colours(canvas, view, part.cells, values, scale)


def draw_moves(
    canvas: Surface,
    view: BoardView,
    part: Slice,
    layers: frozenset[Layer],
    scale: Scale,
    among: Bools,
    *,
    over_figure: bool = False,
) -> None:
    """The arrows of those states of the slice that are `among` these."""
    if part.brain.agent.keeps == "nothing":
        return
    wrong = among & part.wrong if "wrong" in layers else np.zeros_like(among)
    groups = {palette.WHITE: among & ~wrong & ("arrows" in layers), palette.BAD: wrong}
    size = view.camera.cell_size
    crowded = "wedges" in layers and size >= numbers.SMALLEST_FOR_ACTIONS
    draw = partial(
        arrows.draw_arrows, among_numbers=crowded, over_figure=over_figure, items_held=True
    )
    for colour, rows in groups.items():
        if size >= arrows.SMALLEST_CELL and rows.any():
            strength = scale.share(part.values[rows])
            draw(canvas, view, part.cells[rows], part.best[rows], strength, colour)
    if wrong.any():
        arrows.draw_crosses(canvas, view, part.cells[wrong])


def draw_figures(
    canvas: Surface, view: BoardView, part: Slice, layers: frozenset[Layer], among: Bools
) -> None:
    size, cells, crowded = view.camera.cell_size, part.cells[among], "wedges" in layers
    if crowded:
        numbers.draw_action_numbers(canvas, view, cells, part.action_values[among])
    if "colours" in layers:
        numbers.draw_numbers(canvas, view, cells, part.values[among])
    if counts_visits(layers, size):
        place, visits = "topleft" if crowded else "bottomright", _visits(part)[among]
        numbers.draw_numbers(canvas, view, cells, visits, place, VISITS_COLOUR, tiny=crowded)


def _visits(part: Slice) -> Floats:
    return np.where(part.visits > 0, part.visits, np.nan)
