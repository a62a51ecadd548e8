"""Feeds mutated levels, share codes and brains to their readers, which may only refuse them."""

import argparse
import base64
import json
import random
import tempfile
import time
import warnings
import zipfile
import zlib
from pathlib import Path

import numpy as np

from game.learn.agents.registry import AGENTS
from game.learn.exact.problems import find_problems
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.store.brains import BrainError, load_brain, save_brain
from game.world.compile import compile_level
from game.world.files.share import level_from_code, share_code
from game.world.files.writing import level_fields, level_text
from game.world.level import Level, LevelError
from game.world.reading import parse_level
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


def mutated_brain(rng, path):
    """Changed inside the zip, so that its checksums still hold."""
    level = Level(grid=("S.T", ".O.", "..E"), slip=0.2, wait=rng.random() < 0.5)
    trainer = Trainer(compile_level(level), Settings(rng.choice(list(AGENTS))))
    trainer.advance(100)
    with zipfile.ZipFile(save_brain(trainer.brain, path)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice([*members, *["brain.json"] * 5])
    content = members.pop(name)
    if name.endswith(".json"):
        members[name] = json.dumps(mutate_value(json.loads(content), rng)).encode()
    elif rng.random() < 0.9:
        patch = rng.choice([bytes(8), b"\x7f" * 8, rng.randbytes(1), rng.randbytes(8)])
        at = rng.randrange(max(1, len(content) // len(patch))) * len(patch)
        members[name] = content[:at] + patch + content[at + len(patch) :]
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def brain_survives(path):
    try:
        brain = load_brain(path)
    except BrainError as error:
        assert str(error).isprintable()
        return False
    trainer = Trainer.resume(brain)
    trainer.advance(300)
    for each in (brain, trainer.brain):
        assert np.allclose(each.chances().sum(axis=1), 1)
        each.greedy_value()
    return True


def fuzz(name, inputs, attempt):
    accepted = faults = 0
    for seed in range(inputs):
        began = time.thread_time()
        try:
            accepted += attempt(random.Random(seed))
            assert time.thread_time() - began < 3, "too slow"
        except Exception as error:
            faults += 1
            print(f"seed {seed}: {error!r}", flush=True)
    print(f"{inputs:,} {name}: {accepted:,} accepted, {faults} faults")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=100_000)
    parser.add_argument("--brains", type=int, default=10_000)
    args = parser.parse_args()
    warnings.simplefilter("error")
    fuzz("levels and share codes", args.levels, lambda rng: survives(mutated_input(rng)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "fuzz.brain"
        fuzz("brains", args.brains, lambda rng: brain_survives(mutated_brain(rng, path)))


if __name__ == "__main__":
    main()
