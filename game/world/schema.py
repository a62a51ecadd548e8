"""The level format's JSON Schema, from the model: `python -m game.world.schema`."""

import json
import sys

import msgspec

from game.world.level import Level


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(schema | msgspec.json.schema(Level), indent=2) + "\n"


if __name__ == "__main__":
    sys.stdout.write(schema_text())
