"""The watch screen: a brain plays its best, run after run, and a tally is kept."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from game.learn.exact.verdict import percent
from game.learn.solver import Solution
from game.learn.trainer import Trainer
from game.learn.training.brain import Brain
from game.play.lab.agent_view import AgentView
from game.play.lab.timeline import Moment, measure
from game.play.lab.watching import Tally, Watching
from game.scenes.context import Context
from game.scenes.lab.panels.progress import FIGURES_HEIGHT, draw_figures
from game.scenes.lab.panels.side import Page
from game.scenes.lab.screen import LabScreen
from game.scenes.lab.viewpoint import CHART_LAYERS, LAYERS, Layer, Viewpoint
from game.scenes.loading import Loading
from game.store.levels import LevelEntry
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text, wrap
from game.ui.charts.chart import Series, draw_chart
from game.ui.input.events import Command
from game.ui.layout import rows
from game.ui.scene import Pop, Replace, Scene, Shortcut, Transition
from game.world.jobs import Job
from game.world.numerals import short
from game.world.tiles import TileKind

_CHART_SECONDS = 0.2
_PICTURE_AFTER = 0.5

Train = Callable[[LevelEntry, Brain, Solution], Scene]


def watch_brain(
    context: Context,
    entry: LevelEntry,
    brain: Brain,
    solution: Solution,
    seed: int,
    train: Train,
    layers: set[Layer] | None = None,
    *,
    above_training: bool = False,
) -> Scene:
    """`train` opens a brain for training, unless it is being trained on the screen below.

    That screen stands still meanwhile, so the brain needs no copy.
    """
    # Only the layers carry over: a cell or a slice may not exist on this brain's level.
    viewpoint = None if layers is None else Viewpoint(set(layers))
    return Loading(
        context,
        entry.title,
        lambda: Watching(brain, solution, seed),
        lambda watching: WatchScreen(context, entry, watching, viewpoint, train, above_training),
    )


class WatchScreen(LabScreen):
    mode, home_page = "Watching", "Tally"
    about = (
        "The agent follows its arrows, taking tied ones at random. It does not explore or learn."
    )
    layers = tuple(layer for layer in LAYERS if layer not in CHART_LAYERS)

    def __init__(
        self,
        context: Context,
        entry: LevelEntry,
        watching: Watching,
        viewpoint: Viewpoint | None,
        train: Train,
        above_training: bool,
    ) -> None:
        self.watching, self._train, self._above_training = watching, train, above_training
        super().__init__(context, entry, watching, viewpoint)
        progress, optimum = watching.brain.progress, watching.solution.start_value
        self.moment = Moment(0, progress.steps, progress.episodes, optimum, None)
        self._measuring = Job(
            partial(measure, self.moment, watching.brain, watching.solution, is_over=True)
        )
        self._chart = Surface(self.side.detail.size)
        self._charted: int | None = None
        self._age = self._chart_age = 0.0
        self.open_page(self.home_page)
        self.refresh(0)

    def performances(self) -> list[AgentView]:
        return [self.watching.now()]

    def pages(self) -> dict[str, Page]:
        return {"View": self.view_rows, "More": self.more_rows}

    def shortcuts(self) -> list[Shortcut]:
        return [
            *super().shortcuts(),
            self.page_key("o", "View", "All the overlays"),
            self.page_key("f", "More", "More to do, and files"),
            *self.more_keys(),
        ]

    def refresh(self, dt: float) -> None:
        super().refresh(dt)
        self._age += dt
        self._chart_age += dt
        tally = self.watching.tally
        is_due = self._chart_age > _CHART_SECONDS * (1 if self.rota.has_time else 2)
        has_moved = self._chart.size != self._below_advice.size
        if self._charted is None or has_moved or (self._charted != tally.runs and is_due):
            self._charted, self._chart_age = tally.runs, 0
            self._paint_chart(tally)

    @property
    def corner(self) -> Rect:
        return rows(self.side.upper, FIGURES_HEIGHT, None, gap=0)[1]

    @property
    def _below_advice(self) -> Rect:
        detail, advice = self.side.detail, self.moment.advice
        height = (len(wrap(advice, detail.w)) * LINE_HEIGHT + 2) * bool(advice)
        return rows(detail, height, None, gap=0)[1]

    @property
    def ready(self) -> bool:
        return self._measuring.done and self._age > _PICTURE_AFTER

    def draw_home(self, canvas: Surface, rect: Rect) -> None:
        draw_figures(canvas, rect, self.boards.pane.shown, self.moment, training=False)
        if self.boards.fills_corner:
            return
        box = self.corner
        canvas.fill(palette.PANEL_LIGHT, box.move_to(h=1))
        y = box.y + 5
        for label, figure in _tally_lines(self.watching.tally, self.watching.solution):
            draw_text(canvas, label, (box.x, y), palette.TEXT_DIM)
            draw_text(canvas, figure, (box.right, y), anchor="topright")
            y += LINE_HEIGHT + 2
        rest, value = Rect(box.x, y, box.w, box.bottom - y), self.moment.value
        if value is not None and self.watching.tally.is_cut_short:
            limit = self.watching.solution.table.level.step_limit
            words = (
                f"A run stops after {limit:,} moves. The {short(value)} above is for playing on."
            )
            draw_paragraph(canvas, words, rest, palette.TEXT_DIM)

    def draw_spare_detail(self, canvas: Surface, rect: Rect) -> None:
        draw_paragraph(canvas, self.moment.advice, rect, palette.BAD)
        rect = self._below_advice
        if self.watching.tally.runs > 1:
            canvas.blit(self._chart, rect)
        else:
            draw_paragraph(canvas, f"{self.about} Speed up for a tally of many runs.", rect)

    def with_trainer(self, entry: LevelEntry, trainer: Trainer, solution: Solution) -> Transition:
        brain, seed, layers = trainer.brain, trainer.seed, self.viewpoint.layers
        return Replace(watch_brain(self.context, entry, brain, solution, seed, self._train, layers))

    def removed(self) -> None:
        self._measuring.cancel()

    def _paint_chart(self, tally: Tally) -> None:
        discounted = "discounted " * (self.watching.solution.table.level.discount < 1)
        self._chart = Surface(self._below_advice.size)
        self._chart.fill(palette.PANEL)
        draw_chart(
            self._chart,
            self._chart.get_rect(),
            [Series("", list(tally.means), list(tally.means.values()))],
            x_label="runs",
            y_label=f"Mean {discounted}score so far",
            reference=None if tally.is_cut_short else self.moment.value,
            reference_label="exact",
        )

    def _go_to_training(self) -> Transition:
        if self._above_training:
            return Pop()
        return Replace(self._train(self.entry, self.watching.brain, self.watching.solution))

    def more_keys(self) -> list[Shortcut]:
        return [
            Shortcut(Command.TRAIN, "Train", self._go_to_training),
            Shortcut(Command.RETRY, "Clear the tally", self.watching.restart, bar=False),
            *super().more_keys(),
        ]


def _tally_lines(tally: Tally, solution: Solution) -> list[tuple[str, str]]:
    level, runs = solution.table.level, tally.runs

    def count(number: int) -> str:
        return f"{number:,} ({percent(number / runs)})" if runs else "0"

    def mean(total: float) -> str:
        return short(round(total / runs, 9), 4) if runs else "-"

    lines = [("Runs", f"{runs:,}")]
    if not level.is_shift:
        lines.append(("Reached the exit", count(tally.exits)))
    if level.find(TileKind.PIT):
        lines.append(("Fell in a hole", count(tally.falls)))
    lines += [
        ("Finished the shift" if level.is_shift else "Ran out of moves", count(tally.cut_off)),
        ("Mean moves", mean(tally.moves)),
        ("Mean score", mean(tally.score)),
    ]
    return lines + [("Mean discounted score", mean(tally.discounted))] * (level.discount < 1)
