"""Short notices that show over any screen and then go by themselves."""

from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_text, text_width, wrap
from game.ui.layout import GAP, STAGE
from game.ui.widgets.panels import PADDING, draw_panel

WIDTH = 480
MOST_SHOWN, MOST_LINES = 3, 4
BASE_SECONDS, SECONDS_A_LETTER, LONGEST_SECONDS = 1.5, 0.05, 10.0


class Toasts:
    def __init__(self) -> None:
        self._seconds_left: dict[str, float] = {}

    def add(self, message: str) -> None:
        reading_time = BASE_SECONDS + SECONDS_A_LETTER * len(message)
        self._seconds_left.pop(message, None)
        self._seconds_left[message] = min(reading_time, LONGEST_SECONDS)

    def update(self, dt: float) -> None:
        newest = list(self._seconds_left.items())[-MOST_SHOWN:]
        self._seconds_left = {message: left - dt for message, left in newest if left > dt}

    def draw(self, canvas: Surface) -> None:
        bottom = STAGE.bottom - GAP
        for message in reversed(self._seconds_left):
            lines = wrap(message, WIDTH)[:MOST_LINES]
            width = max(map(text_width, lines), default=0) + 4 * PADDING
            box = Rect(0, 0, width, len(lines) * LINE_HEIGHT + 2 * PADDING)
            box.midbottom = (STAGE.centerx, bottom)
            inside = draw_panel(canvas, box, edge=palette.ACCENT)
            for number, line in enumerate(lines):
                pos = (inside.centerx, inside.y + number * LINE_HEIGHT)
                draw_text(canvas, line, pos, anchor="midtop")
            bottom = box.top - GAP
