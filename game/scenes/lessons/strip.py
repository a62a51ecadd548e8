"""The panel above the board: a page's words, and the task in hand."""

import re
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.play.lessons.attempt import Attempt
from game.play.lessons.lesson import TERM, Lesson
from game.scenes.context import Context
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text, text_width, wrap
from game.ui.input.events import Command
from game.ui.layout import GAP, columns, rows
from game.ui.palette import Colour
from game.ui.widgets.panels import PADDING, draw_panel, draw_well, panel_inside

KEYS = {
    "{run}": Command.PAUSE,
    "{step}": Command.WAIT,
    "{arrows}": Command.ARROWS,
    "{watch}": Command.WATCH,
    "{restart}": Command.RETRY,
    "{next}": Command.CONFIRM,
}
"""These stand for keys that the user can remap."""
STRAYED = "You changed the experiment. Play on, or press {restart} to redo the page."

_TASK_HEIGHT = 2 * LINE_HEIGHT + 4
_MOST_LINES, _LINE_PITCH = 10, LINE_HEIGHT + 2
_MARK_WIDTH = 13


def with_keys(context: Context, text: str) -> str:
    for name, command in KEYS.items():
        text = text.replace(name, context.key_name(command))
    return text


def strip_height(context: Context, lesson: Lesson, width: int) -> int:
    """Enough for its longest page, so that the board stays still from one page to the next."""
    texts = (with_keys(context, text) for page in lesson.pages for text in (page.text, page.result))
    lines = max(len(wrap(TERM.sub(r"\1", text), width - 2 * PADDING)) for text in texts)
    return min(lines, _MOST_LINES) * _LINE_PITCH + 2 + _TASK_HEIGHT + 2 * PADDING


class Strip:
    def __init__(self, context: Context, rect: Rect, attempt: Attempt) -> None:
        self._context, self._rect, self._attempt = context, rect, attempt
        self._words, foot = rows(panel_inside(rect), None, _TASK_HEIGHT, gap=0)
        self._task, self.previous, self.next = columns(foot, None, 16, 44, gap=2)

    def draw(self, canvas: Surface) -> None:
        attempt, page = self._attempt, self._attempt.page
        draw_panel(canvas, self._rect, edge=palette.EDGE if attempt.task else palette.GREEN)
        words = page.text if attempt.task else page.result or page.text
        _draw_words(canvas, with_keys(self._context, words), self._words)
        if attempt.task is None:
            self._draw_task(
                canvas, "✓", "Done! Above is what happened. Press {next} to go on.", palette.GOOD
            )
        elif attempt.strayed:
            self._draw_task(canvas, "!", STRAYED, palette.TEXT_DIM)
        else:
            self._draw_task(canvas, "▶", attempt.task.say, palette.CREAM)

    def _draw_task(self, canvas: Surface, mark: str, text: str, colour: Colour) -> None:
        attempt = self._attempt
        inside = draw_well(canvas, self._task, palette.ACCENT if mark == "▶" else palette.EDGE)
        room = inside.inflate(-GAP, -2)
        if (count := attempt.count) and not attempt.strayed:
            filled = round(inside.w * min(count[0] / count[1], 1))
            pygame.draw.rect(canvas, palette.PANEL_LIGHT, inside.move_to(w=filled))
            tally = "{:,}/{:,}".format(*count)
            draw_text(canvas, tally, room.midright, palette.GOLD, anchor="midright")
            room.w -= text_width(f"{count[1]:,}/{count[1]:,}") + GAP
        sign, body = columns(room, _MARK_WIDTH, None, gap=0)
        draw_text(
            canvas, mark, sign.center, palette.GOLD if attempt.task else colour, anchor="center"
        )
        text = with_keys(self._context, text)
        if len(wrap(text, body.w)) == 1:
            draw_text(canvas, text, body.midleft, colour, anchor="midleft")
        else:
            draw_paragraph(canvas, text, body, colour)


def _draw_words(canvas: Surface, text: str, rect: Rect) -> None:
    for x, line, piece, is_term in _pieces(text, rect.w, rect.h // _LINE_PITCH):
        colour = palette.GOLD if is_term else palette.TEXT
        drawn = draw_text(canvas, piece, (rect.x + x, rect.y + line * _LINE_PITCH), colour)
        if is_term:
            pygame.draw.rect(canvas, palette.RUST, (drawn.x, drawn.bottom - 1, drawn.w, 1))


@lru_cache(maxsize=4)
def _pieces(text: str, width: int, most_lines: int) -> list[tuple[int, int, str, bool]]:
    """Each stretch of one line that is all a term, or all not: (x, line, words, is a term)."""
    parts = TERM.split(text)
    in_term = iter(n % 2 == 1 for n, part in enumerate(parts) for _ in re.findall(r"\S", part))
    pieces = []
    for number, line in enumerate(wrap("".join(parts), width)[:most_lines]):
        flags = "".join(" " if c.isspace() else "pt"[next(in_term, False)] for c in line)
        for run in re.finditer(r"p(?:[p ]*p)?|t(?:[t ]*t)?", flags):
            piece = line[run.start() : run.end()]
            x = text_width(line[: run.end()]) - text_width(piece)
            pieces.append((x, number, piece, run[0][0] == "t"))
    return pieces
