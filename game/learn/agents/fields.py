"""An agent or a loop, seen as its fields: numbers, arrays, generators and further parts."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray


def fields_of(owner: object) -> dict[str, Any]:
    """Those set in `__init__`. `vars` would move them into a dict, and slow a step by a third."""
    cls = type(owner)
    makers = (vars(base)["__init__"] for base in cls.__mro__[:-1] if "__init__" in vars(base))
    names = (name for maker in makers for name in maker.__code__.co_names)
    return {n: getattr(owner, n) for n in names if hasattr(owner, n) and not hasattr(cls, n)}


def is_part(value: object) -> bool:
    return type(value).__module__.startswith("game.learn.")


def parts_of(owner: object, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each part with its dotted name, and then the owner. A shared part comes more than once."""
    for field, value in fields_of(owner).items():
        if is_part(value):
            yield from parts_of(value, f"{name}{field}.")
    yield name, owner


def learned_arrays(agent: object) -> dict[str, NDArray[Any]]:
    """The agent's own arrays, and those that its parts list as `saved`."""
    return {
        name + field: value
        for name, part in parts_of(agent)
        for field, value in fields_of(part).items()
        if isinstance(value, np.ndarray) and (part is agent or field in getattr(part, "saved", ()))
    }
