"""Feeds mutated level files and share codes to their readers: only a LevelError may come back."""

import argparse
import base64
import json
import random
import time
import warnings
import zlib

from game.learn.problems import find_problems
from game.learn.solver import solve_level
from game.world.level import LevelError
from game.world.reading import parse_level
from game.world.share import level_from_code, share_code
from game.world.writing import level_fields, level_text
from tests.plain_rules import random_level

ODD_VALUES = [
    *(None, True, 0, -0.0, -1, 1, 2, 7, 0.5, 1 - 1e-16, 1e-320, 1e9, -1e9, 10**30, float("nan")),
    *("", " ", "1", "1e3", "nan", "١", "\0", "\n", "\ud800", "ß", "S", "wall", "start", "left"),
    *([], {}, [[]], [0, 0], [[0, 0]], [[[0, 0]]], ["SE"], {"tile": "exit"}, {"S": {}}, {"#": {}}),
]
FIELDS = ["random_walls", "max_steps", "rival_paces", "discount", "slip", "legend", "$schema"]


def mutate_value(value, rng):
    if isinstance(value, dict) and rng.random() < 0.9:
        key = rng.choice([*value, rng.choice(FIELDS)])
        return value | {key: mutate_value(value.get(key), rng)}
    if isinstance(value, list) and value and rng.random() < 0.8:
        at = rng.randrange(len(value))
        return [*value[:at], mutate_value(value[at], rng), *value[at + 1 :]]
    return rng.choice(ODD_VALUES)


def mutate_bytes(raw, rng):
    at = rng.randrange(len(raw))
    patch = rng.choice([b"", rng.randbytes(1), raw[at:][: rng.randrange(20)] * 2])
    return raw[:at] + patch + raw[at + rng.choice([0, 1, 1, 5, len(raw)]) :]


def mutated_input(rng):
    level = random_level(rng)
    fields = level_fields(level)
    for _ in range(rng.randint(1, 2)):
        fields = mutate_value(fields, rng)
    raw = json.dumps(fields).encode(rng.choice(["utf-8", "utf-16"]))
    return rng.choice(
        [
            raw,
            raw,
            mutate_bytes(raw, rng),
            "TOR1:" + base64.b64encode(zlib.compress(raw)).decode(),
            mutate_bytes(share_code(level).encode(), rng).decode("latin-1"),
        ]
    )


def survives(data):
    """Whether the input is a playable level. Any fault but a one-line refusal is raised."""
    try:
        level = level_from_code(data) if isinstance(data, str) else parse_level(data, "fuzz")
        assert parse_level(level_text(level).encode()) == level
        solution = solve_level(level)
        assert solution.route()
        find_problems(solution)
    except LevelError as error:
        assert str(error).isprintable()
        return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=100_000)
    inputs = parser.parse_args().inputs
    warnings.simplefilter("error")
    playable = faults = 0
    for seed in range(inputs):
        data, began = mutated_input(random.Random(seed)), time.thread_time()
        try:
            playable += survives(data)
            assert time.thread_time() - began < 3, "too slow"
        except Exception as error:
            faults += 1
            print(f"seed {seed}: {error!r}", flush=True)
    print(f"{inputs:,} inputs: {playable:,} playable, {faults} faults")


if __name__ == "__main__":
    main()
