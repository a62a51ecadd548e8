"""Small solid labels that point at a cell, and so read on any floor."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, TINY_HEIGHT, draw_text, text_width
from game.ui.board.camera import Point
from game.ui.board.view import BoardView
from game.ui.palette import Colour
from game.ui.widgets.panels import draw_chevron, fill_rounded

_CLEARANCE = 3
_SIDES = ((0, 1), (1, 0), (-1, 0), (0, -1))


def draw_tag(
    canvas: Surface,
    view: BoardView,
    position: Point,
    words: str,
    colour: Colour,
    side: tuple[int, int] = (0, 1),
    *,
    tiny: bool = False,
    avoid: Sequence[Rect] = (),
) -> Rect:
    """On this side of the cell or, if that is off the screen or to `avoid`, on another."""
    cell, area = view.camera.rect_of(position), view.camera.area
    if not cell.colliderect(area):
        return cell
    size = (text_width(words, tiny=tiny) + 6, TINY_HEIGHT + 4 if tiny else LINE_HEIGHT + 1)
    for dx, dy in (side, *(other for other in _SIDES if other != side)):
        tag = Rect((0, 0), size).move_to(center=cell.center)
        tag.x += dx * ((cell.w + tag.w) // 2 + _CLEARANCE)
        tag.y += dy * ((cell.h + tag.h) // 2 + _CLEARANCE)
        inside = tag.clamp(area)
        if (tag.x == inside.x if dx else tag.y == inside.y) and inside.collidelist(avoid) < 0:
            break
    tip = (
        cell.centerx + dx * (cell.w // 2 + _CLEARANCE - 1),
        cell.centery + dy * (cell.h // 2 + _CLEARANCE - 1),
    )
    with view.clipped(canvas):
        fill_rounded(canvas, inside.inflate(2, 2), palette.INK)
        draw_chevron(canvas, tip, (-dx, -dy), colour)
        fill_rounded(canvas, inside, colour)
        centre = (inside.centerx, inside.centery + (not tiny))
        draw_text(canvas, words, centre, palette.INK, anchor="center", tiny=tiny)
    return inside
