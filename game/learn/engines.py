"""Binds an agent's loop to its arrays, to run as ordinary Python."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from game.learn.agent import Agent
from game.learn.memory import Mind, Run, World

Engine = Callable[[Run], None]


def plain_engine(agent: Agent, world: World, mind: Mind) -> Engine:
    if agent.vectorised:
        return partial(agent.loop, world, mind)
    return partial(agent.loop, _views(world), _views(mind))


def _views(arrays: World | Mind) -> Any:
    """Python indexes a memoryview faster than an array, and a slot faster than a named tuple."""
    views = _with_slots(arrays._fields)()
    for name, array in arrays._asdict().items():
        setattr(views, name, memoryview(array))
    return views


@cache
def _with_slots(names: tuple[str, ...]) -> type:
    return type("Views", (), {"__slots__": names})
