"""The user's agent files. Listing one reads only its name."""

from pathlib import Path

from game.store.files import data_folder
from game.world.bundled import bundled


def agents_folder() -> Path:
    return data_folder() / "agents"


def agent_files() -> list[Path]:
    paths = agents_folder().glob("[!._]*.[pP][yY]")
    return sorted(filter(Path.is_file, paths), key=lambda path: path.name.casefold())


def starter_agent() -> bytes:
    return (bundled("assets") / "starter_agent.py").read_bytes()
