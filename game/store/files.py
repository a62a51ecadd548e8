"""The user's data folder, and writing to it without ever leaving half a file."""

import errno
import os
import re
import stat
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

# Four bytes a character still fits the 255 bytes that file systems allow a name.
LONGEST_STEM = 48
WINDOWS_DEVICE = r"con|prn|aux|nul|com\d|lpt\d"
_SCRATCH_NAMES = f".{'[0-9a-f]' * 16}.tmp"
# A scratch file that has not changed for this many seconds belongs to no running save.
_ABANDONED_AFTER = 600


class SaveError(OSError):
    """Why a file could not be written, as one line."""


def data_folder() -> Path:
    """Where settings, progress and the user's levels live. It is made on the first save."""
    home = os.environ.get("TRICK_OR_RETREAT_HOME")
    return Path(home).expanduser() if home else user_data_path("trick-or-retreat", appauthor=False)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Makes the file's folder, and turns whatever the disk refuses into a `SaveError`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except SaveError:
        raise
    except OSError as error:
        reason = error.strerror or "another program is using it"
        raise SaveError(f"Cannot save {path.name} in {path.parent}: {reason}.") from error


def write_atomic(path: Path, content: bytes | str) -> None:
    """Whenever the program is killed, the file is the old one or the new one.

    As with a plain write, a link is followed, permissions stay, and a read-only file is refused.
    """
    with saving(path):
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target)
        remove_abandoned_saves(target.parent)
        scratch = _scratch_beside(target)
        try:
            with scratch.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if mode:
                with suppress(OSError):  # A memory stick has no permissions.
                    scratch.chmod(mode)
            scratch.replace(target)
        finally:
            with suppress(OSError):
                scratch.unlink()


def check_writable(path: Path) -> None:
    """Raises now the `SaveError` that `write_atomic` would raise later."""
    with saving(path):
        target = Path(os.path.realpath(path))
        _mode_to_keep(target)
        scratch = _scratch_beside(target)
        scratch.touch()
        scratch.unlink()


def remove_abandoned_saves(folder: Path, depth: int = 0) -> None:
    """Deletes the scratch files of killed saves, in the folder and `depth` levels below it."""
    for level in range(depth + 1):
        for scratch in folder.glob("*/" * level + _SCRATCH_NAMES):
            with suppress(OSError):
                if time.time() - scratch.stat().st_mtime > _ABANDONED_AFTER:
                    scratch.unlink()


def _scratch_beside(target: Path) -> Path:
    return target.with_name(f".{os.urandom(8).hex()}.tmp")


def _mode_to_keep(path: Path) -> int | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "it is a folder or a device")
    if not (mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "the file is read-only")
    return stat.S_IMODE(mode)


def safe_stem(name: str) -> str:
    """A file name, without a suffix, that every system accepts. Two names may share one."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold())
    stem = "-".join(words)[:LONGEST_STEM].strip("-") or "untitled"
    return f"{stem}_" if re.fullmatch(WINDOWS_DEVICE, stem) else stem


def free_path(folder: Path, name: str, suffix: str) -> Path:
    """A path in the folder, named after `name`, that no file has yet."""
    stem = safe_stem(name)
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    # Unlike Path.exists, this does not raise in a folder that cannot be read.
    return next(path for path in paths if not os.path.lexists(path))


def newest_first(folder: Path, pattern: str) -> list[Path]:
    """The files that match, less any that another game deletes meanwhile."""
    times = {}
    for path in folder.glob(pattern):
        with suppress(OSError):
            if path.is_file():
                times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def set_aside(path: Path) -> Path:
    """Renames a damaged file so that nothing overwrites it, and returns its new path."""
    aside = free_path(path.parent, f"{path.stem}-damaged", f"{path.suffix}.bak")
    with saving(aside):
        return path.rename(aside)
