"""The player's saved brains that can race on a level."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.learn.training.brain import Brain
from game.store.brains import Label, load_brain, read_label, saved_brains
from game.store.fitting import with_walls_of
from game.store.recent_brains import recent_brains
from game.world.jobs import stop_if_cancelled
from game.world.level import Level
from game.world.table import Table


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
            if _learned(label, level):
                found.append(SavedBrain(path, label.progress.steps))
    return found


def load_for(path: Path, level: Level, table: Table) -> Brain:
    """On this table, or on the brain's own draw of the level's random walls."""
    own_walls = level.random_walls and _learned(read_label(path), level)
    return load_brain(path, None if own_walls else table)


def _learned(label: Label, level: Level) -> bool:
    return label.fits(with_walls_of(level, label.level))
