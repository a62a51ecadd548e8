"""A small picture of a whole level."""

import pygame

from game.ui import palette
from game.ui.art.sprites import TILE, resized
from game.ui.board.minimap import dot_map
from game.ui.board.terrain import Terrain
from game.ui.board.view import BoardView
from game.world.level import Level
from game.world.tiles import TileKind

# Pixels a cell. Below this a sprite is a smudge, and a plain dot is clearer and far quicker.
_SMALLEST_SPRITE = 3


def thumbnail(level: Level, size: tuple[int, int]) -> pygame.Surface:
    """A new surface of exactly this size, with the hero on the start. The caller keeps it."""
    room = min(size[0] / level.width, size[1] / level.height)
    picture = pygame.Surface(size, 0, 32)
    if room < _SMALLEST_SPRITE:
        dots = resized(dot_map(Terrain(level)), int(room) or room)
        picture.fill(palette.BACKGROUND)
        picture.blit(dots, dots.get_rect(center=picture.get_rect().center))
        return picture
    view = BoardView(level, picture.get_rect())
    view.camera.set_cell_size(int(room) // TILE * TILE or int(room))
    view.draw_terrain(picture)
    view.draw_items(picture)
    view.draw_patrols(picture)
    for start in level.find(TileKind.START)[:1]:
        view.draw_hero(picture, start)
    return picture
