"""The process that a user's agent runs in, so that nothing it does can stop the game."""

import math
import os
import pickle
import random
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import replace
from threading import Lock, Thread, main_thread
from typing import IO, NoReturn

import numpy as np

from game.learn.agents.parts.log import Update, UpdateKind
from game.learn.agents.registry import in_effect, traits_of
from game.learn.agents.task import Task
from game.learn.agents.traits import Traits
from game.learn.own_agents.checked import CheckedAgent
from game.learn.own_agents.errors import AgentError, frames_in, from_exception, name_of
from game.learn.own_agents.loading import load_class
from game.learn.own_agents.no_table import noted_arrays
from game.learn.own_agents.process import Report
from game.learn.settings import OwnAgentSettings
from game.learn.training.loop import Loop
from game.learn.training.runner import Runner, Step
from game.world.world import World

# In seconds. Importing a deep-learning library can take many.
LONGEST_CALL, LONGEST_START = 5, 30

Send = Callable[[object], None]


def main() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the agent prints goes to stderr, where it disturbs neither the pipe nor --json.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, lock = sys.stderr, Lock()

    def send(message: object) -> None:
        with lock:
            try:
                pickle.dump(message, answers, pickle.HIGHEST_PROTOCOL)
                answers.flush()
            except OSError:
                os._exit(0)  # The game has gone.

    world, settings, seed, so_far = _next_request(requests)
    file = str(settings.file)
    Thread(target=_watch, args=(file, send), daemon=True).start()
    try:
        _serve(world, settings, seed, so_far, requests, send)
    except BaseException as error:
        send(from_exception(file, error))


def _next_request(requests: IO[bytes]) -> tuple:  # type: ignore[type-arg]
    try:
        return tuple(pickle.load(requests))
    except (EOFError, pickle.UnpicklingError):
        os._exit(0)


def _serve(
    world: World,
    settings: OwnAgentSettings,
    seed: int,
    so_far: Report,
    requests: IO[bytes],
    send: Send,
) -> NoReturn:
    # So that the seed fixes the run even of an agent that leaves `task.rng` unused.
    random.seed(seed)
    np.random.seed(seed % 2**32)
    cls, lines = load_class(str(settings.file), settings.class_name)
    traits = traits_of(settings)
    if isinstance(declared := getattr(cls, "traits", None), Traits):
        options = declared.options - {"aids", "position_only"}
        traits = replace(declared, name=traits.name, own=True, keeps="Q", options=options)
    task = Task(world, in_effect(settings, traits), traits, seed)
    loop = Loop(world, task, traits, seed)
    agent = CheckedAgent(cls(task), task, str(settings.file), lines)
    if so_far.numbers["steps"]:
        so_far.write_to(loop)
        agent.take_over(so_far.arrays)
    runner, step = Runner(world, task, loop, agent, traits), None
    while True:
        began = time.perf_counter()
        if task.has_table:
            send(Report.of(loop, {"q": agent.all_values()}, step))
        else:
            send(Report.of(loop, noted_arrays(agent, world, task, loop.state), step))
        reporting = time.perf_counter() - began
        kind, *request, seconds = _next_request(requests)
        if kind == "step":
            step = (
                runner.step(request[0], seconds)
                if task.has_table
                else _step(runner, agent, task, loop, request[0])
            )
        else:
            # On a large table, it must not spend most of its time reporting.
            runner.work(request[0], request[1], max(seconds, reporting))
            step = None


def _step(runner: Runner, agent: CheckedAgent, task: Task, loop: Loop, forced: int | None) -> Step:
    """With no table for the game to compare, the change is noted here."""
    before = agent.action_values(state := loop.state)
    step = runner.step(forced, math.inf)
    assert step.move
    action, after = step.move.action, agent.action_values(state)
    numbers = before.item(action), step.move.reward, task.discount, after.item(action)
    step.updates.append(Update(UpdateKind.OBSERVED, state, action, step.move.next_state, *numbers))
    return step


def _watch(file: str, send: Send) -> None:
    """Reports in every second, and reports the line of a call that does not return."""
    call, seconds = None, 0
    while True:
        time.sleep(1)
        stack = traceback.walk_stack(sys._current_frames()[main_thread().ident or 0])
        frames = frames_in(file, stack)
        outermost = frames[-1][0] if frames else None
        call, seconds = outermost, seconds + 1 if outermost is call else 0
        starting = call and call.f_code.co_name in ("<module>", "__init__")
        if call and seconds >= (LONGEST_START if starting else LONGEST_CALL):
            sentence = f"{name_of(call)} has not returned after {seconds} seconds"
            send(AgentError(file, frames[0][1], f"{sentence}; look for a loop that never ends."))
            os._exit(1)
        send(None)


if __name__ == "__main__":
    main()
