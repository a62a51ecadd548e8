"""The picture that `compare` saves: mean curves over seeds, with their spread."""

import io
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
import pygame
from pygame import Rect, Surface

from game.learn.agents.registry import traits_of
from game.learn.settings import Settings
from game.learn.training.comparison import Point, Trial
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.charts.chart import Series, draw_chart

_SIZE, _SCALE, _MARGIN = (640, 660), 2, 8
# The first moments of a run can be hundreds of times worse than the rest, and would flatten it.
_OPENING = 0.35


def comparison_png(
    title: str, by_agent: Mapping[str, Sequence[Trial]], optimum: float | None, unit: str
) -> bytes:
    canvas = Surface(_SIZE)
    canvas.fill(palette.BACKGROUND)
    width = _SIZE[0] - 2 * _MARGIN
    draw_text(canvas, title, (_MARGIN, _MARGIN), palette.GOLD, scale=2, max_width=width)
    seeds = max(map(len, by_agent.values()))
    caption = f"Mean of {seeds} seed{'s' * (seeds > 1)}; a band is one standard deviation."
    caption += " A gap: some run has no figure."
    top = draw_text(canvas, caption, (_MARGIN, 30), palette.TEXT_DIM).bottom + _MARGIN
    points = [point for runs in by_agent.values() for run in runs for point in run.points]
    charts = [
        ("learned", "Share of the runs that have learned", None),
        ("greedy_value", _value_label(points), optimum),
        ("score", "Score of an episode while exploring", None),
    ]
    if all(point.learned is None for point in points):
        del charts[0]
    height = (_SIZE[1] - top) // len(charts)
    for field, label, reference in charts:
        series = [_series(name, runs, unit, field) for name, runs in by_agent.items()]
        rect = Rect(_MARGIN, top, width, height - _MARGIN)
        y_range = (0, 1) if field == "learned" else _range_after_opening(series, reference)
        draw_chart(
            canvas, rect, series, x_label=unit, y_label=label, reference=reference, y_range=y_range
        )
        top += height
    content = io.BytesIO()
    pygame.image.save(pygame.transform.scale_by(canvas, _SCALE), content, "png")
    return content.getvalue()


def _value_label(points: Sequence[Point]) -> str:
    counts = [point.sampled_runs for point in points if point.sampled_runs]
    if not counts:
        return "Exact value of the greedy policy"
    how = "sampled" if len(counts) == len(points) else "in part sampled"
    runs = " to ".join(map(str, sorted({min(counts), max(counts)})))
    return f"Value of the greedy policy, {how} from {runs} run{'s' * (max(counts) > 1)} a seed"


def _series(name: str, runs: Sequence[Trial], unit: str, field: str) -> Series:
    """Where any run has no figure there is a gap, and not a flattering mean of the others."""
    longest = max((run.points for run in runs), key=len)
    # Only Ctrl+C leaves one run shorter than another.
    numbers = np.ma.array(np.zeros((len(runs), len(longest))), mask=True)
    for row, run in enumerate(runs):
        figures = [getattr(point, field) for point in run.points]
        if field == "score":
            # A run that is still in one long episode counts with its latest score.
            figures = list(accumulate(figures, lambda old, new: old if np.isnan(new) else new))
        numbers[row, : len(figures)] = np.array(figures, float)  # None becomes NaN.
    mean, spread = numbers.mean(0).filled(np.nan), numbers.std(0).filled(np.nan)
    low = np.maximum(mean - spread, numbers.min(0).filled(np.nan))
    high = np.minimum(mean + spread, numbers.max(0).filled(np.nan))
    xs = [getattr(point, unit) for point in longest]
    return Series(
        traits_of(Settings(name)).title, xs, mean, band=None if field == "learned" else (low, high)
    )


def _range_after_opening(
    series: Sequence[Series], reference: float | None
) -> tuple[float, float] | None:
    means = [np.asarray(each.ys, float) for each in series]
    later = np.concatenate([ys[int(_OPENING * len(ys)) :] for ys in means])
    later = later[np.isfinite(later)]
    if not later.size:
        return None
    everything = np.concatenate([*means, later if reference is None else [reference]])
    high, lowest = float(np.nanmax(everything)), float(np.nanmin(everything))
    low = max(lowest, high - max(1.5 * (high - float(later.min())), 2 * abs(high)))
    return (low, high) if low < high else None
