"""Slow work on a background thread, which stops early once nobody wants the answer."""

import platform
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextvars import ContextVar
from threading import Event, Thread
from typing import Generic, TypeVar

T = TypeVar("T")

_M_ARENA_MAX = -8
_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


def make_way_for_jobs() -> None:
    """For a process that runs jobs behind a window. Call it before the first job."""
    # pygame gives up the interpreter lock in many calls, and waits this long to get it back.
    sys.setswitchinterval(0.0001)
    if platform.libc_ver()[0] == "glibc":
        from ctypes import CDLL

        # Or else each thread has a heap of its own, which keeps what its job freed.
        CDLL(None).mallopt(_M_ARENA_MAX, 1)


def stop_if_cancelled() -> None:
    """Long loops call this. Outside a job it does nothing."""
    cancelled = _cancelled.get()
    if cancelled and cancelled.is_set():
        raise CancelledError


class Job(Generic[T]):
    """Starts `work` at once. Poll `done` each frame; `result` returns or raises what it did."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._future: Future[T] = Future()
        self._cancelled = Event()
        # A daemon, so that closing the window never waits for a million-state solve.
        Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], T]) -> None:
        _cancelled.set(self._cancelled)
        try:
            self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)

    @property
    def done(self) -> bool:
        return self._future.done()

    def result(self) -> T:
        return self._future.result()

    def cancel(self) -> None:
        self._cancelled.set()
