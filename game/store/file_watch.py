"""Notices when another program changes a file."""

from pathlib import Path

Stamp = tuple[Path, int, int, int] | None


class FileWatch:
    def __init__(self, known: Path | None = None) -> None:
        """The `known` file, as it is now, is no news."""
        self._seen = self._reported = _stamp(known) if known else None

    def changed(self, path: Path) -> bool:
        """True once for each new state that holds for two looks, so never in mid-write."""
        stamp, before = _stamp(path), self._seen
        self._seen = stamp
        if stamp != before or stamp == self._reported:
            return False
        self._reported = stamp
        return True


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return path, 0, 0, 0
    return path, status.st_mtime_ns, status.st_size, status.st_ino
