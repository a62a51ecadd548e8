"""An agent or a loop, seen as its fields: numbers, arrays, generators and further parts."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_part(value: object) -> bool:
    return type(value).__module__.startswith("game.learn.") and hasattr(value, "__dict__")


def parts_of(owner: object, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each part with its dotted name, and then the owner. A shared part comes more than once."""
    for field, value in vars(owner).items():
        if is_part(value):
            yield from parts_of(value, f"{name}{field}.")
    yield name, owner


def learned_arrays(agent: object) -> dict[str, NDArray[Any]]:
    """The agent's own arrays, and those that its parts list as `saved`."""
    return {
        name + field: value
        for name, part in parts_of(agent)
        for field, value in vars(part).items()
        if isinstance(value, np.ndarray) and (part is agent or field in getattr(part, "saved", ()))
    }
