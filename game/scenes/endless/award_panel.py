"""What a race did to the run: the points that it earned, or the life that it cost."""

from pygame import Surface

from game.play.endless import Award
from game.scenes.endless.status import STATUS, draw_lives
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.layout import centred, columns
from game.ui.widgets.panels import draw_panel

_RECT = centred(480, 38).move_to(bottom=STATUS.top - 2)
_PARTS = ("The win", "The margin", "The medal")
_LEFT = ("THAT WAS YOUR LAST LIFE", "ONE LIFE LEFT", "TWO LIVES LEFT")


def draw_award(canvas: Surface, award: Award) -> None:
    *places, end = columns(draw_panel(canvas, _RECT, edge=palette.GOLD), *[None] * len(award), 150)
    for words, points, place in zip(_PARTS, award, places, strict=True):
        x, y = place.center
        draw_text(canvas, words, (x, y), palette.TEXT_DIM, anchor="midbottom")
        draw_text(canvas, f"+{points:,}", (x, y + 2), anchor="midtop")
    total = f"+{sum(award):,}"
    pos = end.move(0, 2).center
    draw_text(canvas, total, pos, palette.GOOD, anchor="center", scale=2, shadow=True)


def draw_loss(canvas: Surface, lives: int) -> None:
    hearts, words = columns(draw_panel(canvas, _RECT, edge=palette.BAD), 130, None)
    draw_lives(canvas, hearts.center, lives, scale=2)
    pos = words.move(0, 2).center
    draw_text(canvas, _LEFT[lives], pos, palette.BAD, anchor="center", scale=2, shadow=True)
