"""Where the parts of the editor's screen are."""

from game.ui.layout import BODY, columns, inset, rows

GUTTER = 11

_MAIN, HELP_LINE = rows(BODY, None, 13, gap=0)
TOOLBOX, BOARD_FRAME, VERDICT = columns(_MAIN, 92, None, 140, gap=0)
BOARD = inset(BOARD_FRAME, GUTTER)
"""The gutter round it holds the buttons that resize the level."""
