"""The line at the foot of the editor."""

from pygame import Surface

from game.scenes.editor.layout import HELP_LINE
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_text, wrap
from game.ui.widgets.panels import PADDING

MOST_LINES = 3


def draw_help_line(canvas: Surface, words: str, problem: str) -> None:
    """A problem takes the place of the words, and as many lines as it needs to give its fix."""
    room = HELP_LINE.inflate(-2 * PADDING, 0).move(0, 1)
    lines = wrap(problem, room.w)[:MOST_LINES] if problem else [words]
    strip = HELP_LINE.union(HELP_LINE.move(0, -LINE_HEIGHT * (len(lines) - 1)))
    canvas.fill(palette.WINE if problem else palette.BACKGROUND, strip)
    for number, line in enumerate(lines, 1 - len(lines)):
        pos = room.move(0, LINE_HEIGHT * number).midleft
        draw_text(canvas, line, pos, palette.CREAM, anchor="midleft", max_width=room.w)
