"""A line chart, from a corner of the training screen up to a whole picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, TINY_HEIGHT, draw_text, text_width
from game.ui.charts.axis import Axis, Floats, extent
from game.ui.palette import BACKGROUND, EDGE, TEXT, TEXT_DIM, Colour
from game.world.numerals import short

Trace = tuple[Floats, Floats]  # columns and rows

# 7 colours, 4 dashes and 5 markers: no two of the first 20 series differ by colour alone.
_COLOURS = (
    palette.ORANGE,
    palette.SKY,
    palette.LIME,
    palette.PINK,
    palette.GOLD,
    palette.VIOLET,
    palette.TEAL,
)
_DASHES = ("#", "####..", "##..", "######..#..")
_MARKERS = (
    "..#.. .###. ##### .###. ..#..",
    "##### #...# #...# #...# #####",
    "..#.. ..#.. .###. .###. #####",
    "#...# .#.#. ..#.. .#.#. #...#",
    ".###. #...# #...# #...# .###.",
)
_REFERENCE_DASH = "#.."
_MARKER_GAP = 56
_SAMPLE_WIDTH = 17
_BAND_ALPHA = 48
_TINY_BELOW = 150


@dataclass(frozen=True)
class Series:
    """A curve over rising `xs`. A value that is not finite leaves a gap."""

    label: str
    xs: ArrayLike
    ys: ArrayLike
    colour: Colour | None = None
    band: tuple[ArrayLike, ArrayLike] | None = None  # the low and high edge of its spread


@dataclass(frozen=True)
class Plot:
    """Where the curves were drawn, for reading the mouse."""

    area: Rect
    x: Axis
    y: Axis

    def x_at(self, screen_x: float) -> float:
        return self.x.value(screen_x - self.area.left)

    def row(self, values: ArrayLike) -> Floats:
        return self.area.height - 1 - self.y.pixel(values)

    def trace(self, xs: ArrayLike, ys: ArrayLike) -> Trace:
        """Pixels within the area. Points that share a column are averaged, gaps and all."""
        columns, rows = self.x.pixel(xs).round(), self.row(ys)
        columns, rows = columns[np.isfinite(columns)], rows[np.isfinite(columns)]
        if not len(columns):
            return columns, rows
        firsts = np.flatnonzero(np.diff(columns, prepend=np.inf))
        rows = np.where(np.isfinite(rows), rows, np.nan)
        means = np.add.reduceat(rows, firsts) / np.diff(firsts, append=len(rows))
        return columns[firsts], means


def _runs(present: Floats) -> list[slice]:
    """The stretches between NaNs."""
    gaps = [-1, *np.flatnonzero(np.isnan(present)).tolist(), len(present)]
    return [slice(before + 1, after) for before, after in pairwise(gaps) if after > before + 1]


def _draw_line(sheet: Surface, xs: Floats, ys: Floats, colour: Colour, dash: str) -> None:
    inked = np.array([mark == "#" for mark in dash])
    for run in _runs(ys):
        x, y = xs[run], ys[run].round()
        if len(x) == 1:
            pygame.draw.rect(sheet, colour, (x[0] - 1, y[0] - 1, 3, 3))
            continue
        # Dashes are measured along the line, so that they show on a steep climb too.
        along = np.concatenate([[0], np.maximum(abs(np.diff(x)), abs(np.diff(y))).cumsum()])
        steps = np.arange(int(along[-1]) + 1)
        steps = steps[inked[steps % len(dash)]]
        column, row = (np.interp(steps, along, part).round().astype(int) for part in (x, y))
        inside = (column >= 0) & (column < sheet.width) & (row >= 0) & (row < sheet.height)
        pygame.surfarray.pixels3d(sheet)[column[inside], row[inside]] = colour


def _rows_at(columns: ArrayLike, trace: Trace) -> Floats:
    """NaN where the curve is not."""
    if not len(trace[0]):
        return np.full(np.shape(columns), np.nan)
    return np.asarray(np.interp(np.asarray(columns), *trace, left=np.nan, right=np.nan))


def _draw_markers(sheet: Surface, xs: Floats, ys: Floats, colour: Colour, index: int) -> None:
    shape = _MARKERS[index % len(_MARKERS)].split()
    for x, y in np.column_stack([xs, ys])[np.isfinite(ys)].round().astype(int).tolist():
        for row, marks in enumerate(shape, y - 2):
            for column, mark in enumerate(marks, x - 2):
                if mark == "#":
                    sheet.set_at((column, row), colour)


def _colour(series: Series, index: int) -> Colour:
    return series.colour or _COLOURS[index % len(_COLOURS)]


def _draw_band(sheet: Surface, plot: Plot, series: Series, colour: Colour) -> None:
    if series.band is None:
        return
    (xs, low), (_, high) = (plot.trace(series.xs, edge) for edge in series.band)
    wash = Surface(sheet.size, pygame.SRCALPHA)
    for run in _runs(low + high):
        lower, upper = (np.column_stack([xs[run], edge[run].round()]) for edge in (low, high))
        if len(lower) > 1:
            pygame.draw.polygon(wash, (*colour, _BAND_ALPHA), lower.tolist() + upper[::-1].tolist())
    sheet.blit(wash)


def _draw_curves(sheet: Surface, traces: list[Trace], colours: list[Colour]) -> None:
    for index, trace in enumerate(traces):
        _draw_line(sheet, *trace, colours[index], _DASHES[index % len(_DASHES)])
        if len(traces) > 1:
            # Staggered, so that curves which coincide still show each one's marker.
            columns = np.arange((index + 0.5) / len(traces) * _MARKER_GAP, sheet.width, _MARKER_GAP)
            _draw_markers(sheet, columns, _rows_at(columns, trace), colours[index], index)


def _draw_heading(canvas: Surface, rect: Rect, title: str, all_series: Sequence[Series]) -> int:
    """The y axis's label, then the legend, on up to half of the height. Returns their bottom."""
    named = [(index, series) for index, series in enumerate(all_series) if series.label]
    x = draw_text(canvas, title, rect.topleft, TEXT, max_width=rect.width).right
    y = rect.top
    for index, series in named:
        width = _SAMPLE_WIDTH + 3 + text_width(series.label)
        if x > rect.left:
            x += 8
            if x + width > rect.right:
                x, y = rect.left, y + LINE_HEIGHT
        if y + LINE_HEIGHT > rect.centery:
            return y
        colour = _colour(series, index)
        sample = Surface((_SAMPLE_WIDTH, 5), depth=32)
        sample.set_colorkey("black")
        ends, rows = np.array([0.0, _SAMPLE_WIDTH - 1]), np.array([2.0, 2.0])
        _draw_line(sample, ends, rows, colour, _DASHES[index % len(_DASHES)])
        if len(all_series) > 1:
            _draw_markers(sample, ends[1:] / 2, rows[1:], colour, index)
        x = canvas.blit(sample, (x, y + 2)).right + 3
        x = draw_text(canvas, series.label, (x, y), colour, max_width=rect.right - x).right
    return y + LINE_HEIGHT if title or named else y


def _draw_reference(
    sheet: Surface, plot: Plot, traces: list[Trace], value: float, label: str
) -> None:
    row = float(plot.row(value).round())
    if not 0 <= row < sheet.height:
        return
    _draw_line(sheet, np.array([0.0, sheet.width]), np.array([row, row]), TEXT, _REFERENCE_DASH)
    caption = f"{label} {short(value)}"
    width = min(text_width(caption), sheet.width - 6)
    boxes = [
        Rect(left, top, width, LINE_HEIGHT)
        for top in (row - LINE_HEIGHT, row + 3)
        for left in (3, sheet.width - 3 - width)
    ]

    def crowding(box: Rect) -> tuple[bool, int]:
        columns = np.arange(box.left, box.right)
        crossed = sum(
            int((abs(_rows_at(columns, trace) - box.centery) < LINE_HEIGHT / 2 - 1).any())
            for trace in traces
        )
        return not sheet.get_rect().contains(box), crossed

    draw_text(sheet, caption, min(boxes, key=crowding).topleft, outline=True, max_width=width)


def _draw_cursor(
    sheet: Surface, column: Floats, traces: list[Trace], colours: list[Colour]
) -> None:
    if 0 <= column[0] < sheet.width:
        sheet.fill(TEXT, (int(column[0]), 0, 1, sheet.height))
        for index, trace in enumerate(traces):
            _draw_markers(sheet, column, _rows_at(column, trace), colours[index], index)


def draw_chart(
    canvas: Surface,
    rect: Rect,
    series: Sequence[Series],
    *,
    x_label: str = "",
    y_label: str = "",
    reference: float | None = None,
    reference_label: str = "optimum",
    cursor: float | None = None,
    x_range: tuple[float, float] | None = None,
    y_range: tuple[float, float] | None = None,
) -> Plot:
    """Fill `rect`, labels and legend included. The ranges default to all that there is to show."""
    tiny = rect.height < _TINY_BELOW
    tick_height = TINY_HEIGHT if tiny else LINE_HEIGHT
    top = _draw_heading(canvas, rect, y_label, series) + 2
    height = max(2, rect.bottom - top - (LINE_HEIGHT + 1 if tiny else 2 * LINE_HEIGHT + 4))

    shown = [part for each in series for part in (each.ys, *(each.band or ()))]
    low, high = y_range or extent([*shown, [] if reference is None else [reference]])
    y_axis = Axis.spanning(low, high, height, margin=0.06)
    y_ticks = y_axis.ticks(12 if tiny else 26)
    # The least width stops the plot from jumping sideways as the labels change.
    gutter = 3 + max(text_width(label, tiny=tiny) for _, label in [*y_ticks, (0, "-0.00")])
    area = Rect(rect.left + gutter, top, max(2, rect.width - gutter), height)
    x_axis = Axis.spanning(*(x_range or extent(each.xs for each in series)), area.width)
    plot = Plot(area, x_axis, y_axis)

    sheet = Surface(area.size, depth=32)
    sheet.fill(BACKGROUND)
    for pixel, label in y_ticks:
        row = height - 1 - pixel
        sheet.fill(palette.SHADE, (0, row, area.width, 1))
        draw_text(canvas, label, (area.left - 3, top + row), TEXT_DIM, anchor="midright", tiny=tiny)

    # A small chart names its x axis in the row of the ticks, and a large one below them.
    place, anchor = (rect.bottomright, "bottomright") if tiny else (rect.midbottom, "midbottom")
    taken = [draw_text(canvas, x_label, place, TEXT_DIM, anchor=anchor, max_width=area.width)]
    # Episodes, steps and games are counted, so ticks fall on whole numbers.
    for pixel, label in x_axis.ticks(26 if tiny else 50, 1 if x_axis.high >= 1 else 0):
        sheet.fill(palette.SHADE, (pixel, 0, 1, height))
        box = Rect(0, area.bottom + 3, text_width(label, tiny=tiny), tick_height)
        box.centerx = area.left + pixel
        box.clamp_ip(rect)
        if box.inflate(6, 0).collidelist(taken) < 0:
            canvas.fill(EDGE, (area.left + pixel, area.bottom, 1, 2))
            taken.append(draw_text(canvas, label, box.topleft, TEXT_DIM, tiny=tiny))

    pygame.draw.lines(sheet, EDGE, False, [(0, 0), (0, height - 1), (area.width, height - 1)])
    traces = [plot.trace(each.xs, each.ys) for each in series]
    colours = [_colour(each, index) for index, each in enumerate(series)]
    for each, colour in zip(series, colours, strict=True):
        _draw_band(sheet, plot, each, colour)
    if reference is not None:
        _draw_reference(sheet, plot, traces, reference, reference_label)
    _draw_curves(sheet, traces, colours)
    if cursor is not None:
        _draw_cursor(sheet, x_axis.pixel([cursor]).round(), traces, colours)
    canvas.blit(sheet, area)
    return plot
