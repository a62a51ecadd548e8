"""Settings of the whole process, for one that runs jobs behind a window."""

import sys


def make_way_for_jobs() -> None:
    """Call it before the first job."""
    # pygame gives up the interpreter lock in many calls, and waits this long to get it back.
    sys.setswitchinterval(0.0001)
