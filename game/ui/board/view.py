"""A level on the screen, drawn in layers so that a scene can put overlays between them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Unpack

import pygame

from game.ui.art.heroes import FACING_DOWN, Pose, hero_sprite
from game.ui.art.sprites import FRAMES_A_SECOND, TILE, Style, looped, sprite
from game.ui.board.backdrop import draw_backdrop
from game.ui.board.camera import Camera, Point
from game.ui.board.minimap import Minimap
from game.ui.board.terrain import Terrain
from game.ui.palette import Colour
from game.world.level import Cell, Level
from game.world.tiles import TileKind

_MAX_SCENERY_SCALE = 3
# Zoomed far out, a figure drawn to scale would be lost among the cells.
_MIN_FIGURE_SCALE = 0.5


class BoardView:
    """From the bottom up: terrain, items, patrols, heroes, effects, minimap."""

    def __init__(self, level: Level, area: pygame.Rect) -> None:
        self.level = level
        self.camera = Camera(level.width, level.height, area)
        self._terrain = Terrain(level)
        self._minimap = Minimap(self._terrain, self.camera)
        self.camera.centre_on(next(iter(level.find(TileKind.START)), (0, 0)))

    def set_level(self, level: Level) -> None:
        """Show an edited level, finished or not. The view stays unless the size has changed."""
        if level is self.level:
            return
        if (level.width, level.height) != (self.level.width, self.level.height):
            self.camera.resize(level.width, level.height, self.camera.area)
        self.level = level
        self._terrain.set_level(level)
        self._minimap = Minimap(self._terrain, self.camera)

    def set_area(self, area: pygame.Rect) -> None:
        if area != self.camera.area:
            self.camera.resize(self.level.width, self.level.height, area)

    @contextmanager
    def clipped(self, surface: pygame.Surface) -> Iterator[None]:
        """Keep drawing inside the board's area."""
        before = surface.get_clip()
        surface.set_clip(before.clip(self.camera.area))
        try:
            yield
        finally:
            surface.set_clip(before)

    def draw_terrain(self, surface: pygame.Surface) -> None:
        """Cover the whole area with the scenery, floors and walls."""
        camera, theme = self.camera, self.level.theme
        with self.clipped(surface):
            if not camera.board_rect.contains(camera.area):
                scale = max(1, min(camera.cell_size // TILE, _MAX_SCENERY_SCALE))
                draw_backdrop(surface, theme, camera.area, camera.board_rect, scale)
            self._terrain.draw_ground(surface, camera)

    def draw_items(
        self,
        surface: pygame.Surface,
        clock: float = 0.0,
        taken: Collection[Cell] = (),
        has_key: bool = False,
    ) -> None:
        """Treats, keys, doors, exits, pits, fixed ghosts and wind, given the treats taken."""
        # Tiny cells stay still: there can be 10,000 of them, and the motion would not show.
        frame = int(clock * FRAMES_A_SECOND) if self.camera.cell_size >= TILE else 0
        locked = len(taken) < self.level.treats_needed
        with self.clipped(surface):
            self._terrain.draw_items(surface, self.camera, frame, taken, has_key, locked)

    def draw_patrols(self, surface: pygame.Surface, move: float = 0, clock: float = 0.0) -> None:
        """The patrols after this many moves; a fraction puts them part of the way to the next."""
        whole, share = divmod(move, 1)
        name, scale = looped("patrol", clock), self._figure_scale
        steps = zip(
            self.level.patrols_at(int(whole)), self.level.patrols_at(int(whole) + 1), strict=True
        )
        with self.clipped(surface):
            for here, there in dict.fromkeys(steps):
                if self.level.contains(here):
                    position = glide(here, there if self.level.contains(there) else here, share)
                    self._place(surface, sprite(name, scale, flip=there[0] < here[0]), position)

    def draw_hero(
        self,
        surface: pygame.Surface,
        position: Point,
        facing: int = FACING_DOWN,
        pose: Pose = "stand",
        clock: float = 0.0,
        **style: Unpack[Style],
    ) -> None:
        scale, alpha = self._figure_scale, style.get("alpha", 255)
        hero = hero_sprite(self.level.theme, facing, pose, clock, scale, **style)
        with self.clipped(surface):
            self._place(surface, sprite("shadow_figure", scale, alpha=alpha), position)
            self._place(surface, hero, position)

    def draw_sprite(
        self, surface: pygame.Surface, name: str, position: Point, alpha: int = 255
    ) -> None:
        """Any sprite, such as a frame of an effect, centred on a position at the board's scale."""
        with self.clipped(surface):
            self._place(surface, sprite(name, self._figure_scale, alpha=alpha), position)

    def draw_minimap(
        self,
        surface: pygame.Surface,
        markers: Iterable[tuple[Point, Colour]] = (),
        taken: Collection[Cell] = (),
    ) -> None:
        """Draws nothing while the whole board shows. Put the player's marker first."""
        if self.camera.scrolls:
            with self.clipped(surface):
                self._minimap.draw(surface, markers, taken)

    def minimap_cell_at(self, pixel: Point) -> Cell | None:
        """The cell that a pixel of the minimap stands for, if the minimap is there."""
        return self._minimap.cell_at(pixel) if self.camera.scrolls else None

    @property
    def _figure_scale(self) -> float:
        return max(self.camera.scale, _MIN_FIGURE_SCALE)

    def _place(self, surface: pygame.Surface, picture: pygame.Surface, position: Point) -> None:
        surface.blit(picture, picture.get_rect(center=self.camera.centre_of(position)))


def glide(start: Point, end: Point, share: float) -> Point:
    """The position this share of the way from one to the other."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
