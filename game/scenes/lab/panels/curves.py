"""The two learning curves, repainted only a few times a second."""

from typing import Literal

import numpy as np
from pygame import Rect, Surface

from game.play.lab.session import TrainingSession
from game.play.lab.timeline import optimum_of
from game.play.lab.training_run import TrainingRun
from game.scenes.lab.board.boards import RUN_COLOURS, RUN_LETTERS
from game.scenes.lab.viewpoint import Layer
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.charts.chart import Plot, Series, draw_chart
from game.ui.input.events import InputEvent, Mouse, Point, PointerMove, clicked
from game.world.table import Floats

Curve = Literal["score", "value"]

_SMALLEST_CHART = 48
_REFRESH_SECONDS = 0.2
_MOST_POINTS = 50
_FEWEST_EPISODES = 5
# The first few episodes can be so bad that the rest would be a flat line.
_OUTLIERS = 0.08


class Charts:
    """A click or a drag on either turns the timeline."""

    def __init__(self, session: TrainingSession, first: Curve) -> None:
        """The `first` is the one that shows without the "curves" layer."""
        self._session, self._first = session, first
        self._charts = (CurveChart(session, "score"), CurveChart(session, "value"))

    def update(
        self, dt: float, places: list[Rect], layers: frozenset[Layer], *, has_time: bool
    ) -> None:
        places = [place for place in places if place.h >= _SMALLEST_CHART]
        wanted: list[Curve] = [self._first]
        if all(run.trainer.agent.planner for run in self._session.runs):
            wanted = ["value"]  # A planner has no score.
        elif "curves" in layers:
            wanted = ["score", "value"] if len(places) > 1 else ["value"]
        place_of = dict(zip(wanted, places, strict=False))
        by_steps = "by_steps" in layers
        for chart in self._charts:
            has_time &= not chart.update(dt, place_of.get(chart.curve), by_steps, has_time)

    def fill(self, rect: Rect) -> bool:
        return any(chart.rect == rect for chart in self._charts)

    def handle(self, event: InputEvent) -> None:
        pos = clicked(event)
        if isinstance(event, PointerMove) and Mouse.LEFT in event.held:
            pos = event.pos
        for chart in self._charts:
            if pos and (steps := chart.steps_at(pos)) is not None:
                self._session.scrub(steps)

    def draw(self, canvas: Surface) -> None:
        for chart in self._charts:
            chart.draw(canvas)


class CurveChart:
    def __init__(self, session: TrainingSession, curve: Curve) -> None:
        self._session, self.curve = session, curve
        self.rect, self._by_steps = Rect(), False
        self.plot: Plot | None = None
        self._sheet = Surface((1, 1))
        self._shape: object = None
        self._edition: object = None
        self._age = 0.0

    def update(self, dt: float, rect: Rect | None, by_steps: bool, has_time: bool) -> bool:
        """With no `rect` it is hidden. Gives whether it was painted."""
        session, self.rect = self._session, rect or Rect()
        runs = session.runs
        # Until a few episodes have ended, the value would have nothing to be drawn along.
        played = runs[0].trainer.episodes - runs[0].began.episodes
        is_early = self.curve == "value" and played < _FEWEST_EPISODES
        self._by_steps = (
            by_steps or is_early or len({run.trainer.agent.planner for run in runs}) > 1
        )
        shape = (self.rect.size, self._by_steps, session.past, *runs)
        edition = [(run.trainer.steps, run.timeline.revision) for run in runs]
        self._age += dt
        is_due = self._age >= _REFRESH_SECONDS * (1 if has_time else 2) or not session.is_running
        if not rect or (shape == self._shape and not (is_due and edition != self._edition)):
            return False
        self._shape, self._edition, self._age = shape, edition, 0
        self._sheet = Surface(rect.size)
        self._paint(self._sheet)
        return True

    def draw(self, canvas: Surface) -> None:
        if self.rect:
            canvas.blit(self._sheet, self.rect)

    def steps_at(self, pos: Point) -> int | None:
        """The step of the timeline's stop nearest to this point of the chart."""
        if not (self.plot and self.rect.collidepoint(pos)):
            return None
        x, stops = self.plot.x_at(pos[0] - self.rect.x), self._session.runs[0].timeline.stops
        return min(stops, key=lambda m: abs((m.steps if self._by_steps else m.episodes) - x)).steps

    def _paint(self, sheet: Surface) -> None:
        session, runs = self._session, self._session.runs
        points = [self._points(run) for run in runs]
        series = [
            Series(RUN_LETTERS[number] * (len(runs) > 1), xs, ys, RUN_COLOURS[number])
            for number, (xs, ys) in enumerate(points)
        ]
        shown, moment = session.shown(runs[0])
        is_value = self.curve == "value"
        optimum = optimum_of(shown.solution) if is_value else None
        is_sampled = optimum is None or any(m.runs for run in runs for m in run.timeline.moments)
        value_name = f"{'Sampled' if is_sampled else 'Exact'} value of its arrows"
        ends = [run.trainer.steps if self._by_steps else run.trainer.episodes for run in runs]
        first = runs[0].began
        start = first.steps if self._by_steps else first.episodes
        cursor = None
        if session.past is not None and moment:
            cursor = moment.steps if self._by_steps else moment.episodes
        unit = "sweeps" if runs[0].trainer.agent.planner else "episodes"
        known = np.concatenate([ys[np.isfinite(ys)] for _, ys in points])
        sheet.fill(palette.PANEL)
        self.plot = draw_chart(
            sheet,
            sheet.get_rect(),
            series,
            x_label="steps" if self._by_steps else unit,
            y_label=value_name if is_value else "Score while exploring",
            reference=optimum,
            cursor=cursor,
            x_range=(start, max(*ends, start + _FEWEST_EPISODES)),
            y_range=_range_of(known, optimum),
        )
        if not known.size:
            words = "No episode has ended " + ("since it was loaded" if first.steps else "yet")
            if is_value:
                words = "None while it may never finish" if moment else "Measuring…"
            place = self.plot.area.move(0, -4).midbottom
            draw_text(sheet, words, place, palette.STEEL, anchor="midbottom", outline=True)

    def _points(self, run: TrainingRun) -> tuple[Floats, Floats]:
        if self.curve == "score":
            curve = run.trainer.curve()
            # Means over longer stretches, as single episodes are mostly luck.
            firsts = np.arange(0, len(curve.scores), len(curve.scores) // _MOST_POINTS + 1)
            counts = np.diff(firsts, append=len(curve.scores))
            xs = (curve.steps if self._by_steps else curve.episodes)[firsts + counts - 1]
            return xs, np.add.reduceat(curve.scores, firsts) / counts
        measured = [moment for moment in run.timeline.moments if moment.measured]
        # Of the moments within one episode, the last stands for it.
        values = {m.steps if self._by_steps else m.episodes: m.value for m in measured}
        return np.array(list(values), float), np.array(list(values.values()), float)


def _range_of(values: Floats, optimum: float | None) -> tuple[float, float] | None:
    if not values.size:
        return None
    least, high = (
        float(values.min()),
        float(values.max(initial=-np.inf if optimum is None else optimum)),
    )
    usual = float(np.quantile(values, _OUTLIERS if optimum is None else 0.3))
    reach = max(high - usual, abs(high))
    return max(least, high - 2 * reach) if reach else least, high
