"""What every screen is made of: bevelled panels, bars and key caps."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import draw_text, text_width
from game.ui.input.events import Point
from game.ui.layout import SCREEN, STAGE, TITLE_BAR, inset
from game.ui.palette import INK, Colour, mix

PADDING = 6
HEADING_HEIGHT = 16
CAP_HEIGHT = 12


def fill_rounded(canvas: Surface, rect: Rect, colour: Colour) -> None:
    """A rectangle without its four corner pixels."""
    pygame.draw.rect(canvas, colour, rect.inflate(0, -2))
    for y in (rect.top, rect.bottom - 1):
        pygame.draw.rect(canvas, colour, (rect.x + 1, y, rect.w - 2, 1))


@lru_cache(maxsize=96)
def _slab(size: Point, face: Colour, outline: Colour, inlay: Colour | None = None) -> Surface:
    """Kept because SDL copies a large rectangle several times faster than it fills one."""
    slab = Surface(size, 0, 32)
    slab.fill(outline)
    top = inset(slab.get_rect(), 1)
    pygame.draw.rect(slab, face, top)
    if face != palette.BACKGROUND:
        pygame.draw.rect(slab, mix(face, palette.WHITE, 0.25), top.move_to(h=1))
        pygame.draw.rect(slab, mix(face, INK, 0.45), top.move_to(h=1).move(0, top.h - 1))
    if inlay:
        pygame.draw.rect(slab, INK, inset(top, 2))
        fill_rounded(slab, inset(top, 2), inlay)
    return slab


def draw_bevel(
    canvas: Surface, rect: Rect, face: Colour, outline: Colour = INK, inlay: Colour | None = None
) -> None:
    """A raised slab, lit from above, without its four corner pixels."""
    if rect.w > 1 and rect.h > 1:
        slab, (x, y, width, height) = _slab(rect.size, face, outline, inlay), rect
        canvas.blit(slab, (x, y + 1), (0, 1, width, height - 2))
        for row in (0, height - 1):
            canvas.blit(slab, (x + 1, y + row), (1, row, width - 2, 1))


def clear(canvas: Surface) -> None:
    """Paints the whole stage in the background colour."""
    canvas.blit(_slab(STAGE.size, palette.BACKGROUND, palette.BACKGROUND))


def draw_well(canvas: Surface, rect: Rect, edge: Colour = palette.PANEL_LIGHT) -> Rect:
    """A sunken box for a picture, a chart or a field. Returns its inside."""
    draw_bevel(canvas, rect, palette.BACKGROUND, edge)
    return inset(rect, 1)


def panel_inside(rect: Rect, *, titled: bool = False) -> Rect:
    """Where the contents of a panel go."""
    inside, heading = inset(rect, PADDING), HEADING_HEIGHT * titled
    return Rect(inside.x, inside.y + heading, inside.w, inside.h - heading)


def draw_panel(canvas: Surface, rect: Rect, title: str = "", edge: Colour = palette.EDGE) -> Rect:
    """Returns `panel_inside`."""
    draw_bevel(canvas, rect, edge, INK, palette.PANEL)
    if title:
        band = Rect(rect.x + 3, rect.y + 3, rect.w - 6, HEADING_HEIGHT - 1)
        pygame.draw.rect(canvas, palette.PANEL_LIGHT, band)
        pos = (band.x + PADDING - 2, band.centery + 1)
        width = band.w - 2 * PADDING
        draw_text(canvas, title, pos, palette.GOLD, anchor="midleft", shadow=True, max_width=width)
    return panel_inside(rect, titled=bool(title))


def draw_title_bar(canvas: Surface, title: str, detail: str = "") -> None:
    """The screen's name on the left, and something dimmer on the right."""
    draw_bevel(canvas, TITLE_BAR.inflate(4, 1).move_to(bottom=TITLE_BAR.bottom), palette.DUSK)
    y, room = TITLE_BAR.centery, TITLE_BAR.w - 3 * PADDING
    if detail:
        pos = (TITLE_BAR.right - PADDING, y)
        room -= draw_text(
            canvas, detail, pos, palette.TEXT_DIM, anchor="midright", max_width=room // 2
        ).w
    draw_text(
        canvas, title, (PADDING, y), palette.GOLD, anchor="midleft", shadow=True, max_width=room
    )


def draw_meter(canvas: Surface, rect: Rect, share: float, colour: Colour = palette.ACCENT) -> None:
    """A bar filled from the left to this share of its length."""
    bar = draw_well(canvas, rect, palette.EDGE)
    bar.w = round(bar.w * min(max(share, 0.0), 1.0))
    pygame.draw.rect(canvas, colour, bar)
    pygame.draw.rect(canvas, mix(colour, palette.WHITE, 0.45), (*bar.topleft, bar.w, 1))


def draw_figure(
    canvas: Surface, line: Rect, name: str, value: str, ink: Colour = palette.CREAM
) -> None:
    """A dim name on the left, which gives way to its value on the right."""
    used = draw_text(canvas, value, line.topright, ink, anchor="topright")
    draw_text(canvas, name, line.topleft, palette.TEXT_DIM, max_width=line.w - used.w - 3)


def key_cap_width(label: str) -> int:
    return max(CAP_HEIGHT, text_width(label) + 6)


@lru_cache(maxsize=128)
def _blank_key_cap(width: int, lit: bool) -> Surface:
    cap = Surface((width, CAP_HEIGHT), pygame.SRCALPHA)
    fill_rounded(cap, cap.get_rect(), palette.RUST if lit else palette.PLUM)
    fill_rounded(cap, cap.get_rect(h=CAP_HEIGHT - 1), palette.GOLD if lit else palette.LILAC)
    return cap


def draw_key_cap(canvas: Surface, label: str, topleft: Point, *, lit: bool = False) -> Rect:
    cap = Rect(topleft, (key_cap_width(label), CAP_HEIGHT))
    canvas.blit(_blank_key_cap(cap.w, lit), cap)
    draw_text(canvas, label, (cap.centerx, cap.centery), INK, anchor="center")
    return cap


def draw_chevron(canvas: Surface, centre: Point, step: Point, colour: Colour) -> None:
    """A small triangle that points along `step`."""
    (x, y), (dx, dy) = centre, step
    tip, back_x, back_y = (x + 2 * dx, y + 2 * dy), x - dx, y - dy
    base = [(back_x + 3 * dy, back_y + 3 * dx), (back_x - 3 * dy, back_y - 3 * dx)]
    pygame.draw.polygon(canvas, colour, [tip, *base])


def dim(canvas: Surface) -> None:
    """Darkens all that is drawn so far, to put a dialog over it."""
    canvas.blit(_dimming())


@lru_cache(maxsize=1)
def _dimming() -> Surface:
    dimming = Surface(SCREEN.size, pygame.SRCALPHA)
    dimming.fill((*INK, 170))
    return dimming
