"""Runs an agent's loop in calls that fit a time budget, or for one step that is reported."""

import math
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.learn.agents.parts.exploration import Exploration
from game.learn.agents.parts.log import Update
from game.learn.agents.task import Task
from game.learn.agents.traits import Traits
from game.learn.engines import turbo
from game.learn.engines.plain import PlainEngine
from game.learn.training.loop import Loop
from game.world.episode import Move, describe_move
from game.world.world import World

_SHORTEST_CALL, _LONGEST_CALL = 0.0005, 0.05  # In seconds.
_FIRST_STEPS = 16
_SHORT_EPISODE = 10


class Step(NamedTuple):
    state: int  # Where the move began, or the state that a planner backed up.
    move: Move | None  # None for a planner.
    explored: bool
    forced: bool
    updates: list[Update]
    episode_over: bool  # Or a planner's sweep.


class Runner:
    """How the work is cut into calls never changes what is learned."""

    def __init__(self, world: World, task: Task, loop: Loop, agent: Any, traits: Traits) -> None:
        self._world, self._task, self._traits = world, task, traits
        self._loop, self._agent = loop, agent
        loop.tells_of_endings = hasattr(agent, "end_episode")
        # A user's fields are not ours to touch.
        owners = [loop] if traits.own or traits.uses_numpy else [loop, agent]
        self._plain = PlainEngine(*([] if traits.sweeps else owners))
        self._compiled: Any = None
        self._rewriting: Iterator[None] | None = None
        self._steps_a_second, self._most_steps = 0.0, _FIRST_STEPS

    def work(self, stop_step: int, stop_episode: int, seconds: float) -> bool:
        """Says whether it got to either stop in about this time."""
        loop, deadline = self._loop, time.perf_counter() + seconds
        while (guessing := self._guess_is_stale()) or not loop.has_reached(stop_step, stop_episode):
            if guessing:
                self._rewrite_some()
            else:
                self._timed_call(stop_step, stop_episode, deadline - time.perf_counter())
            if time.perf_counter() >= deadline:
                return not self._guess_is_stale() and loop.has_reached(stop_step, stop_episode)
        return True

    def step(self, forced_action: int | None, seconds: float) -> Step:
        loop, log, traits = self._loop, self._task.log, self._traits
        self.work(loop.steps, loop.episodes, math.inf)
        state, episodes, scouting = loop.state, loop.episodes, loop.scout.active
        loop.stop_step, loop.stop_episode = loop.steps + 1, episodes + 1
        loop.scout.active &= forced_action is None
        watched = _WatchedAgent(
            self._agent, forced_action, None if traits.own else loop.exploration
        )
        log.on, log.updates = not traits.own, []
        try:
            self._run_plain(self._agent if traits.planner else watched, 1)
        finally:
            log.on = False
        over, forced = loop.episodes > episodes, forced_action is not None
        self.work(loop.steps, loop.episodes, math.inf)
        if not over:
            loop.scout.active = scouting
        updates = [self._by_table_state(update) for update in log.updates]
        if traits.planner:
            return Step(updates[0].state, None, False, False, updates, over)
        move = describe_move(self._world, state, watched.action, loop.senses.heading)
        explored = scouting or traits.keeps == "nothing" or watched.explored
        return Step(state, move, explored and not forced, forced, updates, over)

    def _guess_is_stale(self) -> bool:
        guess = self._task.first_guess
        return bool(guess.tables) and guess.value != guess.wanted(self._loop.best_reward)

    def _rewrite_some(self) -> None:
        guess, loop = self._task.first_guess, self._loop
        if self._rewriting is None:
            counts = self._agent.backups if self._traits.planner else loop.tries
            by_state = counts.reshape(self._task.n_states, -1)
            self._rewriting = guess.change(guess.wanted(loop.best_reward), by_state)
        if next(self._rewriting, "done"):
            self._rewriting = None

    def _timed_call(self, stop_step: int, stop_episode: int, seconds_left: float) -> None:
        """Takes as many steps as would fill half the time that is left, at the last call's rate."""
        loop, began, first = self._loop, time.perf_counter(), self._loop.steps
        seconds = min(max(seconds_left / 2, _SHORTEST_CALL), _LONGEST_CALL)
        steps = min(int(self._steps_a_second * seconds) + 1, self._most_steps, stop_step - first)
        loop.stop_step, loop.stop_episode = first + steps, stop_episode
        if self._compiled is None and turbo.is_loaded(self._traits):
            self._compiled = turbo.engine(loop, self._agent)
        if self._compiled:
            self._compiled.run()
        else:
            self._run_plain(
                self._agent, min(steps, (stop_episode - loop.episodes) * _SHORT_EPISODE)
            )
        self._steps_a_second = (loop.steps - first) / max(time.perf_counter() - began, 1e-6)
        # An agent's steps may grow slower, so no call is much longer than those before it.
        self._most_steps = max(self._most_steps, 2 * (loop.steps - first))

    def _run_plain(self, agent: Any, steps: int) -> None:
        with self._plain.quickened(steps):
            (self._loop.plan if self._traits.planner else self._loop.walk)(agent)

    def _by_table_state(self, update: Update) -> Update:
        if not self._task.has_table:
            return update

        def state_of(seen: int) -> int:
            is_terminal = seen == self._task.n_states - 1
            return self._world.end if is_terminal else int(self._task.first_states[seen])

        next_state = None if update.next_state is None else state_of(update.next_state)
        return update._replace(state=state_of(update.state), next_state=next_state)


class _WatchedAgent:
    """Notes the move that an agent makes, or makes a person's move in its place."""

    def __init__(self, agent: Any, forced_action: int | None, chooser: Exploration | None) -> None:
        self._agent, self._forced_action, self._chooser = agent, forced_action, chooser
        self.action, self.explored = 0, False

    def act(self, state: int) -> int:
        if self._forced_action is not None:
            return self._forced_action
        action: int = self._agent.act(state)
        if self._chooser:
            self.explored = self._chooser.explored
        else:
            values = self._agent.action_values(state)
            self.explored = bool(values[action] < max(values))
        return action

    def learn(self, state: int, action: int, *outcome: Any) -> None:
        self.action = action
        self._agent.learn(state, action, *outcome)

    def end_episode(self) -> None:
        self._agent.end_episode()
