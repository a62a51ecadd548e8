"""Binds an agent's loop to its arrays, to run as ordinary Python."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from game.learn.agent import Agent
from game.learn.memory import Mind, Run, World

Engine = Callable[[Run], None]

# A list is faster still, for what never changes, but takes time and memory to make.
_MOST_LISTED = 20_000
# What does change is copied to lists and back, for a call that is long enough to repay that.
_ENTRIES_A_STEP = 4
_SHORT_EPISODE = 10


def plain_engine(agent: Agent, world: World, mind: Mind) -> Engine:
    if agent.vectorised:
        return partial(agent.loop, world, mind)
    rules = _views(world)
    if len(world.successor) <= _MOST_LISTED:
        for name in ("successor", "reward", "slip", "row_of", "events", "starts"):
            setattr(rules, name, getattr(world, name).tolist())
    views, lists = _views(mind), _views(mind)
    changing = [(name, array) for name, array in mind._asdict().items() if len(array)]
    entries = sum(len(array) for _, array in changing)

    def run_plain(run: Run) -> None:
        episodes = run.stop_episode - run.episodes
        steps = min(run.fuel, run.stop_step - run.steps, episodes * _SHORT_EPISODE)
        if entries > steps * _ENTRIES_A_STEP:
            agent.loop(rules, views, run)
            return
        for name, array in changing:
            setattr(lists, name, array.tolist())
        try:
            agent.loop(rules, lists, run)
        finally:
            for name, array in changing:
                array[:] = getattr(lists, name)

    return run_plain


def _views(arrays: World | Mind) -> Any:
    """Python indexes a memoryview faster than an array, and a slot faster than a named tuple."""
    views = _with_slots(arrays._fields)()
    for name, array in arrays._asdict().items():
        setattr(views, name, memoryview(array))
    return views


@cache
def _with_slots(names: tuple[str, ...]) -> type:
    return type("Views", (), {"__slots__": names})
