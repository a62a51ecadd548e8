import numpy as np
import pygame
import pytest

from game.ui.charts.axis import Axis
from game.ui.charts.chart import Series, draw_chart
from game.ui.palette import TEXT

RED = (255, 0, 0)
RECT = pygame.Rect(20, 20, 200, 90)
NAN, INF = float("nan"), float("inf")


def drawn(series, rect=RECT, **options):
    canvas = pygame.Surface((rect.right + 20, rect.bottom + 20))
    plot = draw_chart(canvas, rect, series, x_label="episodes", y_label="Score", **options)
    return canvas, plot


def where(canvas, plot, colour):
    pixels = pygame.surfarray.array3d(canvas.subsurface(plot.area))
    return np.nonzero((pixels == colour).all(axis=2))


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0, 50_000, "0 10k 20k 30k 40k 50k"),
        (-0.25, 0.3, "-0.2 0 0.2"),
        (0, 0.0003, "0 0.0001 0.0002 0.0003"),
        (100.05, 100.35, "100.1 100.2 100.3"),
    ],
)
def test_ticks_are_round_and_distinct(low, high, labels):
    assert [label for _, label in Axis(low, high, 100).ticks(20)] == labels.split()


def test_a_rising_line_runs_from_corner_to_corner():
    canvas, plot = drawn([Series("", [10, 50], [-3, 7], RED)])
    columns, rows = where(canvas, plot, RED)
    assert set(columns) == set(range(plot.area.width))
    assert (rows[0], rows[-1]) == tuple(plot.row([-3, 7]).round())
    assert rows[0] > rows[-1]
    assert (plot.x_at(plot.area.left), plot.x_at(9999)) == (10, 50)


def test_a_missing_value_is_a_gap_and_a_lone_one_a_dot():
    canvas, plot = drawn([Series("", range(6), [1, 1, -INF, 1, NAN, NAN], RED)])
    columns = set(where(canvas, plot, RED)[0])
    assert [round(float(plot.x.pixel(x))) in columns for x in range(6)] == [1, 1, 0, 1, 0, 0]


def test_the_reference_is_in_view_however_far_the_curve_is():
    canvas, plot = drawn([Series("", [0, 1], [0, 1])], reference=500)
    columns, rows = where(canvas, plot, TEXT)
    assert set(rows[(columns > 100) & (columns < 130)]) == {round(float(plot.row(500)))}


def test_the_cursor_stands_at_its_x():
    canvas, plot = drawn([Series("", [0, 100], [0, 1])], cursor=25)
    [column] = set(where(canvas, plot, TEXT)[0])
    assert plot.x_at(plot.area.left + column) == pytest.approx(25, abs=0.5)


def test_a_band_tints_only_between_its_edges():
    line = Series("", [0, 1], [0, 0], RED)
    plain, plot = drawn([line], y_range=(-4, 4))
    banded, _ = drawn([Series("", [0, 1], [0, 0], RED, ([-1, -1], [2, 2]))], y_range=(-4, 4))
    changed = pygame.surfarray.array2d(plain) != pygame.surfarray.array2d(banded)
    rows = np.nonzero(changed)[1] - plot.area.top
    assert (rows.max(), rows.min()) == tuple(plot.row([-1, 2]).round())


def test_thirteen_series_differ_without_colour():
    series = [Series("", [0, 1], [index, index], RED) for index in range(13)]
    canvas, plot = drawn(series, pygame.Rect(0, 0, 640, 360))
    columns, rows = where(canvas, plot, RED)
    looks = set()
    for row in plot.row(range(13)).round():
        near = abs(rows - row) <= 2
        marker = near & (rows != row) & (columns < columns[near & (rows != row)].min() + 5)
        shape = frozenset(
            zip(columns[marker] - columns[marker].min(), rows[marker] - row, strict=True)
        )
        dashes = np.diff(np.flatnonzero(np.diff(columns[rows == row]) > 1))
        looks.add((shape, frozenset(np.flatnonzero(np.bincount(dashes) > 20))))
    assert len(looks) == 13


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rect", [RECT, pygame.Rect(20, 20, 600, 320)])
@pytest.mark.parametrize(
    "ys",
    [[], [3], [0, 0], [NAN, NAN], [INF, -INF], [-1.7e308, 1.7e308], [1e-320, 0], [1e15, 1e15 + 1]],
)
def test_awkward_data_stays_inside_the_rectangle(ys, rect):
    series = [Series("a" * 500, range(len(ys)), ys, band=(ys, ys)), Series("b", ys, ys)]
    canvas, _ = drawn(series, rect, reference=ys[0] if ys else None, cursor=ys[0] if ys else 0)
    canvas.set_colorkey("black")
    assert rect.contains(canvas.get_bounding_rect())


def test_many_points_are_averaged_by_column():
    canvas, plot = drawn([Series("", np.arange(200_000), np.tile([0, 2], 100_000), RED)])
    assert abs(where(canvas, plot, RED)[1] - plot.row(1)).max() <= 1
