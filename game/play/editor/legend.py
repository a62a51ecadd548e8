"""A level's tiles: making custom ones, and saying what each does."""

from msgspec.structs import replace

from game.world.level import Level, free_char
from game.world.numerals import counted
from game.world.tiles import BUILT_IN_TILES, Tile, TileEffect, TileKind


def tile_name(tile: Tile) -> str:
    if tile.tile is TileKind.FLOOR and tile.wind:
        return f"Wind {tile.wind}"
    return "Ice" if tile.tile is TileKind.FLOOR and tile.slip else tile.tile.facts.name


def describe_tile(level: Level, char: str) -> str:
    tile = level.tiles[char]
    facts = [tile.tile.facts.help] if tile.tile.facts.help else []
    if not tile.tile.is_any(TileEffect.BLOCKS):
        if slip := level.slip_of(tile):
            facts.append(f"{slip * 100:.3g}% of moves from it veer sideways")
        if tile.wind and tile.strength:
            facts.append(f"blows the hero {counted(tile.strength, 'cell')} {tile.wind}")
        reward = level.reward_of(tile)
        facts.append(f"{'costs' if reward < 0 else 'pays'} {abs(reward):,.12g}")
    custom = f' (custom tile "{char}")' if char in level.legend else ""
    return f"{tile_name(tile)}{custom}: {', '.join(facts)}."


def is_free(level: Level, char: str) -> bool:
    """Whether a new custom tile could be written as this."""
    return len(char) == 1 and char.isprintable() and not char.isspace() and char not in level.tiles


def with_tile(level: Level, char: str, tile: Tile) -> Level:
    """Defines or redefines a character."""
    legend = level.legend | {char: tile}
    if BUILT_IN_TILES.get(char) == tile:
        del legend[char]
    return replace(level, legend=legend)


def with_tile_like(level: Level, tile: Tile, preferred: str) -> tuple[Level, str]:
    """The level with a character that means this tile, and that character."""
    tiles = level.tiles
    for char in (preferred, *tiles):
        if tiles.get(char) == tile:
            return level, char
    char = preferred if is_free(level, preferred) else free_char(level)
    return with_tile(level, char, tile), char


def respelled(level: Level, old: str, new: str) -> Level:
    legend = {new if char == old else char: tile for char, tile in level.legend.items()}
    return replace(level, legend=legend, grid=tuple(row.replace(old, new) for row in level.grid))


def without_tile(level: Level, char: str) -> Level:
    """A built-in character gets its usual meaning back. Any other's cells become floor."""
    if char in BUILT_IN_TILES:
        return with_tile(level, char, BUILT_IN_TILES[char])
    legend = {other: tile for other, tile in level.legend.items() if other != char}
    return replace(level, legend=legend, grid=tuple(row.replace(char, ".") for row in level.grid))
