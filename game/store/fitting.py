"""Which saved brains fit a level, even one whose random walls have not been placed yet."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.learn.training.brain import Brain
from game.store.brains import Label, load_brain, read_label, saved_brains
from game.store.recent_brains import recent_brains
from game.world.jobs import stop_if_cancelled
from game.world.level import Level
from game.world.tiles import Tile, TileKind
from game.world.world import World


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


class SavedBrain(NamedTuple):
    path: Path
    steps: int


def brains_for(level: Level) -> list[SavedBrain]:
    """Those just trained, and then the saved. A file that cannot be read is no rival."""
    found = []
    for path in [*recent_brains(), *saved_brains()]:
        stop_if_cancelled()
        with suppress(OSError):
            label = read_label(path)
            if label.plays(with_walls_of(level, label.level)):
                found.append(SavedBrain(path, label.progress.steps))
    return found


def load_for(path: Path, level: Level, world: World) -> Brain:
    """On this world, or on the brain's own draw of the level's random walls."""
    own_walls = level.random_walls and _learned(read_label(path), level)
    return load_brain(path, None if own_walls else world)


def _learned(label: Label, level: Level) -> bool:
    return label.fits(with_walls_of(level, label.level))
