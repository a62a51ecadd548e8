"""A user's agent, with each of its answers checked."""

import reprlib
from collections.abc import Mapping, Set
from operator import index
from typing import Any

import numpy as np

from game.learn.agents.task import Task
from game.learn.own_agents.errors import AgentError
from game.world.table import Floats

LARGEST_VALUE = 1e100


class CheckedAgent:
    def __init__(self, agent: Any, task: Task, file: str, lines: dict[str, int]) -> None:
        self._agent, self._task, self._file, self._lines = agent, task, file, lines
        self._n_actions = task.n_actions

    @property
    def weights(self) -> Any:
        return getattr(self._agent, "weights", None)

    def act(self, state: int) -> int:
        answer = self._agent.act(state)
        try:
            action = index(answer)
        except TypeError:
            raise self._bad_action(answer) from None
        if not 0 <= action < self._n_actions:
            raise self._bad_action(answer)
        return action

    def learn(self, state: int, action: int, reward: float, after: int, terminated: bool) -> None:
        self._agent.learn(state, action, reward, after, terminated)
        # At once, as a NaN would otherwise show up later, as some puzzling error in act().
        values = self._agent.action_values(state)
        try:
            is_sound = -LARGEST_VALUE < values[action] < LARGEST_VALUE
        except (TypeError, ValueError, LookupError):
            is_sound = False
        if not is_sound:
            self._checked(values, state, "learn")

    def end_episode(self) -> None:
        if hasattr(self._agent, "end_episode"):
            self._agent.end_episode()

    def action_values(self, state: int) -> Floats:
        return self._checked(self._agent.action_values(state), state, "action_values")

    def all_values(self) -> Floats:
        """By (state, action), without the terminal state."""
        values, ask = (
            np.empty((self._task.n_states - 1, self._n_actions)),
            self._agent.action_values,
        )
        for state in range(len(values)):
            answer = ask(state)
            is_plain = isinstance(answer, list | tuple | np.ndarray)
            try:
                values[state] = answer if is_plain and len(answer) == self._n_actions else np.nan
            except (TypeError, ValueError):
                values[state] = np.nan
        for state in np.flatnonzero(~(abs(values) < LARGEST_VALUE).all(axis=1)).tolist():
            values[state] = self.action_values(state)
        return values

    def take_over(self, arrays: Mapping[str, Any]) -> None:
        """Writes into the rows that `action_values` gives, or with no table into `weights`."""
        if (values := arrays.get("q")) is not None:
            for table in self._task.first_guess.tables:
                table[:-1] = values if table.ndim == 2 else values.max(axis=1)
            for state, row in enumerate(values.tolist()):
                if isinstance(own := self._agent.action_values(state), list | np.ndarray):
                    own[:] = row
            if np.allclose(self.all_values(), values):
                return
        elif arrays["is_linear"][0] and isinstance(self.weights, list | np.ndarray):
            self.weights[:] = arrays["weights"].tolist()
            return
        raise self._fault(
            "action_values",
            "it cannot be handed what was learned before, as action_values() does not give the "
            "row of a table; start it again from nothing.",
        )

    def _checked(self, answer: Any, state: int, blamed: str) -> Floats:
        try:
            values = np.array(
                [] if isinstance(answer, Mapping | Set | str) else list(answer), float
            )
        except (TypeError, ValueError):
            values = np.zeros(0)
        if values.shape != (self._n_actions,):
            fix = f"return a list of {self._n_actions} numbers, one for each action"
            raise self._fault("action_values", f"action_values() gave {_shown(answer)}; {fix}.")
        for action in np.flatnonzero(~(abs(values) < LARGEST_VALUE)):
            what = "NaN (not a number)" if np.isnan(values[action]) else f"{values[action]:.3g}"
            raise self._fault(
                blamed,
                f"{blamed}() made the value of action {action} in state {state} {what}; look for "
                "a division by zero, an infinite starting value, or values that grow for ever.",
            )
        return values

    def _bad_action(self, answer: object) -> AgentError:
        fix = f"return a whole number from 0 to {self._n_actions - 1}"
        return self._fault("act", f"act() gave {_shown(answer)}, which is no action; {fix}.")

    def _fault(self, method: str, sentence: str) -> AgentError:
        return AgentError(self._file, self._lines[method], sentence)


def _shown(answer: object) -> str:
    return "nothing" if answer is None else " ".join(reprlib.repr(answer).split())
