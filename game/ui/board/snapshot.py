"""A state of a level as an RGB array, with no window."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.art.heroes import FACING_DOWN, Pose
from game.ui.art.sprites import TILE
from game.ui.board.view import BoardView
from game.world.tiles import MoveEvent
from game.world.world import World

_LONGEST_SIDE = 512


class Snapshots:
    def __init__(self, world: World) -> None:
        self._world = world
        width, height = world.level.width, world.level.height
        cell = TILE * min(4, max(1, _LONGEST_SIDE // TILE // max(width, height)))
        self._surface = pygame.Surface((width * cell, height * cell))
        self._board = BoardView(world.level, self._surface.get_rect())

    def picture(self, state: int, last_move: tuple[int, int] | None) -> NDArray[np.uint8]:
        """`last_move` is a (state, heading). It places the hero once the episode has ended."""
        world, board, surface = self._world, self._board, self._surface
        pose: Pose = "stand"
        if state == world.end and last_move:
            _, _, events, landing = world.outcome(*last_move)
            state, cell = last_move[0], world.cell_at(landing)
            pose = "cheer" if events & MoveEvent.EXIT else "hurt"
        else:
            cell = world.cell_of(state)
        taken, has_key, tick = world.situation_of(state)
        board.draw_terrain(surface)
        board.draw_items(surface, taken=taken, has_key=has_key)
        board.draw_patrols(surface, tick + (pose != "stand"))
        board.draw_hero(surface, cell, last_move[1] if last_move else FACING_DOWN, pose)
        return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1), np.uint8)
