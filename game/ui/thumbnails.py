"""A small picture of a whole level."""

import pygame

from game.ui.board import BoardView
from game.ui.sprites import TILE
from game.world.level import Level
from game.world.tiles import Kind


def thumbnail(level: Level, size: tuple[int, int]) -> pygame.Surface:
    """A new surface of exactly this size, with the hero on the start. The caller keeps it."""
    room = min(size[0] / level.width, size[1] / level.height)
    # With less than a pixel for each cell, draw it larger and shrink the result.
    oversize = int(1 / room) + 1 if room < 1 else 1
    picture = pygame.Surface((size[0] * oversize, size[1] * oversize), 0, 32)
    view = BoardView(level, picture.get_rect())
    view.camera.set_cell_size(int(room) // TILE * TILE or int(room * oversize))
    view.draw_terrain(picture)
    view.draw_items(picture)
    view.draw_patrols(picture)
    for start in level.find(Kind.START)[:1]:
        view.draw_hero(picture, start)
    return pygame.transform.smoothscale(picture, size)
