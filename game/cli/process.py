"""Settings of the whole process, for one that runs jobs behind a window."""

import platform
import sys

_M_ARENA_MAX = -8


def make_way_for_jobs() -> None:
    """Call it before the first job."""
    # pygame gives up the interpreter lock in many calls, and waits this long to get it back.
    sys.setswitchinterval(0.0001)
    if platform.libc_ver()[0] == "glibc":
        from ctypes import CDLL

        # Or else each thread has a heap of its own, which keeps what its job freed.
        CDLL(None).mallopt(_M_ARENA_MAX, 1)
