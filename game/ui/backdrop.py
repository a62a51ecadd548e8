"""The dim scenery around a board, and the frame that sets the board off from it."""

import random
from functools import lru_cache

import pygame

from game.ui import palette
from game.ui.palette import Colour
from game.ui.sprites import TILE, frames, resized, sprite
from game.world.level import Theme

_PROP_CHANCE = 0.4
_FRAME_COLOURS: dict[Theme, tuple[Colour, Colour]] = {
    "mansion": (palette.TAN, palette.WOOD),
    "lake": (palette.WHITE, palette.FROST),
    "yard": (palette.TAN, palette.WOOD),
    "lab": (palette.SILVER, palette.STEEL),
}
_DIMMING = 110


@lru_cache(maxsize=8)
def backdrop(theme: Theme, size: tuple[int, int], scale: int) -> pygame.Surface:
    columns, rows = (length // (TILE * scale) + 1 for length in size)
    scenery = pygame.Surface((columns * TILE, rows * TILE), 0, 32)
    dice = random.Random(0)
    for y in range(rows):
        for x in range(columns):
            corner = x * TILE, y * TILE
            scenery.blit(sprite(f"{theme}_outside"), corner)
            if (x + y) % 2 and dice.random() < _PROP_CHANCE:
                scenery.blit(sprite(dice.choice(frames(f"{theme}_prop"))), corner)
    veil = pygame.Surface(scenery.size, pygame.SRCALPHA)
    veil.fill((*palette.INK, _DIMMING))
    scenery.blit(veil)
    return resized(scenery, scale).subsurface((0, 0), size)


def draw_frame(surface: pygame.Surface, theme: Theme, board: pygame.Rect, scale: int) -> None:
    """Rings just outside the board. The board itself is left for the terrain to cover."""
    rings = (palette.INK, *reversed(_FRAME_COLOURS[theme]), palette.INK)
    for number, colour in enumerate(rings, start=1):
        ring = board.inflate(2 * number * scale, 2 * number * scale)
        pygame.draw.rect(surface, colour, ring, scale)
