"""Whole commands by the wall clock, refusals under a 1 GB cap, and Gymnasium steps a second."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import gymnasium

from benchmarks.scale import SIZES, slippery_level
from game.world.files.writing import level_text

ROOM = ["S" + "." * 99, *["." * 100] * 98, "." * 99 + "E"]
PAST_A_LIMIT = {
    "file size": " " * 50_000_000,
    "nesting": "[" * 1_000_000,
    "cells": {"grid": ["S" * 900] * 900},
    "states from treats": {"grid": ["S" + "T" * 32 + "." * 67, *ROOM[1:]]},
    "states from a timer": {"grid": ROOM, "mess_every": 1000, "wait": True},
    "period": {"grid": ROOM, "mess_every": 10**9},
    "random walls": {"grid": ROOM, "random_walls": 9_990},
}
STEPS = 100_000


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def seconds(*words, status=0):
    began = time.perf_counter()
    command = [sys.executable, "-m", "game", *words]
    done = subprocess.run(command, capture_output=True, preexec_fn=cap_memory)
    assert (done.returncode, done.stderr.count(b"\n")) == (status, status), done.stderr
    return time.perf_counter() - began


def steps_a_second(env):
    env.reset(seed=0)
    actions = env.np_random.integers(4, size=STEPS).tolist()
    began = time.perf_counter()
    for action in actions:
        if any(env.step(action)[2:4]):
            env.reset()
    return STEPS / (time.perf_counter() - began)


def main():
    for words in (["--help"], ["levels"], ["check", "mansion"], ["solve", "dog"], ["generate"]):
        print(f"{' '.join(words):28} {median(seconds(*words) for _ in range(5)):.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "level.json"
        for name, content in PAST_A_LIMIT.items():
            path.write_text(content if isinstance(content, str) else json.dumps(content))
            print(f"refused: {name:19} {seconds('check', path, status=1):.2f} s")
        path.write_text(level_text(slippery_level(*SIZES[2])))
        peer = steps_a_second(gymnasium.make("FrozenLake-v1", map_name="8x8"))
        for name, level in (("FrozenLake 8x8", "frozen-lake-8x8"), ("100,000 states", path)):
            ours = steps_a_second(gymnasium.make("game.gym:TrickOrRetreat-v0", level=level))
            print(
                f"Gymnasium, {name}: {ours:,.0f} steps a second, {ours / peer:.1f}x FrozenLake-v1"
            )


if __name__ == "__main__":
    main()
