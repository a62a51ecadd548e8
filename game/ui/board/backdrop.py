"""The dim scenery around a board, and the frame that sets the board off from it."""

import random
from functools import lru_cache

import pygame

from game.ui import palette
from game.ui.art.sprites import TILE, frames, sprite
from game.ui.palette import Colour
from game.world.level import Theme

# At each step of scale: large tiles are few, so more of them need a prop.
_PROP_CHANCE = 0.25
_FRAME_COLOURS: dict[Theme, tuple[Colour, Colour]] = {
    "mansion": (palette.TAN, palette.WOOD),
    "lake": (palette.WHITE, palette.FROST),
    "yard": (palette.TAN, palette.WOOD),
    "lab": (palette.SILVER, palette.STEEL),
}


def draw_backdrop(
    surface: pygame.Surface, theme: Theme, area: pygame.Rect, board: pygame.Rect, scale: int
) -> None:
    """Fill the area. The board itself is left for the terrain to cover."""
    ground, props = _scenery(theme, area.size, scale)
    surface.blit(ground, area)
    rings = (palette.INK, *reversed(_FRAME_COLOURS[theme]), palette.INK)
    for number, colour in enumerate(rings, start=1):
        ring = board.inflate(2 * number * scale, 2 * number * scale)
        pygame.draw.rect(surface, colour, ring, scale)
    for picture, spot in props:
        placed = spot.move(area.topleft)
        if not placed.colliderect(ring):
            surface.blit(picture, placed)


@lru_cache(maxsize=8)
def _scenery(
    theme: Theme, size: tuple[int, int], scale: int
) -> tuple[pygame.Surface, list[tuple[pygame.Surface, pygame.Rect]]]:
    ground = pygame.Surface(size, 0, 32)
    tile = sprite(f"{theme}_outside", scale, tint=palette.INK)
    kinds = [sprite(name, scale, tint=palette.INK) for name in frames(f"{theme}_prop")]
    dice = random.Random(0)
    step = TILE * scale
    props = []
    for y in range(0, size[1], step):
        for x in range(0, size[0], step):
            spot = ground.blit(tile, (x, y))
            whole = spot.size == tile.size
            if whole and (x + y) // step % 2 and dice.random() < _PROP_CHANCE * scale:
                props.append((dice.choice(kinds), spot))
    return ground, props
