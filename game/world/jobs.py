"""Slow work on a background thread, which stops early once nobody wants the answer."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextvars import ContextVar
from threading import Event, Thread
from typing import Generic, TypeVar

T = TypeVar("T")

_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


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
