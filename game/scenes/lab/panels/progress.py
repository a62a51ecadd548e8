"""The training screen's first tab: the figures, any advice, the charts and some tips."""

from pygame import Rect, Surface

from game.learn.solver import Solution, Unsolved
from game.play.lab.session import TrainingSession
from game.play.lab.training_run import TrainingRun
from game.scenes.context import Context
from game.scenes.lab.board.boards import RUN_COLOURS, RUN_LETTERS, Boards
from game.scenes.lab.panels import inspector
from game.scenes.lab.panels.curves import Charts
from game.scenes.lab.panels.figures import BRIEF_HEIGHT, FIGURES_HEIGHT, caveat, draw_figures
from game.scenes.lab.panels.side import DETAIL, UPPER
from game.scenes.lab.panels.weights import WeightsCard
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, wrap
from game.ui.input.events import Command
from game.ui.layout import rows

_MOST_ADVICE_LINES = 4


class ProgressPanel:
    name = "Progress"

    def __init__(
        self, context: Context, session: TrainingSession, boards: Boards, *, by_value: bool
    ) -> None:
        self._context, self._session, self._boards = context, session, boards
        self.charts = Charts(session, "value" if by_value else "score")
        self.weights = WeightsCard(boards)
        self._cheered: set[tuple[TrainingRun, Solution | Unsolved]] = set()

    @property
    def corner(self) -> Rect:
        return self._parts()[2]

    def update(self, dt: float, *, is_open: bool, has_time: bool) -> None:
        boards = self._boards
        has_weights = self.weights.pane is not None
        places = [self.corner] * (is_open and not (boards.fills_corner or has_weights))
        places += [self._detail_parts()[1]] * (
            not (inspector.has_subject(boards) or self.weights.pointed)
        )
        self.charts.update(dt, places, boards.layers, has_time=has_time)
        learned = {(run, run.solution) for run in self._session.runs if run.learned}
        if learned - self._cheered:
            self._cheered = learned
            self._context.sound.play("learned")

    def draw(self, canvas: Surface) -> None:
        session = self._session
        for n, run in enumerate(session.runs):
            place = UPPER.move(0, n * BRIEF_HEIGHT)
            draw_figures(canvas, place, *session.shown(run), self._letter(n), RUN_COLOURS[n])
        if not self.weights.pane:
            draw_paragraph(canvas, self._advice(), self._parts()[1], palette.BAD)
        elif not self._boards.fills_corner:
            self.weights.draw(canvas, self.corner)

    def draw_detail(self, canvas: Surface) -> None:
        advice, chart = self._detail_parts()
        if advice.h:
            draw_paragraph(canvas, self._advice(), advice, palette.BAD)
        if self.charts.fill(chart):
            return
        shown, chosen = self._boards.pane.shown, self._boards.chosen
        step, watch = map(self._context.key_name, (Command.WAIT, Command.WATCH))
        tips = f"Point at a cell to see what it knows, or press {step} to take one step at a time."
        paragraphs = [(shown.brain.agent.summary, palette.TEXT), (tips, palette.TEXT_DIM)]
        if self._session.driving:
            paragraphs = [("You choose the moves. Each will be explained here.", palette.TEXT)]
        elif any(run.learned for run in self._session.runs[chosen : chosen + 1]):
            name = RUN_LETTERS[chosen] if len(self._session.runs) > 1 else "It"
            news = f"{name} has learned the level{caveat(shown)}. {watch} watches it play its best."
            paragraphs.insert(0, (news, palette.GOLD))
        top = DETAIL.top
        for words, colour in paragraphs:
            if top + len(wrap(words, DETAIL.w)) * LINE_HEIGHT <= DETAIL.bottom:
                top = draw_paragraph(canvas, words, DETAIL.move_to(top=top), colour).bottom + 5

    def _parts(self) -> list[Rect]:
        """For the figures, the advice and a chart."""
        figures = FIGURES_HEIGHT if len(self._session.runs) == 1 else 2 * BRIEF_HEIGHT
        return rows(UPPER, figures, 0 if self.weights.pane else self._advice_height(), None, gap=0)

    def _detail_parts(self) -> list[Rect]:
        """For the advice, when the weights have taken its place above, and a chart."""
        return rows(DETAIL, self._advice_height() if self.weights.pane else 0, None, gap=0)

    def _advice_height(self) -> int:
        lines = min(len(wrap(self._advice(), UPPER.w)), _MOST_ADVICE_LINES)
        return lines * LINE_HEIGHT + 2 * bool(lines)

    def _advice(self) -> str:
        """The chosen agent's trouble, or else the other's."""
        runs, chosen = list(enumerate(self._session.runs)), self._boards.chosen
        for number, run in runs[chosen:] + runs[:chosen]:
            if (moment := self._session.verdict(run)) and moment.advice:
                return self._letter(number) + moment.advice
        return ""

    def _letter(self, number: int) -> str:
        return f"{RUN_LETTERS[number]}: " * (len(self._session.runs) > 1)
