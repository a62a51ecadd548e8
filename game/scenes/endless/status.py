"""The stage, the lives and the total, in the corner of every screen of a run."""

from pygame import Rect, Surface

from game.play.endless import LIVES, EndlessRun
from game.scenes.race.hud import FOOT
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.sprites import sprite
from game.ui.widgets.panels import PADDING, draw_bevel

STATUS = FOOT.move_to(w=184).move_to(right=FOOT.right)
_LIFE_STEP = 13


def draw_lives(canvas: Surface, centre: tuple[int, int], lives: int, scale: int = 1) -> None:
    for life in range(LIVES):
        picture = sprite("life" if life < lives else "life_lost", scale)
        x = centre[0] + (life - LIVES // 2) * _LIFE_STEP * scale
        canvas.blit(picture, picture.get_rect(center=(x, centre[1])))


def draw_status(canvas: Surface, run: EndlessRun, stage: int, rect: Rect = STATUS) -> None:
    draw_bevel(canvas, rect, palette.DUSK)
    inside = rect.inflate(-2 * PADDING, 0)
    draw_text(canvas, f"STAGE {stage}", inside.midleft, anchor="midleft", shadow=True)
    draw_lives(canvas, (inside.x + 72, inside.centery), run.lives)
    total = f"TOTAL {run.points:,}"
    draw_text(canvas, total, inside.midright, palette.GOLD, anchor="midright", shadow=True)
