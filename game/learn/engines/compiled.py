"""All that knows about numba. Only `turbo` imports this, as importing numba is slow.

An object is handed over as a named tuple of its arrays, generators and parts, led by a record of
its numbers. Numba is told to read and set those as attributes, and to compile the class's methods.
"""

from collections import namedtuple
from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core.typing.templates import AttributeTemplate

from game.learn.agents.fields import is_part
from game.learn.agents.parts.log import Log

# The loops allocate nothing, and counting references to their arrays would cost most of the time.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "forceinline": True}

_tuple_of: dict[type, tuple[Any, np.dtype[Any]]] = {}


class Instance(types.NamedTuple):  # type: ignore[misc]
    """Numba's type for one of our objects."""


def compile_call(
    function: Callable[..., None], arguments: Sequence[object], name: str, folder: Path
) -> Callable[..., None]:
    """For any arguments of these classes. Numba keeps the machine code in the folder."""
    entry = FunctionType(function.__code__, function.__globals__)
    entry.__qualname__ = name  # Numba names its files after the function.
    signature = tuple(
        numba.typeof(_pack(each, {}) if is_part(each) else each) for each in arguments
    )
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        # Called directly, as working out the types would take longer than a thousand steps.
        compiled: Callable[..., None] = numba.njit(cache=True)(entry).compile(signature)
        return compiled
    finally:
        numba.config.CACHE_DIR = users_folder


class CompiledEngine:
    def __init__(self, compiled: Callable[..., None], *owners: object) -> None:
        packed: dict[object, Any] = {}
        self._run = partial(compiled, *[_pack(owner, packed) for owner in owners])
        self._records = [(vars(owner), fields.numbers) for owner, fields in packed.items()]

    def run(self, *numbers: int) -> None:
        """The numbers follow the owners as the function's arguments."""
        for fields, record in self._records:
            for name in record.dtype.names:
                record[name] = fields[name]
        self._run(*numbers)
        for fields, record in self._records:
            fields.update(zip(record.dtype.names, record.item(), strict=True))


def _pack(owner: object, packed: dict[object, Any]) -> Any:
    if owner not in packed:
        as_tuple, numbers = _tuple_of.get(type(owner)) or _describe(owner)
        values = (getattr(owner, name) for name in as_tuple._fields[1:])
        others = (_pack(value, packed) if is_part(value) else value for value in values)
        packed[owner] = as_tuple(np.zeros(1, numbers)[0], *others)
    return packed[owner]


def _describe(owner: object) -> tuple[Any, np.dtype[Any]]:
    """Fields of any other kind, such as lists, are for Python alone."""
    cls, fields = type(owner), vars(owner).items()
    numbers = [(name, type(value)) for name, value in fields if type(value) in (bool, int, float)]
    others = [n for n, v in fields if isinstance(v, np.ndarray | np.random.Generator) or is_part(v)]
    as_tuple = namedtuple(f"Packed{cls.__name__}", ["numbers", *others])  # type: ignore[misc]
    numba_type = type(f"{cls.__name__}Type", (Instance,), {"__module__": __name__})
    # Numba's cache finds a class again by its name.
    globals().update({made.__name__: made for made in (as_tuple, numba_type)})
    extending.register_model(numba_type)(extending.models.TupleModel)
    extending.typeof_impl.register(as_tuple)(
        lambda value, _: numba_type([numba.typeof(item) for item in value], as_tuple)
    )
    for name, method in ({"end_episode": _do_nothing} | dict(vars(cls))).items():
        if isinstance(method, FunctionType):
            # The log is off in compiled code.
            _expose_method(numba_type, name, _do_nothing if cls is Log else method)
    _tuple_of[cls] = as_tuple, np.dtype(numbers, align=True)
    return _tuple_of[cls]


def _expose_method(numba_type: type, name: str, method: Any) -> None:
    expose = extending.overload_method(numba_type, name, strict=False, jit_options=_OPTIONS)
    expose(wraps(method)(lambda *types: method))
    _expose_helpers(method)


def _do_nothing(self: Any, *args: Any) -> None:
    pass


def _expose_helpers(function: FunctionType) -> None:
    """The functions that it calls, so that they need not import numba to be decorated."""
    for name in function.__code__.co_names:
        if isinstance(helper := function.__globals__.get(name), FunctionType):
            _expose_helper(helper)


@cache
def _expose_helper(helper: FunctionType) -> None:
    extending.register_jitable(**_OPTIONS)(helper)
    _expose_helpers(helper)


@extending.infer_getattr
class _Numbers(AttributeTemplate):  # type: ignore[misc]
    key = Instance

    def generic_resolve(self, instance: Instance, name: str) -> Any:
        record = instance.types[0]
        return record.typeof(name) if name in record.fields else None


@extending.lower_getattr_generic(Instance)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, instance: Instance, value: Any, name: str) -> Any:
    if name in instance.fields:
        return builder.extract_value(value, instance.fields.index(name))
    record, numbers = instance.types[0], builder.extract_value(value, 0)
    return context.get_getattr(record, name)(context, builder, record, numbers, name)


@extending.lower_setattr_generic(Instance)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    (instance, number_type), (value, number) = signature.args, args
    setter = context.get_setattr(name, types.none(instance.types[0], number_type))
    setter(builder, (builder.extract_value(value, 0), number))
