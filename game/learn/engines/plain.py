"""Runs an agent as ordinary Python, with stand-ins for what numpy is slow to do one at a time.

For the length of a call, lists or memoryviews replace the arrays, and random numbers are drawn in
blocks. The results are the same as without.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from operator import length_hint
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.learn.agents.fields import fields_of, parts_of

# A list is the quickest, if the call is long enough to repay copying to it and back.
_ENTRIES_A_STEP = 4
_MOST_KEPT_AS_LISTS = 20_000
# Many new rows in each call would set the garbage collector off, which takes half a frame.
_STEPS_A_NEW_ROW, _MOST_ROWS_KEPT = 20, 32_768
_BLOCK = 1024


class PlainEngine:
    def __init__(self, *owners: object) -> None:
        parts = {id(part): part for owner in owners for _, part in parts_of(owner)}
        self._fields = [
            (part, name, value, _if_constant(part, name, value), _view(value))
            for part in parts.values()
            for name, value in fields_of(part).items()
            if isinstance(value, np.ndarray | np.random.Generator)
        ]

    @contextmanager
    def quickened(self, steps: int) -> Iterator[None]:
        with ExitStack() as undo:
            for part, name, value, constant, view in self._fields:
                undo.callback(setattr, part, name, value)
                setattr(part, name, constant or _stand_in(value, view, steps, undo))
            yield


def _if_constant(part: object, name: str, array: Any) -> Any:
    if name not in getattr(part, "constant", ()):
        return None
    # A view has no rows.
    as_list = array.size <= _MOST_KEPT_AS_LISTS or array.ndim > 1
    return array.tolist() if as_list else memoryview(array)


def _view(value: Any) -> Any:
    if isinstance(value, np.random.Generator):
        return None
    return memoryview(value) if value.ndim == 1 else _Rows(value)


def _stand_in(value: Any, view: Any, steps: int, undo: ExitStack) -> Any:
    if isinstance(value, np.random.Generator):
        undo.callback((blocks := _RandomBlocks(value)).put_back)
        return blocks
    rows = len(value) if value.ndim > 1 else 0
    if not 0 < value.size <= steps * _ENTRIES_A_STEP or rows * _STEPS_A_NEW_ROW > steps:
        return view
    undo.callback(value.__setitem__, slice(None), listed := value.tolist())
    return listed


class _Rows(dict[int, memoryview]):
    """A view of each row of a large table, made when it is first asked for."""

    def __init__(self, table: NDArray[Any]) -> None:
        self._flat, self._width = table.reshape(-1).data, table.shape[1]

    def __missing__(self, row: int) -> memoryview:
        view = self._flat[row * self._width : (row + 1) * self._width]
        if len(self) < _MOST_ROWS_KEPT:
            self[row] = view
        return view


class _RandomBlocks:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._block: Iterator[float] = iter(())
        self.random = partial(next, chain.from_iterable(iter(self._next_block, None)))

    def _next_block(self) -> Iterator[float]:
        numbers: list[float] = self._rng.random(_BLOCK).tolist()
        self._block = iter(numbers)
        return self._block

    def put_back(self) -> None:
        """Rewinds the generator, so that how a run is sliced changes nothing."""
        del self.random  # It refers back to this object, which would wait for the collector.
        if unused := length_hint(self._block):
            self._rng.bit_generator.advance(-unused)  # type: ignore[attr-defined]
