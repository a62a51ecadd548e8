"""Matches a saved brain to a level whose random walls have not been placed yet."""

from msgspec.structs import replace

from game.world.level import Level
from game.world.tiles import Tile, TileKind


def with_walls_of(level: Level, learned: Level) -> Level:
    """The level with its random walls where the brain met them, if that is all that differs."""
    if not level.random_walls or (level.width, level.height) != (learned.width, learned.height):
        return level
    differing = [cell for cell in level.cells() if level.char_at(cell) != learned.char_at(cell)]
    is_a_draw = len(differing) == level.random_walls and all(
        level.char_at(cell) == "." and learned.tile_at(cell) == Tile(TileKind.WALL)
        for cell in differing
    )
    if not is_a_draw:
        return level
    legend = learned.legend | level.legend
    return replace(level, grid=learned.grid, legend=legend, random_walls=0)
