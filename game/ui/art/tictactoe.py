"""One square of the tic-tac-toe board."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from game.play.tictactoe import Match
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.sprites import played, sprite
from game.ui.audio.sound import Sound
from game.ui.input.events import InputEvent
from game.ui.layout import inset
from game.ui.scene import Action, Transition
from game.ui.widgets.controls import Widget, activates
from game.ui.widgets.panels import draw_bevel
from game.world.numerals import signed

MARKS = {"X": "noughts_x", "O": "noughts_o"}
_SPARKLE_SECONDS = 0.3
_PREVIEW_ALPHA = 70


class Square(Widget):
    """`values` holds the squares to put a number on, with None for a move never tried."""

    def __init__(
        self,
        rect: Rect,
        index: int,
        match: Match,
        values: Callable[[], dict[int, float | None]],
        action: Action,
    ) -> None:
        super().__init__(rect)
        self._index, self._match, self._values, self._action = index, match, values, action
        self.mark_age = 0.0

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        return self._action() if activates(event) else None

    def draw(self, canvas: Surface, focused: bool) -> None:
        match, centre = self._match, self.rect.center
        mark, values = match.position.board[self._index], self._values()
        face = palette.PANEL_LIGHT
        if self._index in match.position.line:
            face = palette.mix(face, palette.YOU if mark == match.you else palette.RIVAL, 0.6)
        elif value := values.get(self._index):
            face = palette.mix(
                face, palette.ORANGE if value > 0 else palette.BLUE, 0.7 * abs(value)
            )
        draw_bevel(canvas, self.rect, face)
        if mark in MARKS:
            blit_centred(canvas, sprite(MARKS[mark], 2), centre)
            if self.mark_age < _SPARKLE_SECONDS:
                sparkle = played("sparkle", self.mark_age / _SPARKLE_SECONDS)
                blit_centred(canvas, sprite(sparkle, 4), centre)
        elif self._index in values:
            self._draw_value(canvas, values)
        elif focused and match.is_turn_of(match.you):
            blit_centred(canvas, sprite(MARKS[match.you], 2, alpha=_PREVIEW_ALPHA), centre)
        if self._index in match.position.line:
            draw_text(canvas, "★", (self.rect.x + 3, self.rect.y + 2), outline=True)
        if focused:
            pygame.draw.rect(canvas, palette.WHITE, inset(self.rect, -1), 2, border_radius=3)

    def _draw_value(self, canvas: Surface, values: dict[int, float | None]) -> None:
        value = values[self._index]
        text = "?" if value is None else signed(value)
        box = draw_text(canvas, text, self.rect.center, anchor="center", scale=2, shadow=True)
        worths = [round(each or 0, 2) for each in values.values()]
        if min(worths) < round(value or 0, 2) == max(worths):
            draw_text(canvas, "best", box.midbottom, palette.GOLD, anchor="midtop", shadow=True)


def blit_centred(canvas: Surface, picture: Surface, centre: tuple[int, int]) -> None:
    canvas.blit(picture, picture.get_rect(center=centre))
