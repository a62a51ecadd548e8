"""Brains that the game keeps by itself, so that leaving the training screen loses nothing."""

from contextlib import suppress
from pathlib import Path

from game.learn.brain import Brain
from game.store.brains import SUFFIX, brains_folder, save_brain
from game.store.files import free_path

MOST_KEPT = 30


def recent_brains() -> list[Path]:
    """The newest first."""
    paths = filter(Path.is_file, _folder().glob(f"*{SUFFIX}"))
    return sorted(paths, key=lambda path: -path.stat().st_mtime_ns)


def keep_brain(brain: Brain) -> Path:
    """Makes room by deleting the oldest."""
    name = f"{brain.table.level.name[:24]} {brain.agent.name}"
    path = save_brain(brain, free_path(_folder(), name, SUFFIX))
    with suppress(OSError):
        for old in [other for other in recent_brains() if other != path][MOST_KEPT - 1 :]:
            old.unlink()
    return path


def _folder() -> Path:
    return brains_folder() / "recent"
