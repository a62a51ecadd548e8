"""Writes a level as readable, diffable JSON: one grid row, tile or patrol a line."""

import json
from typing import Any

import msgspec

from game.world.level import FORMAT, Level

_ONE_ITEM_A_LINE = ("grid", "legend", "patrols")


def level_fields(level: Level) -> dict[str, Any]:
    """The level as plain JSON values, with the format number and without the defaults."""
    blank = Level(grid=())
    fields: dict[str, Any] = {"format": FORMAT}
    for field in msgspec.structs.fields(level):
        value = getattr(level, field.name)
        if value != getattr(blank, field.name):
            fields[field.encode_name] = _plain(value)
    return fields


def level_text(level: Level) -> str:
    lines = [f'  "{name}": {_layout(name, value)}' for name, value in level_fields(level).items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _plain(value: Any) -> Any:
    match value:
        case msgspec.Struct():
            # Defaults are found by equality: msgspec's own test of floats is by identity.
            blank = msgspec.structs.asdict(type(value)())
            given = msgspec.structs.asdict(value)
            return {name: _plain(item) for name, item in given.items() if item != blank[name]}
        case dict():
            return {name: _plain(item) for name, item in value.items()}
        case tuple():
            return [_plain(item) for item in value]
        case float() if value.is_integer():
            return int(value)
    return value


def _layout(name: str, value: Any) -> str:
    if name not in _ONE_ITEM_A_LINE:
        return _inline(value)
    if isinstance(value, dict):
        brackets, items = "{}", [f"{_inline(key)}: {_inline(item)}" for key, item in value.items()]
    else:
        brackets, items = "[]", [_inline(item) for item in value]
    return f"{brackets[0]}\n    " + ",\n    ".join(items) + f"\n  {brackets[1]}"


def _inline(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
