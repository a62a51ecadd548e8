"""The optional numba engine. It runs the very same classes, so no result depends on it.

Compiling takes seconds, so the game has a child process fill numba's cache (`warm_up`) and
loads from that at a scene change (`load_if_ready`). Whatever fails leaves the plain engine.
"""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from game.learn.agents.q_learning import QLearning
from game.learn.agents.registry import AGENTS
from game.learn.agents.task import Task
from game.learn.agents.traits import Traits
from game.learn.board_games.four_in_a_row import NTuplePlayer
from game.learn.settings import Settings
from game.learn.training.loop import Loop
from game.world.compile import compile_level
from game.world.level import Level

Learner = Traits | type[NTuplePlayer]

_LOAD_SECONDS = 0.8

_attempted: set[str] = set()
_loaded: dict[str, Any] = {}
_children: list[subprocess.Popen[bytes]] = []


def is_available() -> bool:
    return os.environ.get("TRICK_OR_RETREAT_TURBO") != "0" and _cache_folder() is not None


def is_loaded(agent: Learner) -> bool:
    return agent.name in _loaded


def is_ready(agent: Learner) -> bool:
    """Whether its loop has been compiled already, so that loading it is quick."""
    folder = _cache_folder() if is_available() else None
    return folder is not None and (folder / f"{agent.name}.ready").exists()


def warm_up() -> None:
    """Starts compiling whatever is not ready, in a child process. Returns at once."""
    if _children or not is_available() or all(map(is_ready, _compilable())):
        return
    # -P keeps a `game` folder in the user's working directory from being imported instead.
    command = [sys.executable, "-P", "-m", __name__]
    quiet = subprocess.DEVNULL
    with suppress(OSError):
        _children.append(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet))


def load_if_ready(*agents: Learner) -> bool:
    """For a scene change: the first load pauses for up to half a second, and later ones do not.

    With none named, it loads the agents that learn levels.
    """
    load(agent for agent in agents or _level_agents() if is_ready(agent))
    return bool(_loaded)


def load_if_worthwhile(agent: Learner, plain_seconds: float) -> None:
    """For the command line, which knows about how long the plain engine would take."""
    if plain_seconds > _LOAD_SECONDS or os.environ.get("TRICK_OR_RETREAT_TURBO") == "1":
        load([agent])


def load(agents: Iterable[Learner]) -> None:
    """Compiles if need be. Trainers that are already running pick the engine up."""
    folder = _cache_folder() if is_available() else None
    for agent in agents:
        if folder is None or agent not in _compilable() or agent.name in _attempted:
            continue
        _attempted.add(agent.name)
        # Numba can fail in many ways, and none of them may stop the game.
        with suppress(Exception):
            folder.mkdir(parents=True, exist_ok=True)
            _loaded[agent.name] = compile_agent(agent, folder)
            (folder / f"{agent.name}.ready").touch()


def compile_agent(agent: Learner, folder: Path) -> Any:
    """Raises whatever numba does. Any one instance shows it the types of the fields."""
    from game.learn.engines.compiled import compile_call

    if not isinstance(agent, Traits):
        return compile_call(_train, (agent(), 0), agent.name, folder)
    table = compile_level(Level(grid=("SE",)))
    task = Task(table, Settings(agent.name), agent, seed=0)
    owners = Loop(table, task, agent, seed=0), AGENTS[agent.name](task)
    return compile_call(_plan if agent.planner else _walk, owners, agent.name, folder)


def engine(loop: Loop, agent: Any) -> Any:
    return _engine(agent.traits.name, loop, agent)


def self_play_engine(player: object) -> Any:
    """None unless one is loaded for this player."""
    if isinstance(player, NTuplePlayer) and is_loaded(NTuplePlayer):
        return _engine(player.name, player)
    return None


def _engine(name: str, *owners: object) -> Any:
    from game.learn.engines.compiled import CompiledEngine

    return CompiledEngine(_loaded[name], *owners)


def _walk(loop: Loop, agent: Any) -> None:
    loop.walk(agent)


def _plan(loop: Loop, planner: Any) -> None:
    loop.plan(planner)


def _train(player: NTuplePlayer, games: int) -> None:
    player.train(games)


def _level_agents() -> list[Traits]:
    agents = [agent.traits for agent in AGENTS.values() if not agent.traits.uses_numpy]
    return sorted(agents, key=lambda agent: agent is not QLearning.traits)


def _compilable() -> list[Learner]:
    first, *others = _level_agents()
    return [first, NTuplePlayer, *others]


@cache
def _cache_folder() -> Path | None:
    """Named after the sources, as numba notices a change only in the outermost function's file."""
    numba, here = find_spec("numba"), Path(__file__).parent
    if numba is None or numba.origin is None or not os.access(here, os.W_OK):
        return None
    sources = [*sorted(here.parent.rglob("*.py")), here.parents[1] / "world" / "table.py"]
    stamps = [(str(path), path.stat().st_mtime_ns) for path in [*sources, Path(numba.origin)]]
    digest = hashlib.sha256(repr((sys.version, stamps)).encode()).hexdigest()
    return here / "__pycache__" / f"turbo-{digest[:16]}"


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    load(_compilable())
