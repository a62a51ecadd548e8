"""The chosen overlays of one slice, in their order over the board."""

from typing import Literal

import numpy as np
from pygame import Surface

from game.play.lab.slices import Slice
from game.scenes.lab.viewpoint import Layer
from game.ui import palette
from game.ui.board import BoardView
from game.ui.overlays import arrows, numbers
from game.ui.overlays.cells import on_screen
from game.ui.overlays.colours import draw_colours
from game.ui.overlays.scale import Scale
from game.world.table import Floats

Wash = Literal["colours", "wedges", "visits"] | None
VISITS_COLOUR = palette.TEAL


def wash_of(layers: set[Layer], cell_size: int) -> Wash:
    """What the colour of a cell stands for. Where arrows are too small to see, colours stand in."""
    washes: tuple[Wash, ...] = ("wedges", "colours", "visits")
    stand_in: Wash = "colours" if "arrows" in layers and cell_size < arrows.SMALLEST_CELL else None
    return next((wash for wash in washes if wash in layers), stand_in)


def draw_wash(
    canvas: Surface, view: BoardView, part: Slice, wash: Wash, scale: Scale, most_visits: int
) -> None:
    if wash == "visits":
        draw_colours(canvas, view, part.cells, np.log(_visits(part)), Scale(0, np.log(most_visits)))
    elif wash:
        values = part.action_values if wash == "wedges" else part.values
        draw_colours(canvas, view, part.cells, values, scale)


def draw_moves(
    canvas: Surface, view: BoardView, part: Slice, layers: set[Layer], scale: Scale
) -> None:
    size = view.camera.cell_size
    if size >= arrows.SMALLEST_CELL:
        crowded = "wedges" in layers and size >= numbers.SMALLEST_FOR_ACTIONS
        shown, _ = on_screen(view.camera, part.cells)
        wrong = part.wrong[shown] if "wrong" in layers else np.zeros(len(shown), bool)
        groups = [(shown[~wrong], palette.WHITE)] if "arrows" in layers else []
        for rows, colour in [*groups, (shown[wrong], palette.BAD)]:
            if rows.size:
                cells, best, strength = (
                    part.cells[rows],
                    part.best[rows],
                    scale.share(part.values[rows]),
                )
                arrows.draw_arrows(
                    canvas, view, cells, best, strength, colour, among_numbers=crowded
                )
    if "wrong" in layers:
        arrows.draw_crosses(canvas, view, part.cells[part.wrong])


def draw_figures(canvas: Surface, view: BoardView, part: Slice, layers: set[Layer]) -> None:
    if view.camera.cell_size < numbers.SMALLEST_CELL:
        return
    if "wedges" in layers:
        numbers.draw_action_numbers(canvas, view, part.cells, part.action_values)
    if "colours" in layers:
        numbers.draw_numbers(canvas, view, part.cells, part.values)
    if "visits" in layers:
        place = "topleft" if "wedges" in layers else "bottomright"
        tiny = "wedges" in layers
        numbers.draw_numbers(
            canvas, view, part.cells, _visits(part), place, VISITS_COLOUR, tiny=tiny
        )


def _visits(part: Slice) -> Floats:
    return np.where(part.visits > 0, part.visits, np.nan)
