"""The watch screen's first tab: how the runs have gone, beside the exact value."""

from functools import partial

from pygame import Rect, Surface

from game.learn.exact.verdict import percent
from game.play.lab.timeline import Moment, measure, optimum_of
from game.play.lab.watching import Tally, Watching
from game.scenes.lab.board.boards import Boards
from game.scenes.lab.frame_budget import PaintCache
from game.scenes.lab.panels import inspector
from game.scenes.lab.panels.figures import FIGURES_HEIGHT, draw_figures
from game.scenes.lab.panels.side import DETAIL, UPPER
from game.scenes.lab.panels.weights import LEAST_HEIGHT, WeightsCard
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text
from game.ui.charts.chart import Series, draw_chart
from game.ui.layout import rows
from game.world.jobs import Job
from game.world.level import Level
from game.world.numerals import short
from game.world.tiles import TileEffect


class TallyPanel:
    name = "Tally"
    about = "It makes the moves it rates best, taking ties at random. It does not explore or learn."
    corner = rows(UPPER, FIGURES_HEIGHT, None, gap=0)[1]

    def __init__(self, watching: Watching, boards: Boards) -> None:
        self._watching, self._boards = watching, boards
        brain, solution = watching.brain, watching.solution
        self._level, progress = solution.world.level, brain.progress
        self._moment = Moment(0, progress.steps, progress.episodes, optimum_of(solution), None)
        self.measuring = Job(partial(measure, self._moment, brain, solution, is_over=True))
        self._chart = PaintCache()
        self.weights = WeightsCard(boards)

    def draw(self, canvas: Surface) -> None:
        draw_figures(canvas, UPPER, self._boards.pane.shown, self._moment)
        if self._boards.fills_corner:
            return
        if self.weights.pane and inspector.has_subject(self._boards):
            self.weights.draw(canvas, self.corner)
            return
        box, tally, value = self.corner, self._watching.tally, self._exact_value
        canvas.fill(palette.PANEL_LIGHT, box.move_to(h=1))
        y = box.y + 5
        for label, figure in _tally_lines(tally, self._level):
            draw_text(canvas, label, (box.x, y), palette.TEXT_DIM)
            draw_text(canvas, figure, (box.right, y), anchor="topright")
            y += LINE_HEIGHT + 2
        if value is not None and tally.is_cut_short:
            limit = f"A run stops after {self._level.step_limit:,} moves."
            words = f"{limit} The {short(value)} above is for playing on."
            draw_paragraph(canvas, words, (box.x, y, box.w, box.bottom - y), palette.TEXT_DIM)

    def draw_detail(self, canvas: Surface) -> None:
        tally, advice = (
            self._watching.tally,
            draw_paragraph(canvas, self._moment.advice, DETAIL, palette.BAD),
        )
        rect = rows(DETAIL, advice.h and advice.h + 2, None, gap=0)[1]
        if self.weights.pane and rect.h >= LEAST_HEIGHT:
            self.weights.draw(canvas, rect)
        elif tally.runs > 1:
            look = (rect, dict(tally.means), self._moment.value)
            self._chart.draw(canvas, rect, look, partial(self._paint_chart, rect=rect))
        else:
            draw_paragraph(canvas, f"{self.about} Speed up for a tally of many runs.", rect)

    @property
    def _exact_value(self) -> float | None:
        return None if self._moment.runs else self._moment.value

    def _paint_chart(self, canvas: Surface, rect: Rect) -> None:
        tally = self._watching.tally
        draw_chart(
            canvas,
            rect,
            [Series("", list(tally.means), list(tally.means.values()))],
            x_label="runs",
            y_label=f"Mean {'discounted ' * (self._level.discount < 1)}score so far",
            reference=None if tally.is_cut_short else self._exact_value,
            reference_label="exact",
        )


def _tally_lines(tally: Tally, level: Level) -> list[tuple[str, str]]:
    runs = tally.runs

    def count(number: int) -> str:
        return f"{number:,} ({percent(number / runs)})" if runs else "0"

    def mean(total: float) -> str:
        return short(round(total / runs, 9), 4) if runs else "-"

    lines = [("Runs", f"{runs:,}")]
    if not level.is_shift:
        lines.append(("Reached the exit", count(tally.exits)))
    if level.find(TileEffect.LOSES):
        lines.append(("Fell in a hole", count(tally.falls)))
    lines += [
        ("Finished the shift" if level.is_shift else "Ran out of moves", count(tally.cut_off)),
        ("Mean moves", mean(tally.moves)),
        ("Mean score", mean(tally.score)),
    ]
    return lines + [("Mean discounted score", mean(tally.discounted))] * (level.discount < 1)
