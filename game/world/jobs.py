"""Slow work on a background thread, which stops early once nobody wants the answer."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

T = TypeVar("T")

_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


def stop_if_cancelled() -> None:
    """Long loops call this. Outside a job it does nothing."""
    cancelled = _cancelled.get()
    if cancelled and cancelled.is_set():
        raise CancelledError


class _Worker:
    def __init__(self) -> None:
        self.busy = Lock()
        self.tasks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        # A daemon, so that closing the window never waits for a million-state solve.
        Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        while True:
            self.tasks.get()()
            self.busy.release()


_workers: list[_Worker] = []


def _free_worker() -> _Worker:
    """The oldest: each thread has a heap that keeps what it frees, so few should do the work."""
    while not (found := next((w for w in _workers if w.busy.acquire(blocking=False)), None)):
        _workers.append(_Worker())
    return found


class Job(Generic[T]):
    """Starts `work` at once. Poll `done` each frame; `result` returns or raises what it did."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._cancelled, self._done = Event(), Event()
        self._errors: list[Exception] = []
        _free_worker().tasks.put(partial(self._run, work))

    def _run(self, work: Callable[[], T]) -> None:
        _cancelled.set(self._cancelled)
        try:
            self._value = work()
        except Exception as error:
            self._errors.append(error)
        self._done.set()
        del self, work  # An error's traceback keeps this frame, which would close a cycle.

    @property
    def done(self) -> bool:
        return self._done.is_set()

    def result(self) -> T:
        """An error is given away, once, as its traceback will lead back to whoever has the job."""
        self._done.wait()
        if self._errors:
            raise self._errors.pop()
        return self._value

    def cancel(self) -> None:
        self._cancelled.set()
