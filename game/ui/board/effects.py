"""Short-lived pictures and floating words on a board."""

from dataclasses import dataclass

from pygame import Surface

from game.ui import palette
from game.ui.art.font import draw_text, text_width
from game.ui.art.sprites import TILE, played
from game.ui.board.camera import Point
from game.ui.board.view import BoardView
from game.ui.palette import Colour
from game.world.numerals import short

BURST_SECONDS, WORDS_SECONDS = 0.45, 0.9
_RISE, _WORDS_ABOVE, _HEADROOM = 14, 17, 40
_MOST = 24
_FAINT = 130


@dataclass
class _Effect:
    name: str
    position: Point
    seconds: float
    colour: Colour | None = None  # With one, `name` is words to float rather than a sprite.
    age: float = 0.0
    points: float = 0.0

    @property
    def is_number(self) -> bool:
        return self.name[0] in "+-"


class Effects:
    """With a `tint` they are a rival's: small, faint and in its colour."""

    def __init__(self, tint: Colour | None = None) -> None:
        self._tint = tint
        self._effects: list[_Effect] = []

    def burst(self, name: str, position: Point, seconds: float = BURST_SECONDS) -> None:
        """Plays an animation once."""
        self._effects.append(_Effect(name, position, seconds))

    def say(self, words: str, position: Point, colour: Colour = palette.TEXT) -> None:
        """Floats words up from a cell, in place of any of their kind that are there."""
        new = _Effect(words, position, WORDS_SECONDS, colour)
        self._effects = [
            old
            for old in self._effects
            if not (old.colour and (old.position, old.is_number) == (position, new.is_number))
        ]
        self._effects.append(new)

    def points(self, reward: float, position: Point) -> None:
        """Small points, such as a bed's, never cut larger ones short."""
        if any(e.position == position and abs(e.points) > abs(reward) for e in self._effects):
            return
        colour = palette.GOOD if reward > 0 else palette.BAD
        self.say("+" * (reward > 0) + short(reward), position, colour)
        self._effects[-1].points = reward

    def clear(self) -> None:
        self._effects.clear()

    def update(self, dt: float) -> None:
        for effect in self._effects:
            effect.age += dt
        self._effects = [e for e in self._effects[-_MOST:] if e.age < e.seconds]

    def draw(self, canvas: Surface, view: BoardView) -> None:
        camera = view.camera
        for effect in self._effects:
            progress = effect.age / effect.seconds
            if effect.colour is None:
                alpha = _FAINT if self._tint else 255
                view.draw_sprite(canvas, played(effect.name, progress), effect.position, alpha)
                continue
            if not camera.rect_of(effect.position).inflate(TILE, TILE).colliderect(camera.area):
                continue
            x, y = camera.centre_of(effect.position)
            large = camera.cell_size > 2 * TILE or (effect.is_number and camera.cell_size > TILE)
            scale = 2 if large and not self._tint else 1
            # Words ride above the points that rise from the same cell.
            y = max(y - camera.cell_size // 3, camera.area.top + _HEADROOM)
            y -= 0 if effect.is_number else _WORDS_ABOVE
            half = text_width(effect.name, scale=scale) // 2 + 2
            x = max(camera.area.left + half, min(x, camera.area.right - half))
            pos = (x, y - round(_RISE * (1 - (1 - progress) ** 2)))
            words, ink = effect.name, self._tint or effect.colour
            with view.clipped(canvas):
                draw_text(canvas, words, pos, ink, anchor="center", scale=scale, outline=True)
