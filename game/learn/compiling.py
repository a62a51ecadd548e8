"""Hands the inner loops to numba. Only `turbo` imports this, as importing numba is slow."""

from dataclasses import fields
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable
from numba.np import linalg

from game.learn.agent import Agent
from game.learn.engines import Engine
from game.learn.memory import Mind, Run, World
from game.learn.reports import note_move, note_update
from game.world.table import HEADINGS, veer

_NAMES = [field.name for field in fields(Run)]
_RECORD = np.dtype([(field.name, field.type) for field in fields(Run)], align=True)
# The loops allocate nothing, and counting references to their arrays would cost most of the time.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_INLINED = _OPTIONS | {"forceinline": True}


def compile_loop(agent: Agent, folder: Path) -> Any:
    _skip_blas_check()
    _register_helpers(agent.loop)
    loop = FunctionType(agent.loop.__code__, agent.loop.__globals__, closure=agent.loop.__closure__)
    # Numba names cache files and symbols after the function, and most agents share this one.
    loop.__qualname__ = agent.name.replace("-", "_")
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return numba.njit(_signature(), cache=True, **_OPTIONS)(loop)
    finally:
        numba.config.CACHE_DIR = users_folder


def bind(compiled: Any, world: World, mind: Mind) -> Engine:
    record, numbers_of = np.zeros(1, _RECORD), attrgetter(*_NAMES)

    def run_compiled(run: Run) -> None:
        record[0] = numbers_of(run)
        compiled(world, mind, record[0])
        for name, number in zip(_NAMES, record.item(), strict=True):
            setattr(run, name, number)

    return run_compiled


@cache
def _skip_blas_check() -> None:
    """Numba would import SciPy, a third of the whole pause, to speed up `np.correlate`."""

    def refuse() -> None:
        raise ImportError

    check, linalg.ensure_blas = linalg.ensure_blas, refuse
    try:
        import_module("numba.np.arraymath")
    finally:
        linalg.ensure_blas = check


def _signature() -> Any:
    def empty(*types: type) -> list[Any]:
        return [np.zeros(0, dtype) for dtype in types]

    world = World(*empty(np.int32, float, float, np.int32, np.uint16, np.int64))
    mind = Mind(*empty(float, float, np.int64, np.int64, np.int8))
    return numba.typeof(world), numba.typeof(mind), numba.from_dtype(_RECORD)


def _register_helpers(function: Any) -> None:
    """Every function that it calls, so that the rules need not import numba to be decorated."""
    named = [function.__globals__.get(name) for name in function.__code__.co_names]
    for helper in named + [cell.cell_contents for cell in function.__closure__ or ()]:
        if isinstance(helper, FunctionType):
            _register(helper)


@cache
def _register(helper: FunctionType) -> None:
    if helper in (note_move, note_update):
        # A step that is reported runs the same code uncompiled.
        overload(helper, jit_options=_OPTIONS)(lambda *numbers: lambda *numbers: None)
    elif helper is veer:
        # Numba indexes a tuple by branching, which costs a fifth of the step on ice.
        by_array = FunctionType(veer.__code__, {**veer.__globals__, "HEADINGS": np.array(HEADINGS)})
        overload(veer, jit_options=_INLINED, strict=False)(lambda *numbers: by_array)
    else:
        register_jitable(**_INLINED)(helper)
        _register_helpers(helper)
