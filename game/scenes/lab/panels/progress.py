"""The training screen's first tab: the figures, any advice, the charts and some tips."""

from pygame import Rect, Surface

from game.learn.solver import Solution
from game.play.lab.session import TrainingSession
from game.play.lab.training_run import TrainingRun
from game.scenes.context import Context
from game.scenes.lab.board.boards import RUN_COLOURS, RUN_LETTERS, Boards
from game.scenes.lab.panels import inspector
from game.scenes.lab.panels.curves import Charts
from game.scenes.lab.panels.figures import BRIEF_HEIGHT, FIGURES_HEIGHT, caveat, draw_figures
from game.scenes.lab.panels.side import DETAIL, UPPER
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
        self._cheered: set[tuple[TrainingRun, Solution]] = set()

    @property
    def corner(self) -> Rect:
        return self._parts()[2]

    def update(self, dt: float, *, is_open: bool, has_time: bool) -> None:
        boards = self._boards
        places = [self.corner] * (is_open and not boards.fills_corner)
        places += [DETAIL] * (not inspector.has_subject(boards))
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
        draw_paragraph(canvas, self._advice(), self._parts()[1], palette.BAD)

    def draw_detail(self, canvas: Surface) -> None:
        if self.charts.fill(DETAIL):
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
        lines = min(len(wrap(self._advice(), UPPER.w)), _MOST_ADVICE_LINES)
        return rows(UPPER, figures, lines * LINE_HEIGHT + 2 * bool(lines), None, gap=0)

    def _advice(self) -> str:
        """The chosen agent's trouble, or else the other's."""
        runs, chosen = list(enumerate(self._session.runs)), self._boards.chosen
        for number, run in runs[chosen:] + runs[:chosen]:
            if (moment := self._session.verdict(run)) and moment.advice:
                return self._letter(number) + moment.advice
        return ""

    def _letter(self, number: int) -> str:
        return f"{RUN_LETTERS[number]}: " * (len(self._session.runs) > 1)
