"""Peak memory of the whole `train` command near the limit of a million states. Not for Windows."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LEVEL = {
    "grid": ["STTT" + "." * 96, "M" + "." * 99, *["." * 100] * 97, "." * 99 + "E"],
    "mess_every": 12,
    "wait": True,
    "slip": 0.1,
    "discount": 0.9,
    "random_start": True,
    "max_steps": 200,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        level = Path(folder) / "large.json"
        level.write_text(json.dumps(LEVEL))
        for agent in sys.argv[1:] or ("q-learning", "double-q", "prioritized-sweeping"):
            words = ["train", level, "--agent", agent, "--steps", "3000000", "--json"]
            began = time.perf_counter()
            child = subprocess.Popen([sys.executable, "-m", "game", *words], stdout=subprocess.PIPE)
            states = json.load(child.stdout)["states"]
            peak = os.wait4(child.pid, 0)[2].ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
            print(f"{agent}: {states:,} states, {peak:.0f} MB, {time.perf_counter() - began:.0f} s")
