"""The two changes that can be made to a level while an agent is learning it."""

from msgspec.structs import replace

from game.world.level import Cell, Level, LevelError
from game.world.tiles import Tile, TileKind


def with_wall_toggled(level: Level, cell: Cell, original: Level) -> Level:
    """A wall that is taken away gives back the floor that the `original` level had there."""
    kind = level.tile_at(cell).tile
    if kind is TileKind.FLOOR:
        return _painted(level, {cell: Tile(TileKind.WALL)})
    if kind is not TileKind.WALL:
        raise LevelError("A wall can only go on plain floor.")
    before = original.tile_at(cell)
    return _painted(level, {cell: before if before.tile is TileKind.FLOOR else Tile()})


def with_exit_moved(level: Level, exit_cell: Cell, cell: Cell) -> Level:
    """The exit and the floor change places."""
    if level.tile_at(cell).tile is not TileKind.FLOOR:
        raise LevelError("The exit can only go on plain floor.")
    return _painted(level, {cell: level.tile_at(exit_cell), exit_cell: level.tile_at(cell)})


def _painted(level: Level, tiles: dict[Cell, Tile]) -> Level:
    grid, legend = [list(row) for row in level.grid], dict(level.legend)
    for (x, y), tile in tiles.items():
        known = level.tiles | legend
        char = next((char for char, meaning in known.items() if meaning == tile), None)
        if char is None:
            # The level has given the usual character some other meaning.
            char = next(c for c in map(chr, range(0x100, 0xD000)) if c not in known)
            legend[char] = tile
        grid[y][x] = char
    return replace(level, grid=tuple(map("".join, grid)), legend=legend)
