"""The whole of a board in a corner, for when the camera shows only part of it."""

from collections.abc import Collection, Iterable

import numpy as np
import pygame

from game.ui import palette
from game.ui.board.camera import Camera, Point
from game.ui.board.terrain import Terrain
from game.ui.palette import Colour
from game.world.level import MAX_SIDE, Cell
from game.world.tiles import TileEffect, TileKind

_MARGIN = 6
_CLEARANCE = 48
_MAX_DOT = 3
# More exits than this are a region of the map, and need no pointing out.
_MAX_FLAGS = 16


def dot_colour(kind: TileKind) -> Colour:
    colour: Colour = getattr(palette, kind.facts.dot)
    return colour


def dot_map(terrain: Terrain) -> pygame.Surface:
    """One pixel for each cell."""
    colours = np.array([dot_colour(look.kind) for look in terrain.looks], np.uint8)
    return pygame.surfarray.make_surface(colours[terrain.look_numbers.T])


class Minimap:
    def __init__(self, terrain: Terrain, camera: Camera) -> None:
        self._camera = camera
        self._dot = min(_MAX_DOT, MAX_SIDE // max(camera.columns, camera.rows))
        self._picture = pygame.transform.scale_by(dot_map(terrain), self._dot)
        exits = np.argwhere(terrain.where(TileEffect.WINS).T)
        self._exits: list[Cell] = list(map(tuple, exits)) if len(exits) <= _MAX_FLAGS else []

    @property
    def rect(self) -> pygame.Rect:
        """Top right, or top left while it would hide what the camera is following."""
        camera = self._camera
        inside = camera.area.inflate(-2 * _MARGIN, -2 * _MARGIN)
        rect = self._picture.get_rect(topright=inside.topright)
        if rect.inflate(_CLEARANCE, _CLEARANCE).colliderect(camera.rect_of(camera.focus)):
            rect.topleft = inside.topleft
        return rect

    def cell_at(self, pixel: Point) -> Cell | None:
        rect = self.rect
        if not rect.collidepoint(pixel):
            return None
        return int(pixel[0] - rect.left) // self._dot, int(pixel[1] - rect.top) // self._dot

    def draw(
        self,
        surface: pygame.Surface,
        markers: Iterable[tuple[Point, Colour]],
        taken: Collection[Cell],
    ) -> None:
        rect, dot = self.rect, self._dot

        def spot(position: Point) -> pygame.Rect:
            return pygame.Rect(rect.x + position[0] * dot, rect.y + position[1] * dot, dot, dot)

        pygame.draw.rect(surface, palette.INK, rect.inflate(6, 6))
        pygame.draw.rect(surface, palette.LILAC, rect.inflate(4, 4), 1)
        surface.blit(self._picture, rect)
        for cell in taken:
            pygame.draw.rect(surface, dot_colour(TileKind.FLOOR), spot(cell))
        columns, rows = self._camera.visible()
        view = spot((columns.start, rows.start)).union(spot((columns.stop - 1, rows.stop - 1)))
        pygame.draw.rect(surface, palette.WHITE, view, 1)
        for cell in self._exits:
            pygame.draw.rect(surface, palette.LIME, spot(cell).inflate(4, 4), 1)
        # The first marker is the largest and lies on top, so that colour is not the only clue.
        for number, (position, colour) in reversed(list(enumerate(markers))):
            mark = spot(position).inflate((2, 2) if number else (4, 4))
            pygame.draw.rect(surface, palette.INK, mark.inflate(2, 2))
            pygame.draw.rect(surface, colour, mark)
