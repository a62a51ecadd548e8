"""The level format's JSON Schema, from the model: `python -m game.world.schema`."""

import json
import sys

import msgspec

from game.world.level import Level


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    model = msgspec.json.schema(Level)
    # The reader joins a row that is written as a list of characters.
    model["$defs"]["Level"]["properties"]["grid"]["items"] = {"type": ["string", "array"]}
    return json.dumps(schema | model, indent=2) + "\n"


if __name__ == "__main__":
    sys.stdout.write(schema_text())
