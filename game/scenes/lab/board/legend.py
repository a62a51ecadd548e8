"""What each mark on the board means."""

from collections.abc import Iterator
from functools import cache

import pygame
from pygame import Rect, Surface

from game.learn.solver import Unsolved
from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.terms import weighted
from game.scenes.lab.board.layers import VISITS_COLOUR, counts_visits
from game.scenes.lab.board.pane import Pane
from game.ui import palette
from game.ui.art.font import draw_text, text_width
from game.ui.layout import GAP
from game.ui.overlays import arrows, numbers
from game.ui.overlays.numbers import cell_number
from game.ui.overlays.scale import TAIL_SHARE, draw_ramp
from game.ui.palette import Colour
from game.world.numerals import short
from game.world.table import RIGHT, WAIT

LINE = 11
HEIGHT = 2 * LINE + 1
_SPACING = 9

Part = Surface | str | tuple[str, Colour]


def draw_legend(canvas: Surface, rect: Rect, pane: Pane, note: str = "") -> None:
    """A `note` on what the user is doing takes the second line."""
    canvas.fill(palette.BACKGROUND, rect)
    room = rect.inflate(-2 * GAP, 0)
    x, y = room.left, room.top + LINE // 2 + 1
    if note:
        draw_text(canvas, note, (x, y + LINE), palette.GOLD, anchor="midleft", max_width=room.w)
    for entry in _entries(pane):
        if x + sum(_width(part) + 2 for part in entry) > room.right:
            x, y = room.left, y + LINE
        if y > room.bottom - LINE * bool(note):
            return
        for part in entry:
            if isinstance(part, Surface):
                canvas.blit(part, part.get_rect(midleft=(x, y)))
            else:
                words, colour = (part, palette.TEXT_DIM) if isinstance(part, str) else part
                draw_text(canvas, words, (x, y), colour, anchor="midleft")
            x += _width(part) + 2
        x += _SPACING


def _width(part: Part) -> int:
    if isinstance(part, Surface):
        return part.width
    return text_width(part if isinstance(part, str) else part[0]) + 1


def _entries(pane: Pane) -> Iterator[list[Part]]:
    layers, size = pane.viewpoint.layers, pane.view.camera.cell_size
    wash, shows_arrows = pane.wash, "arrows" in layers and size >= arrows.SMALLEST_CELL
    prefers = pane.shown.brain.agent.gives_preferences
    if wash == "visits":
        yield ["Visits", "1", _ramp(), short(pane.most_visits)]
    elif wash:
        low, high, least = (cell_number(min(each, pane.scale.high)) for each in pane.scale)
        colours: list[Part] = [f"≤{low}", _ramp()]
        if pane.scale.has_tail:
            colours = [least, _ramp(0, TAIL_SHARE), low, _ramp(TAIL_SHARE, 1)]
        name = "Move's value" if wash == "wedges" else "Value"
        yield ["Preference" if prefers else name, *colours, f"≥{high}"]
    if pane.shown.brain.agent.keeps == "nothing":
        yield ["It keeps no table, so it has no values or best moves"]
        return
    if shows_arrows:
        yield [
            _arrow(RIGHT),
            "best move" if len(layers) > 2 or prefers else "best move (bigger is worth more)",
        ]
        if pane.shown.brain.world.n_actions > WAIT:
            yield [_arrow(WAIT), "wait"]
        if pane.name or not (weighted(pane.shown.brain) and pane.slice.known.all()):
            yield [("?", palette.SILVER), "never tried"]
    if "table" in layers and isinstance(pane.shown.brain, FeatureBrain):
        yield ["No table to show: it keeps none"]
    if "wrong" in layers and isinstance(pane.shown.solution, Unsolved):
        yield ["Wrong arrows are unknown: too large to solve"]
    elif "wrong" in layers:
        count = "solving…" if pane.truth.is_pending else pane.slice.wrong.sum()
        discount = pane.shown.brain.progress.discount
        yield [arrows.cross_stamp(32), f"wrong arrow at γ {discount:g} ({count})"]
    if "route" in layers:
        yield [_dash(), "greedy route" + " (dotted in other slices)" * bool(pane.caption.h)]
    if counts_visits(layers, size):
        yield [("12", VISITS_COLOUR), "visits"]
    smallest = numbers.SMALLEST_FOR_ACTIONS if wash == "wedges" else numbers.SMALLEST_CELL
    if "arrows" in layers and not shows_arrows:
        yield ["Z zooms in for arrows"]
    elif wash and size < smallest:
        yield ["Z zooms in for numbers"]
    elif "visits" in layers and not counts_visits(layers, size):
        yield ["Z zooms in for visits"]


def _arrow(action: int) -> Surface:
    return arrows.arrow_stamp(12, 1 << action, arrows.SIZES - 1, palette.WHITE)


@cache
def _ramp(first: float = 0, last: float = 1) -> Surface:
    ramp = Surface((round(48 * (last - first)), 7))
    draw_ramp(ramp, ramp.get_rect(), first, last)
    return ramp


@cache
def _dash() -> Surface:
    dash = Surface((12, 3), pygame.SRCALPHA)
    dash.fill(palette.GOLD)
    return dash
