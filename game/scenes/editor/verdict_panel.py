"""The panel where the solver answers: can it be won, for how much, and with how big a brain."""

import math
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from pygame import Rect, Surface

from game.play.editor.background_solver import BackgroundSolver
from game.play.editor.brain_size import factors
from game.play.editor.findings import Finding
from game.play.editor.level_report import LevelReport
from game.play.race.course import BEATS_A_SECOND, Course
from game.scenes.editor.board_marks import colour_of, sign_of
from game.scenes.editor.layout import VERDICT
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text, text_width, wrap
from game.ui.art.sprites import sprite
from game.ui.audio.sound import Sound
from game.ui.input.events import InputEvent
from game.ui.layout import GAP, columns, rows
from game.ui.palette import Colour
from game.ui.scene import Transition
from game.ui.widgets.controls import Button, Widget, activates
from game.ui.widgets.panels import draw_figure, draw_meter, draw_panel, fill_rounded, panel_inside
from game.world.level import TABLE_STATES, Cell, Level
from game.world.numerals import short
from game.world.table import Table

SLOW_STATES, HUGE_STATES = 5_000, 200_000
SCORES_HEIGHT = 54
INDENT = 9
LARGEST_WITH_SUFFIX = 10**15
_BRAIN_HELP = (
    "The situations that an AI's table must hold: the figures below multiplied, "
    "less those out of reach. A table holds a million."
)
_NO_TABLE_HELP = (
    "Nothing is wrong: it has too many situations to try them all. It plays, AIs learn it, "
    "and medals come from the best run found."
)
_MODES = (
    ("race", "▶ Race", "Race the AI on the level as it stands (F5)."),
    ("train", "Train", "See an AI learn the level as it stands (F6)."),
    ("watch", "Watch", "See a trained AI play the level as it stands (F7)."),
)

_SOLVER, _BRAIN, _PLAY = rows(VERDICT, None, 91, 22, gap=0)
_HEADLINE, _DETAILS = rows(panel_inside(_SOLVER), 13, None, gap=3)


class FindingRow(Widget):
    def __init__(self, rect: Rect, finding: Finding, show: Callable[[Cell], None]) -> None:
        super().__init__(rect, finding.message + " Click to go there." * bool(finding.cells))
        self._finding, self._show = finding, show

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if activates(event) and self._finding.cells:
            self._show(self._finding.cells[0])
        return None

    def draw(self, canvas: Surface, focused: bool) -> None:
        finding = self._finding
        if focused:
            fill_rounded(canvas, self.rect.inflate(4, 2), palette.PANEL_LIGHT)
        sign, words = columns(self.rect, INDENT, None, gap=0)
        draw_text(canvas, sign_of(finding), sign.midtop, colour_of(finding), anchor="midtop")
        draw_paragraph(canvas, finding.message, words, colour_of(finding))


class VerdictPanel:
    def __init__(
        self,
        solver: BackgroundSolver,
        show: Callable[[Cell], None],
        play: Callable[[str], Transition],
    ) -> None:
        self._solver, self._show = solver, show
        places = columns(_PLAY.inflate(-2, -4), 56, None, None, gap=1)
        self._buttons = [
            Button(label, partial(play, mode), place, help=line)
            for (mode, label, line), place in zip(_MODES, places, strict=True)
        ]
        self._buttons[0].lit = partial(_can_race, solver)

    def widgets(self) -> list[Widget]:
        report = self._solver.shown
        brain = _NO_TABLE_HELP if report and report.has_no_table else _BRAIN_HELP
        return [*self._details(), Widget(_BRAIN, brain), *self._buttons]

    def draw(self, canvas: Surface, level: Level, advice: str) -> None:
        """The advice shows where problems would, while there are none."""
        report = self._solver.shown
        draw_panel(canvas, _SOLVER)
        words, colour = _headline(report, self._solver.waited)
        fill_rounded(canvas, _HEADLINE, colour)
        draw_text(canvas, words, _HEADLINE.move(0, 1).center, palette.INK, anchor="center")
        if report and report.course:
            _draw_scores(canvas, report.course, is_exact=not report.has_no_table)
            if not report.findings:
                room = rows(_DETAILS, SCORES_HEIGHT, None, gap=2 * GAP)[1]
                draw_paragraph(canvas, advice, room, palette.SILVER)
        elif report and report.playable and self._solver.thinking:
            words = "Looking for a good run…" if report.has_no_table else "Finding the best score…"
            draw_text(canvas, words, _DETAILS.topleft, palette.TEXT_DIM)
        _draw_brain(canvas, level, report)

    def _details(self) -> list[Widget]:
        report = self._solver.shown
        if report is None:
            return []
        found: list[Widget] = []
        room = _DETAILS
        if report.playable:
            scores, room = rows(room, SCORES_HEIGHT, None)
            line = "The best race score on average, and the least for each medal."
            if report.has_no_table:
                line = "The best race score found, and the least for each medal. You may beat it."
            if report.level.random_walls or (report.world and len(report.world.starts) > 1):
                line += " These are for one draw of the walls and the start."
            found.append(Widget(scores, line))
        heights = [len(wrap(f.message, room.w - INDENT)) * LINE_HEIGHT for f in report.findings]
        # Cut the longest short until all fit; the help line still gives each in full.
        while sum(heights) + 3 * (len(heights) - 1) > room.h and max(heights) > LINE_HEIGHT:
            heights[heights.index(max(heights))] -= LINE_HEIGHT
        places = rows(room, *heights, gap=3)
        pairs = zip(places, report.findings, strict=True)
        return found + [FindingRow(place, finding, self._show) for place, finding in pairs]


def _can_race(solver: BackgroundSolver) -> bool:
    report = solver.shown
    return report is None or (report.playable and (solver.thinking or report.course is not None))


def _headline(report: LevelReport | None, waited: float) -> tuple[str, Colour]:
    if report is None:
        return "Working it out" + ("." * (int(waited * 3) % 4)), palette.LILAC
    if not report.playable:
        return "✗ Not playable yet", palette.BAD
    words = "✓ A playable shift" if report.level.is_shift else "✓ It can be won"
    return words, palette.GOLD if report.findings else palette.GOOD


def _draw_scores(canvas: Surface, course: Course, *, is_exact: bool) -> None:
    best, par, medals = rows(_DETAILS, LINE_HEIGHT, LINE_HEIGHT, 30, gap=2)
    draw_figure(
        canvas, best, "Best race score" if is_exact else "Best found", course.show(course.best)
    )
    moves, seconds = round(course.par), math.ceil(course.par / BEATS_A_SECOND)
    length = f"{short(moves)} move{'s' * (moves != 1)}, {short(seconds)} s"
    draw_figure(canvas, par, "Shift" if course.is_shift else "Route", length)
    scores = {name: course.show(score) for name, score in course.medals._asdict().items()}
    places = columns(medals, None, None, None, gap=0)
    if max(map(text_width, scores.values())) > places[0].w - GAP:
        lines = rows(medals, None, None, None, gap=0)
        for (name, score), line in zip(reversed(scores.items()), lines, strict=True):
            draw_figure(canvas, line, name.title(), score)
        return
    for (name, score), place in zip(scores.items(), places, strict=True):
        medal = sprite(f"medal_{name}")
        canvas.blit(medal, medal.get_rect(midtop=place.move(0, 2).midtop))
        draw_text(canvas, score, place.midbottom, anchor="midbottom")


def _draw_brain(canvas: Surface, level: Level, report: LevelReport | None) -> None:
    title, meter, *lines = rows(draw_panel(canvas, _BRAIN), 16, 11, *[LINE_HEIGHT] * 4, gap=2)
    causes = factors(level)
    exact = report.world.n_states if report and isinstance(report.world, Table) else None
    states = exact or math.prod(factor.times for factor in causes)
    canvas.blit(sprite("brain"), title)
    figure = _count(states)
    words = Rect(title.x + 19, title.y + 3, title.w - 19, LINE_HEIGHT)
    draw_figure(canvas, words, "Brain size", figure if exact else f"≤ {figure}")
    if report and report.has_no_table:
        fill_rounded(canvas, meter, palette.SKY)
        middle = meter.move(0, 1).center
        draw_text(canvas, "Too big to solve", middle, palette.INK, anchor="center")
    else:
        colours = (palette.GOOD, palette.GOLD, palette.ORANGE)
        colour = colours[(states > SLOW_STATES) + (states > HUGE_STATES)]
        draw_meter(canvas, meter.inflate(0, -4), math.log(max(states, 1), TABLE_STATES), colour)
    for number, (factor, line) in enumerate(zip(causes, lines, strict=False)):
        times = _count(factor.times)
        draw_figure(canvas, line, factor.cause.capitalize(), f"× {times}" if number else times)


def _count(number: int) -> str:
    if number <= TABLE_STATES:
        return f"{number:,}"
    if number < LARGEST_WITH_SUFFIX:
        return short(number)
    return f"{Decimal(number):.1e}".replace("+", "")  # A float would overflow.
