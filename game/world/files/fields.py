"""Checks typed JSON against a model, forgiving case and quoted numbers, and names each fault."""

import contextlib
import difflib
import json
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

from game.world.level import LevelError


class Pairs(tuple[tuple[str, Any], ...]):
    """A JSON object as written: a dict would hide a repeated field."""


def quoted(value: object) -> str:
    """A piece of the user's file, short and safe enough for a one-line message."""
    if isinstance(value, Pairs | list):
        return "{...}" if isinstance(value, Pairs) else "a list"
    text = json.dumps(value, ensure_ascii=not str(value).isprintable())
    return text if len(text) <= 40 else text[:37] + "..."


def suggestion(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    close = difflib.get_close_matches(word[:100], choices, n=1)
    return f'did you mean "{close[0]}"?' if close else f"use one of {', '.join(choices)}"


def conform(value: Any, model: inspect.Type, place: str = "") -> Any:
    """The value as the model's type, or a LevelError that names `place` and the fix."""
    match model, value:
        case inspect.Metadata(), _:
            return conform(value, model.type, place)
        case inspect.AnyType(), _:
            return value
        case inspect.UnionType(), _:
            return None if value is None else conform(value, model.types[0], place)
        case inspect.StructType(), Pairs():
            return _struct(value, model, place)
        case inspect.DictType(), Pairs():
            items = _unique(value, place).items()
            return {k: conform(v, model.value_type, f"{place}.{quoted(k)}") for k, v in items}
        case inspect.StrType(max_length=int(most)), str() if len(value) > most:
            raise LevelError(f"field {place}: it has {len(value)} characters; cut it to {most}")
        case inspect.VarTupleType(max_length=int(most)), list() if len(value) > most:
            raise LevelError(f"field {place}: it has {len(value)} items; cut it to {most}")
        case inspect.VarTupleType(), list() if len(value) >= (model.min_length or 0):
            item = model.item_type
            return tuple(conform(v, item, f"{place}[{i}]") for i, v in enumerate(value))
        case inspect.TupleType(), list() if len(value) == len(model.item_types):
            pairs = enumerate(zip(value, model.item_types, strict=True))
            return tuple(conform(v, item, f"{place}[{i}]") for i, (v, item) in pairs)
        case inspect.LiteralType() | inspect.EnumType(), str():
            return _choice(value, model, place)
        case inspect.StrType(), str():
            # Half of a surrogate pair could be read, but never saved or printed.
            with contextlib.suppress(UnicodeEncodeError):
                return value.encode().decode()
        case inspect.BoolType(), _:
            with contextlib.suppress(msgspec.ValidationError, UnicodeEncodeError):
                return msgspec.convert(value, bool, strict=False)
        case inspect.IntType() | inspect.FloatType(), str() | int() | float():
            number = _number(value, model)
            if number is not None:
                return number
    raise LevelError(f"field {place}: found {quoted(value)}; write {_wanted(model)}")


def _unique(pairs: Iterable[tuple[str, Any]], place: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise LevelError(f"{_field(place, name)} is given twice; remove one")
        fields[name] = value
    return fields


def _field(place: str, name: str) -> str:
    return f"field {quoted(name)}" + (f" in {place}" if place else "")


def _struct(pairs: Pairs, model: inspect.StructType, place: str) -> Any:
    given = _unique(((name.strip().lower(), value) for name, value in pairs), place)
    known = {field.encode_name: field for field in model.fields}
    for name in given:
        if name not in known:
            raise LevelError(f"{_field(place, name)} is unknown; {suggestion(name, known)}")
    for name, field in known.items():
        if field.required and name not in given:
            raise LevelError(f"{_field(place, name)} is missing; add {_wanted(field.type)}")
    prefix = f"{place}." if place else ""
    return model.cls(
        **{known[k].name: conform(v, known[k].type, prefix + k) for k, v in given.items()}
    )


def _choices(model: inspect.LiteralType | inspect.EnumType) -> dict[str, object]:
    members = model.values if isinstance(model, inspect.LiteralType) else model.cls
    return {str(member): member for member in members}


def _choice(value: str, model: inspect.LiteralType | inspect.EnumType, place: str) -> object:
    choices, word = _choices(model), value.strip().lower()
    if word not in choices:
        raise LevelError(f"field {place}: {quoted(value)} is unknown; {suggestion(word, choices)}")
    return choices[word]


def _number(value: str | float, model: inspect.IntType | inspect.FloatType) -> float | None:
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    in_range = (
        (model.ge is None or number >= model.ge)
        and (model.gt is None or number > model.gt)
        and (model.le is None or number <= model.le)
    )
    if isinstance(value, bool) or not in_range:
        return None
    if isinstance(model, inspect.IntType):
        return int(number) if number.is_integer() else None
    return number


def _wanted(model: inspect.Type) -> str:
    match model:
        case inspect.Metadata():
            return _wanted(model.type)
        case inspect.IntType() | inspect.FloatType():
            kind = "a whole number" if isinstance(model, inspect.IntType) else "a number"
            if model.gt is not None:
                return f"{kind} above {model.gt:,} and at most {model.le:,}"
            return kind if model.ge is None else f"{kind} from {model.ge:,} to {model.le:,}"
        case inspect.LiteralType() | inspect.EnumType():
            return f"one of {', '.join(_choices(model))}"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            return "text in quotes"
        case inspect.TupleType():
            return f"a list of {len(model.item_types)} numbers"
        case inspect.VarTupleType():
            size = " of at least one item" if model.min_length else ""
            return f"a list in [ ]{size}, each item {_wanted(model.item_type)}"
    return 'named fields in { }, as in {"name": value}'
