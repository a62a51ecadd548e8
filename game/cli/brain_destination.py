"""Where `--save` puts a brain."""

import argparse
import sys
from pathlib import Path

from game.cli.destination import Destination, FileKind
from game.cli.output import plain
from game.learn.training.brain import Brain
from game.store.brains import Label, brain_bytes, read_label
from game.store.files import check_writable
from game.store.recent_brains import keep_copy, recent_folder
from game.world.level import Level


class BrainDestination(Destination):
    """It replaces only a brain, and first keeps one of another level among the recent brains."""

    def __init__(self, args: argparse.Namespace, path: Path, level: Level) -> None:
        super().__init__(args, path, FileKind("a brain", lambda old: _label(old) is not None))
        if self._holds_brain_of_other_level(level):
            check_writable(recent_folder() / path.name)

    def save(self, brain: Brain) -> None:
        if self._holds_brain_of_other_level(brain.world.level):
            kept = plain(str(keep_copy(self.path)))
            print(f"{self} held a brain of another level, now kept as {kept}", file=sys.stderr)
        self.write(brain_bytes(brain))

    def _holds_brain_of_other_level(self, level: Level) -> bool:
        label = _label(self.path)
        return label is not None and not label.fits(level)


def _label(path: Path) -> Label | None:
    try:
        return read_label(path) if path.is_file() else None
    except OSError:
        return None
