"""Measurements, outside the test run. Each is `python -m benchmarks.NAME`."""

import os

# As the command line sets them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
