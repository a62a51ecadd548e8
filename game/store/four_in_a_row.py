"""Four-in-a-row brains: a gzip of a header and the weights, all little-endian whole numbers.

No file says where a weight belongs or how many there are. The format number fixes both, so no
number from a file is ever used as an index.
"""

import gzip
import struct
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from game.learn.board_games.four_in_a_row import UNIT, NTuplePlayer
from game.learn.board_games.n_tuples import layout
from game.learn.board_games.rules import SIDES
from game.store.files import set_aside, write_atomic

FORMAT = 1
SUFFIX = ".four"

_MARK = b"FOURINAR"
_HEADER = struct.Struct("<8sQQQ")  # the mark, the format, the seed and the games
_WEIGHT = np.dtype("<i4")
# Far beyond what training reaches, and far enough from overflow to train on.
_LARGEST_WEIGHT, _MOST_GAMES = 100 / UNIT, 2**62
_ABSENT = FileNotFoundError, NotADirectoryError

# One thread, so that a load follows the saves before it. Python waits for it before it exits.
_disk = ThreadPoolExecutor(max_workers=1)


class DamagedError(OSError):
    """The file is not a sound four-in-a-row brain."""


def player_bytes(player: NTuplePlayer) -> bytes:
    header = _HEADER.pack(_MARK, FORMAT, player.seed, player.games)
    return gzip.compress(header + player.weights.astype(_WEIGHT, copy=False).data, 1, mtime=0)


def load_player(path: Path) -> NTuplePlayer:
    size = len(SIDES) * layout().size * _WEIGHT.itemsize
    with _opened(path) as (file, seed, games):
        # Asking for more makes gzip reach the end, where it checks its sum.
        weights = np.frombuffer(file.read(size + 1), _WEIGHT).astype(np.int32)
        if weights.nbytes != size or max(-int(weights.min()), weights.max()) > _LARGEST_WEIGHT:
            raise ValueError
        return NTuplePlayer(seed, games, weights.reshape(len(SIDES), -1))


def is_player(path: Path) -> bool:
    with suppress(OSError), _opened(path):
        return True
    return False


@contextmanager
def _opened(path: Path) -> Iterator[tuple[gzip.GzipFile, int, int]]:
    with gzip.open(path) as file:
        try:
            mark, version, seed, games = _HEADER.unpack(file.read(_HEADER.size))
            if mark == _MARK and version > FORMAT:
                raise OSError(f"{path}: brain format {version} is too new; update the game")
            if (mark, version) != (_MARK, FORMAT) or games > _MOST_GAMES:
                raise ValueError
            yield file, seed, games
        except (gzip.BadGzipFile, zlib.error, struct.error, EOFError, ValueError) as error:
            message = f"{path}: this is not a four-in-a-row brain, or it is damaged; train it again"
            raise DamagedError(message) from error


class KeptPlayers:
    """The folder of those trained in the game. Its files are read and written on a thread."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "four-in-a-row"
        self._troubles: list[str] = []

    def load(self) -> list[NTuplePlayer]:
        """Waits for the answer."""
        return _disk.submit(self._load).result()

    def save(self, rank: int, player: NTuplePlayer) -> Future[None]:
        """The player must not train until this is done."""
        return _disk.submit(self._save, self.folder / f"rank-{rank + 1}{SUFFIX}", player)

    def delete(self) -> None:
        _disk.submit(self._delete)

    def report(self, warn: Callable[[str], None]) -> None:
        """Passes on any trouble with the files, which never stops the game."""
        while self._troubles:
            warn(self._troubles.pop(0))

    def _load(self) -> list[NTuplePlayer]:
        players = []
        for path in sorted(self.folder.glob(f"*{SUFFIX}")):
            with self._noting_trouble(path), self._setting_aside(path):
                players.append(load_player(path))
        return players

    def _save(self, path: Path, player: NTuplePlayer) -> None:
        with self._noting_trouble(path):
            # A second window may have got further.
            with self._setting_aside(path), suppress(*_ABSENT), _opened(path) as (_, _, games):
                if games >= player.games:
                    return
            write_atomic(path, player_bytes(player))

    def _delete(self) -> None:
        for path in filter(is_player, self.folder.glob(f"*{SUFFIX}")):
            with self._noting_trouble(path):
                path.unlink()

    @contextmanager
    def _setting_aside(self, path: Path) -> Iterator[None]:
        try:
            yield
        except DamagedError:
            aside = set_aside(path)
            self._troubles.append(f"{path.name} was damaged. It is kept as {aside.name}.")

    @contextmanager
    def _noting_trouble(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._troubles.append(f"{path}: {error.strerror}" if error.strerror else str(error))
