"""What the screens of a run share: its status, what a race did to it, and their backdrop."""

from functools import cache

from pygame import Surface

from game.play.endless import LIVES, Award, EndlessRun
from game.scenes.race.hud import FOOT
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.sprites import sprite
from game.ui.layout import centred, columns
from game.ui.widgets.panels import PADDING, dim, draw_bevel, draw_panel

STATUS = FOOT.move_to(w=184).move_to(right=FOOT.right)
_LIFE_STEP = 13
_AWARD = centred(480, 38).move_to(bottom=STATUS.top - 2)
_PARTS = ("The win", "The margin", "The medal")
_LEFT = ("THAT WAS YOUR LAST LIFE", "ONE LIFE LEFT", "TWO LIVES LEFT")


def draw_lives(canvas: Surface, centre: tuple[int, int], lives: int, scale: int = 1) -> None:
    for life in range(LIVES):
        picture = sprite("life" if life < lives else "life_lost", scale)
        x = centre[0] + (life - LIVES // 2) * _LIFE_STEP * scale
        canvas.blit(picture, picture.get_rect(center=(x, centre[1])))


def draw_status(canvas: Surface, run: EndlessRun, stage: int) -> None:
    draw_bevel(canvas, STATUS, palette.DUSK)
    inside = STATUS.inflate(-2 * PADDING, 0)
    draw_text(canvas, f"STAGE {stage}", inside.midleft, anchor="midleft", shadow=True)
    draw_lives(canvas, (inside.x + 72, inside.centery), run.lives)
    total = f"TOTAL {run.points:,}"
    draw_text(canvas, total, inside.midright, palette.GOLD, anchor="midright", shadow=True)


def draw_award(canvas: Surface, award: Award) -> None:
    *places, end = columns(draw_panel(canvas, _AWARD, edge=palette.GOLD), *[None] * len(award), 150)
    for words, points, place in zip(_PARTS, award, places, strict=True):
        x, y = place.center
        draw_text(canvas, words, (x, y), palette.TEXT_DIM, anchor="midbottom")
        draw_text(canvas, f"+{points:,}", (x, y + 2), anchor="midtop")
    total = f"+{sum(award):,}"
    pos = end.move(0, 2).center
    draw_text(canvas, total, pos, palette.GOOD, anchor="center", scale=2, shadow=True)


def draw_loss(canvas: Surface, lives: int) -> None:
    hearts, words = columns(draw_panel(canvas, _AWARD, edge=palette.BAD), 130, None)
    draw_lives(canvas, hearts.center, lives, scale=2)
    pos = words.move(0, 2).center
    draw_text(canvas, _LEFT[lives], pos, palette.BAD, anchor="center", scale=2, shadow=True)


@cache
def backdrop() -> Surface:
    picture = Surface(sprite("title_backdrop").size)
    picture.blit(sprite("title_backdrop"))
    dim(picture)
    return picture
