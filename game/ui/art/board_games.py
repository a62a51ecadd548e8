"""The parlour, the two boards and their pieces, and the robot who plays on them."""

from functools import cache

import pygame
from pygame import Rect, Surface

from game.learn.board_games.rules import Rules, Side
from game.ui import palette
from game.ui.art.sprites import looped, resized, sprite
from game.ui.input.events import Point
from game.ui.layout import STAGE, inset
from game.ui.widgets.panels import draw_bevel

HATS = ("spring", "propeller", "bowler", "wizard", "crown")
FLOOR = 330
_FLAMES = ((493, 217), (615, 217))
_RACK_CELL, _SLATE_CELL, _RIM, _LEGS = 40, 80, 8, 12


def blit_centred(canvas: Surface, picture: Surface, centre: Point) -> None:
    canvas.blit(picture, picture.get_rect(center=centre))


def draw_parlour(canvas: Surface, clock: float) -> None:
    canvas.blit(_parlour())
    for number, foot in enumerate(_FLAMES):
        flame = sprite(looped("flame", clock + number / 3), 2)
        canvas.blit(flame, flame.get_rect(midbottom=foot))


@cache
def _parlour() -> Surface:
    """With no alpha, which is quicker to draw."""
    picture = Surface(STAGE.size, depth=32)
    picture.blit(sprite("parlour", 2))
    return picture


def piece(rules: Rules, side: Side, *, small: bool = False, alpha: int = 255) -> Surface:
    name = "disc" if rules.gravity else "noughts"
    return sprite(f"{name}_{side.lower()}", 1 if small else 2, alpha=alpha)


@cache
def cells(rules: Rules) -> list[Rect]:
    """Where each is on the stage."""
    size = _RACK_CELL if rules.gravity else _SLATE_CELL
    left = STAGE.centerx - rules.width * size // 2
    top = FLOOR - _LEGS - _RIM - rules.height * size
    return [
        Rect(left + column * size, top + row * size, size, size)
        for row in range(rules.height)
        for column in range(rules.width)
    ]


def board_rect(rules: Rules) -> Rect:
    return inset(cells(rules)[0].union(cells(rules)[-1]), -_RIM)


@cache
def board_layers(rules: Rules) -> tuple[Surface, Surface]:
    """What goes behind the pieces and what goes in front, both from the corner of `board_rect`."""
    place = board_rect(rules)
    back, front = (Surface((place.w, place.h + _LEGS), pygame.SRCALPHA) for _ in range(2))
    frame = Rect((0, 0), place.size)
    holes = [cell.move(-place.x, -place.y) for cell in cells(rules)]
    wood = palette.BLUE if rules.gravity else palette.WOOD
    for x in 10, frame.w - 26:
        draw_bevel(front, Rect(x, frame.h - 2, 16, _LEGS), palette.mix(wood, palette.INK, 0.3))
        draw_bevel(front, Rect(x - 8, frame.h + _LEGS - 6, 32, 6), wood)
    back.fill(palette.INK if rules.gravity else palette.PINE, inset(frame, 2))
    draw_bevel(front, frame, wood)
    pygame.draw.rect(front, palette.mix(wood, palette.WHITE, 0.2), inset(frame, 2), 2)
    if rules.gravity:
        _cut_holes(front, holes)
    else:
        _chalk_grid(back, front, holes)
    for corner in inset(frame, 6).topleft, inset(frame, 6).topright:
        for y in corner[1], frame.h - corner[1]:
            draw_bevel(front, Rect(0, 0, 6, 6).move_to(center=(corner[0], y)), palette.GOLD)
    return back, front


def _cut_holes(front: Surface, holes: list[Rect]) -> None:
    hole = Surface((_RACK_CELL // 2,) * 2, pygame.SRCALPHA)
    hole.fill(palette.BLUE)
    pygame.draw.circle(hole, palette.LAKE, (10, 11), 9)
    pygame.draw.circle(hole, palette.NAVY, (10, 10), 9)
    pygame.draw.circle(hole, (0, 0, 0, 0), (10, 10), 8)
    for rect in holes:
        front.fill((0, 0, 0, 0), rect)
        front.blit(resized(hole, 2), rect)


def _chalk_grid(back: Surface, front: Surface, squares: list[Rect]) -> None:
    slate = squares[0].union(squares[-1])
    front.fill(palette.INK, inset(slate, -2))
    front.fill((0, 0, 0, 0), slate)
    middle = squares[len(squares) // 2]
    for across in middle.left, middle.right:
        for along in range(slate.top + 8, slate.bottom - 8, 4):
            wobble = 2 * (along * across // 7 % 11 == 0)
            chalk = palette.STEEL if along * across // 5 % 7 == 0 else palette.SILVER
            back.fill(chalk, (across - 2 + wobble, along, 4 - wobble, 4))
            back.fill(chalk, (along, across - 2, 4, 4 - wobble))


@cache
def robot(body: str, face: str, rank: int, scale: int) -> Surface:
    """Its hat shows its rank."""
    picture = Surface((28, 35), pygame.SRCALPHA)
    picture.blit(sprite(body), (0, 8))
    picture.blit(sprite(face), (8, 12))
    picture.blit(sprite(f"hat_{HATS[rank]}"), (4, 0))
    return resized(picture, scale)
