"""The game's side of a user's agent: starts its process, asks for work, and mirrors the answers.

The two talk in pickles over private pipes. No pickle is ever stored, or read from a file.
"""

import math
import pickle
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

import numpy as np

from game.learn.agents.parts.log import Update, UpdateKind
from game.learn.agents.task import Task
from game.learn.own_agents.errors import AgentError
from game.learn.settings import OwnAgentSettings, Settings
from game.learn.training.loop import Loop
from game.learn.training.runner import Step
from game.world.table import Floats, Table

# The process reports in every second unless one call into C, such as 9**9**9, has it stuck.
LONGEST_SILENCE = 20.0
_LONGEST_WORK = 0.05
_MOST_CHANGES_SHOWN = 500
_MIRRORED = ("steps", "episodes", "exits", "falls", "state", "moves", "score", "last_score")


class Report(NamedTuple):
    """A run as it stands, in a form that either side can take up."""

    numbers: dict[str, float]
    curve: dict[str, Any]
    tries: Any
    epsilon: float
    values: Floats
    step: Step | None = None

    @staticmethod
    def of(loop: Loop, values: Floats, step: Step | None = None) -> "Report":
        numbers = {name: getattr(loop, name) for name in _MIRRORED}
        return Report(numbers, vars(loop.curve), loop.tries, loop.exploration.amount, values, step)

    def write_to(self, loop: Loop) -> None:
        vars(loop).update(self.numbers)
        for name, value in self.curve.items():
            if isinstance(value, np.ndarray):
                getattr(loop.curve, name)[:] = value
            else:
                setattr(loop.curve, name, value)
        loop.tries[:] = self.tries


class ReportedValues:
    """Stands in for the agent on this side, so that the rest of the game reads it as any other."""

    def __init__(self, task: Task) -> None:
        self.q, self.discount = task.new_table(), task.discount


class AgentProcess:
    """Has `Runner`'s methods. It starts when first given work, and ends when closed or let go."""

    def __init__(
        self, table: Table, settings: Settings, seed: int, loop: Loop, mirror: ReportedValues
    ) -> None:
        self._start_with, self._loop, self._mirror = (table, settings, seed), loop, mirror
        self._settings = settings
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: SimpleQueue[Report | AgentError | None] = SimpleQueue()
        self._heard_at = self._asked_at = 0.0
        self._waiting = self.has_answered = False
        self._step: Step | None = None
        self._fault: AgentError | None = None

    @property
    def waited(self) -> float:
        """For how many seconds it has owed an answer."""
        return time.perf_counter() - self._asked_at if self._waiting else 0

    def close(self) -> None:
        self._fail("it was stopped.")

    def work(self, stop_step: int, stop_episode: int, seconds: float) -> bool:
        deadline, asked = time.perf_counter() + seconds, False
        while self._wait(deadline):
            left, self._step = deadline - time.perf_counter(), None
            if self._loop.has_reached(stop_step, stop_episode):
                return True
            if asked and left <= 0:
                break
            asked = True
            self._ask("work", stop_step, stop_episode, min(left, _LONGEST_WORK))
        return False

    def step(self, forced_action: int | None, seconds: float) -> Step | None:
        deadline = time.perf_counter() + seconds
        if self._wait(deadline) and self._step is None:
            self._ask("step", forced_action, math.inf)
            self._wait(deadline)
        step, self._step = self._step, None
        return step

    def _ask(self, *request: object) -> None:
        assert self._process
        self._waiting, self._asked_at = True, time.perf_counter()
        _send(self._process, request)

    def _wait(self, deadline: float) -> bool:
        """Says whether the process is free for more work."""
        if self._process is None and self._fault is None:
            self._start()
        while self._waiting and self._fault is None:
            try:
                answer = self._answers.get(timeout=min(max(deadline - time.perf_counter(), 0), 0.5))
            except Empty:
                if time.monotonic() - self._heard_at > LONGEST_SILENCE:
                    self._fail("it has stopped answering; look for a sum that never ends.")
                elif time.perf_counter() >= deadline:
                    return False
                continue
            self._heard_at = time.monotonic()
            if isinstance(answer, AgentError):
                self._fail(answer)
            elif answer:
                self._take(answer)
        if self._fault:
            raise AgentError(*self._fault.args)
        return True

    def _start(self) -> None:
        if not isinstance(self._settings, OwnAgentSettings):
            self._fail("a brain holds only numbers; choose an agent to train this one further.")
            return
        # -P keeps a `game` folder in the user's working directory from being imported instead.
        command = [sys.executable, "-P", "-m", "game.learn.own_agents.worker"]
        pipe = subprocess.PIPE
        # In a session of its own, so that Ctrl+C is the game's to handle.
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        self._stop = weakref.finalize(self, self._process.kill)
        self._waiting, self._heard_at, self._asked_at = True, time.monotonic(), time.perf_counter()
        opening = (*self._start_with, Report.of(self._loop, self._mirror.q[:-1]))
        listening = (self._process, opening, self._answers, self._settings.agent)
        Thread(target=_listen, args=listening, daemon=True).start()

    def _take(self, report: Report) -> None:
        q, step = self._mirror.q, report.step
        if step and (move := step.move):
            changed = np.argwhere(q[:-1] != report.values)[:_MOST_CHANGES_SHOWN].tolist()
            for s, a in dict.fromkeys([(move.state, move.action), *map(tuple, changed)]):
                numbers = q.item(s, a), move.reward, self._mirror.discount, report.values.item(s, a)
                step.updates.append(Update(UpdateKind.OBSERVED, s, a, move.next_state, *numbers))
        q[:-1] = report.values
        report.write_to(self._loop)
        self._loop.exploration.amount = report.epsilon
        self._waiting, self.has_answered, self._step = False, True, step

    def _fail(self, fault: AgentError | str) -> None:
        name = self._settings.agent
        self._fault = AgentError(name, None, fault) if isinstance(fault, str) else fault
        if self._process:
            self._stop()


def _send(process: subprocess.Popen[bytes], message: object) -> None:
    assert process.stdin
    with suppress(OSError, ValueError):  # It has ended, which `_listen` reports.
        pickle.dump(message, process.stdin, pickle.HIGHEST_PROTOCOL)
        process.stdin.flush()


def _listen(
    process: subprocess.Popen[bytes], opening: object, answers: SimpleQueue[Any], name: str
) -> None:
    assert process.stdout
    with suppress(EOFError, OSError, pickle.UnpicklingError), process:
        _send(process, opening)
        while True:
            answers.put(pickle.load(process.stdout))
    answers.put(AgentError(name, None, "its process ended; it may have run out of memory."))
