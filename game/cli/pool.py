"""Many training runs on a pool of processes, which Ctrl+C brings to an orderly stop."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.synchronize import Event

from game.cli.output import ctrl_c, progress_bar
from game.learn.settings import Settings
from game.learn.training.comparison import Length, Trial, run_trial
from game.world.compile import build_table
from game.world.level import Level
from game.world.rules import Rules
from game.world.table import Table
from game.world.world import World

_MOST_WORKERS = 61  # On Windows.

# In a worker: the world that all of its runs share, and the signal to stop.
_world: World
_stop: Event


def run_trials(
    world: World,
    all_settings: Sequence[Settings],
    seeds: range,
    length: Length,
    workers: int | None,
) -> tuple[list[Trial], bool]:
    """The trials, and whether Ctrl+C cut them short."""
    # Seed by seed, so that stopping early leaves every agent about as many runs.
    runs = [(settings, seed) for seed in seeds for settings in all_settings]
    workers = min(workers or os.cpu_count() or 1, len(runs), _MOST_WORKERS)
    each = max(len(seeds) // workers, 1)
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    given = build_table if isinstance(world, Table) else Rules, world.level, stop
    with ctrl_c() as pressed, ProcessPoolExecutor(workers, context, _begin, given) as pool:
        # A process that is started while Ctrl+C is ignored ignores it from its first moment.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        futures = [pool.submit(_trial, *run, length, each) for run in runs[:workers]]
        signal.signal(signal.SIGINT, handler)
        futures += [pool.submit(_trial, *run, length, each) for run in runs[workers:]]
        waiting = set(futures)
        with progress_bar(len(runs), "run") as show:
            while waiting and not pressed.is_set():
                done, waiting = wait(waiting, 0.1, FIRST_COMPLETED)
                show(len(done))
                if any(future.exception() for future in done):
                    break
        stop.set()
        pool.shutdown(cancel_futures=True)
    try:
        return [future.result() for future in futures if not future.cancelled()], bool(waiting)
    except BrokenProcessPool:
        raise OSError(
            "a worker was killed, perhaps for lack of memory; use fewer --workers"
        ) from None


def _begin(build: Callable[[Level], World], level: Level, stop: Event) -> None:
    global _world, _stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _world, _stop = build(level), stop


def _trial(settings: Settings, seed: int, length: Length, runs_to_come: int) -> Trial:
    return run_trial(_world, settings, seed, length, runs_to_come, _should_stop)


def _should_stop() -> bool:
    parent = multiprocessing.parent_process()
    if parent and not parent.is_alive():
        os._exit(1)
    return _stop.is_set()
