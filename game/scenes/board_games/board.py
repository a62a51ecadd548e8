"""The board on screen: a place to click for each move, pieces that drop, and the robot's values."""

import math
from collections.abc import Callable

import pygame
from pygame import Surface

from game.learn.board_games.rules import SIDES, Position, Rules, Side
from game.ui import palette
from game.ui.art.board_games import blit_centred, board_layers, board_rect, cells, piece
from game.ui.art.font import draw_text
from game.ui.art.sprites import looped, played, sprite
from game.ui.audio.sound import Sound
from game.ui.input.events import Command, InputEvent, Point, Press, clicked
from game.ui.layout import inset
from game.ui.scene import Transition
from game.ui.widgets.controls import Widget
from game.world.numerals import signed

_GRAVITY = 3400  # Pixels a second, each second.
_BOUNCE_SECONDS, _BOUNCE_HEIGHT = 0.16, 7
_SPARKLE_SECONDS = 0.3
_HAND_HEIGHT, _HAND_SPEED = 19, 22
_PREVIEW_ALPHA = 70


class MoveButton(Widget):
    def __init__(self, rules: Rules, move: int, choose: Callable[[int], None]) -> None:
        rect = cells(rules)[move]
        if rules.gravity:
            rect = rect.move(0, -rect.h).union(cells(rules)[move - rules.width])
        super().__init__(rect)
        self.move, self._choose = move, choose
        self._commands = (Command.CONFIRM, Command.DOWN) if rules.gravity else (Command.CONFIRM,)

    def uses(self, press: Press) -> bool:
        return press.command in self._commands

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if clicked(event) or (isinstance(event, Press) and not event.repeat):
            self._choose(self.move)
        return None


class BoardView:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._cells, self._rect = rules, cells(rules), board_rect(rules)
        self._clock = 0.0
        self._placed_at: dict[int, float] = {}
        self._emptied, self._emptied_at = "", 0.0
        self._hand = pygame.Vector2(self._rect.centerx, self._rect.top - _HAND_HEIGHT)

    def place(self, cell: int) -> float:
        """Gives the seconds until the piece lands."""
        self._placed_at[cell] = self._clock
        return self._fall_seconds(cell)

    def empty(self, position: Position) -> None:
        """Discs fall out of the foot of the rack."""
        self._placed_at.clear()
        self._emptied, self._emptied_at = position.board * self._rules.gravity, self._clock

    def update(self, dt: float, aim: int | None) -> None:
        self._clock += dt
        if aim is not None:
            self._hand.x += (self._cells[aim].centerx - self._hand.x) * min(1, _HAND_SPEED * dt)

    def draw(
        self, canvas: Surface, position: Position, aim: int | None, values: dict[int, float]
    ) -> None:
        """`aim` is the move that the side to play is about to make."""
        back, front = board_layers(self._rules)
        canvas.blit(back, self._rect)
        for move, value in values.items():
            tint = palette.ORANGE if value > 0 else palette.BLUE
            cell = inset(self._cells[position.moves[move]], 4)
            canvas.fill(palette.mix(palette.NIGHT, tint, 0.8 * abs(value)), cell)
        if aim in position.moves and not values:
            preview = piece(self._rules, position.turn, alpha=_PREVIEW_ALPHA)
            blit_centred(canvas, preview, self._cells[position.moves[aim]].center)
        self._draw_pieces(canvas, position)
        canvas.blit(front, self._rect)
        self._draw_values(canvas, position, values)
        self._draw_last_move(canvas, position)
        if aim is not None and position.moves:
            self._draw_aim(canvas, position.turn, aim)

    def _draw_pieces(self, canvas: Surface, position: Position) -> None:
        fallen = round(_GRAVITY * (self._clock - self._emptied_at) ** 2 / 2)
        for side in SIDES:
            picture = piece(self._rules, side)
            for cell, rect in enumerate(self._cells):
                if position.board[cell] == side:
                    blit_centred(canvas, picture, self._centre_of(cell))
                if self._emptied[cell : cell + 1] == side and fallen < canvas.height:
                    blit_centred(canvas, picture, rect.move(0, fallen).center)

    def _fall_seconds(self, cell: int) -> float:
        drop = self._cells[cell].centery - self._hand.y
        return math.sqrt(2 * drop / _GRAVITY) if self._rules.gravity else 0.0

    def _since_landing(self, cell: int) -> float:
        return self._clock - self._placed_at.get(cell, -math.inf) - self._fall_seconds(cell)

    def _centre_of(self, cell: int) -> Point:
        (x, y), since = self._cells[cell].center, self._since_landing(cell)
        if since < 0:
            return x, round(self._hand.y + _GRAVITY * (since + self._fall_seconds(cell)) ** 2 / 2)
        return x, round(y - _BOUNCE_HEIGHT * math.sin(math.pi * min(since / _BOUNCE_SECONDS, 1)))

    def _draw_values(self, canvas: Surface, position: Position, values: dict[int, float]) -> None:
        rounded, scale = [round(value, 2) for value in values.values()], 2 - self._rules.gravity
        for move, value in values.items():
            best = min(rounded) < round(value, 2) == max(rounded)
            ink = palette.GOLD if best else palette.TEXT
            centre = self._cells[position.moves[move]].center
            box = draw_text(
                canvas, signed(value), centre, ink, anchor="center", scale=scale, outline=True
            )
            if best:
                draw_text(canvas, "★", box.midbottom, ink, anchor="midtop", outline=True)

    def _draw_last_move(self, canvas: Surface, position: Position) -> None:
        last = next(reversed(self._placed_at), None)
        if last is None or (since := self._since_landing(last)) < 0:
            return
        if since < _SPARKLE_SECONDS:
            sparkle = sprite(played("sparkle", since / _SPARKLE_SECONDS), 3)
            blit_centred(canvas, sparkle, self._cells[last].center)
        colour = palette.LIME if int(since * 4) % 2 else palette.GOLD
        for number, cell in enumerate(position.line):
            rect = inset(self._cells[cell], 0 if self._rules.gravity else 4)
            pygame.draw.rect(canvas, colour, rect, 4, border_radius=20)
            twinkle = sprite(looped("sparkle", since + number / 5), 2)
            blit_centred(canvas, twinkle, inset(rect, 6).topright)

    def _draw_aim(self, canvas: Surface, side: Side, aim: int) -> None:
        if self._rules.gravity:
            x, y = self._hand.x, self._hand.y + 1.5 * math.sin(5 * self._clock)
            blit_centred(canvas, piece(self._rules, side), (round(x), round(y)))
        else:
            pygame.draw.rect(canvas, palette.GOLD, inset(self._cells[aim], 5), 2, border_radius=6)
