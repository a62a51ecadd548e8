"""Brains that the game keeps by itself, so that leaving the training screen loses nothing."""

from contextlib import suppress
from pathlib import Path

from game.learn.training.brain import Brain
from game.store.brains import SUFFIX, brain_bytes, brains_folder, short_name
from game.store.files import free_path, newest_first, write_atomic

MOST_KEPT = 30


def recent_folder() -> Path:
    return brains_folder() / "recent"


def recent_brains() -> list[Path]:
    """The newest first."""
    return newest_first(recent_folder(), f"*{SUFFIX}")


def keep_brain(brain: Brain) -> Path:
    return _keep(f"{brain.world.level.name[:24]} {short_name(brain)}", brain_bytes(brain))


def keep_copy(path: Path) -> Path:
    """For a brain file that is about to be replaced."""
    return _keep(path.stem, path.read_bytes())


def _keep(name: str, content: bytes) -> Path:
    """Makes room by deleting the oldest."""
    path = free_path(recent_folder(), name, SUFFIX)
    write_atomic(path, content)
    with suppress(OSError):
        for old in [other for other in recent_brains() if other != path][MOST_KEPT - 1 :]:
            old.unlink()
    return path
