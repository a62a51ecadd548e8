"""The user's agent files. Listing one reads only its name."""

from pathlib import Path

from game.learn.settings import OwnAgentSettings, Settings
from game.store.file_watch import FileWatch
from game.store.files import data_folder
from game.world.bundled import bundled

_LOOK_EVERY = 0.15  # In seconds.


def agents_folder() -> Path:
    return data_folder() / "agents"


def agent_files() -> list[Path]:
    paths = agents_folder().glob("[!._]*.[pP][yY]")
    return sorted(filter(Path.is_file, paths), key=lambda path: path.name.casefold())


def own_agents(chosen: Settings) -> list[Settings]:
    """One for each file of the folder. If the agent `chosen` is a file too, it comes first."""
    found = [OwnAgentSettings(path.name, file=path) for path in agent_files()]
    if not isinstance(chosen, OwnAgentSettings):
        return [*found]
    same = (chosen.file.resolve(), chosen.class_name)
    return [chosen, *(each for each in found if (each.file.resolve(), "") != same)]


def starter_agent() -> bytes:
    return (bundled("assets") / "starter_agent.py").read_bytes()


class SaveWatch:
    """Notices when a file that is in use is saved."""

    def __init__(self, paths: list[Path]) -> None:
        self._watches: dict[Path, FileWatch] = {}
        self._since_look = 0.0
        self.saved(paths, 0)

    def saved(self, paths: list[Path], dt: float) -> bool:
        self._watches = {path: self._watches.get(path) or FileWatch(path) for path in paths}
        self._since_look += dt
        if self._since_look < _LOOK_EVERY:
            return False
        self._since_look = 0
        return sum(watch.changed(path) for path, watch in self._watches.items()) > 0
