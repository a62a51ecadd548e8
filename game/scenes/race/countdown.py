"""Three, two, one, go."""

import math

from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.audio.sound import Sound
from game.ui.palette import Colour

_COUNT_SECONDS, _GO_SECONDS = 0.7, 0.45
_PUNCH_SECONDS = 0.07


def draw_shout(canvas: Surface, area: Rect, words: str, colour: Colour, scale: int = 5) -> None:
    draw_text(canvas, words, area.center, colour, anchor="center", scale=scale, outline=True)


class Countdown:
    """A quick one says only "Ready", and is over in well under a second."""

    def __init__(self, sound: Sound | None, *, quick: bool) -> None:
        self._sound = sound
        self._words = ["READY"] if quick else ["1", "2", "3"]
        self._count = len(self._words) + 1
        self.left = len(self._words) * _COUNT_SECONDS

    @property
    def running(self) -> bool:
        return self.left > 0

    def update(self, dt: float, *, held: bool = False) -> None:
        """While `held`, it stops short of its last count."""
        self.left = max(
            self.left - dt, min(self.left, _COUNT_SECONDS + 1e-6) if held else -math.inf
        )
        count = max(0, math.ceil(self.left / _COUNT_SECONDS - 1e-9))
        if count < self._count and self._sound:
            self._sound.play("count" if count else "go")
        self._count = count

    def draw(self, canvas: Surface, area: Rect) -> None:
        if self.running:
            count = min(self._count, len(self._words))
            age = count * _COUNT_SECONDS - self.left
            words = self._words[count - 1]
            scale = (7 if len(words) == 1 else 4) + (age < _PUNCH_SECONDS)
            draw_shout(canvas, area, words, palette.GOLD, scale)
        elif self.left > -_GO_SECONDS:
            # It flies off, so as not to hide the first moves.
            rise = round(area.h * 0.6 * (self.left / _GO_SECONDS) ** 2)
            canvas.set_clip(area)
            draw_shout(canvas, area.move(0, -rise), "GO!", palette.LIME, 6)
            canvas.set_clip(None)
