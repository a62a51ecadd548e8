"""Any level as a Gymnasium environment: `make("game.gym:TrickOrRetreat-v0", level=LEVEL)`."""

import json
import os
from collections.abc import Sequence
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import colorize
from numpy.typing import NDArray

from game.cli.loading import load_solved
from game.learn.solver import Solution, solve_level
from game.world.files.text_maps import level_from_rows
from game.world.reading import parse_level
from game.world.table import ACTION_NAMES, HEADINGS, WAIT, MoveEvent, veer
from game.world.tiles import TileKind

if TYPE_CHECKING:
    from game.ui.board.snapshot import Snapshots

_EXIT = MoveEvent.EXIT.value

LevelSpec = str | os.PathLike[str] | dict[str, Any] | Sequence[Any] | NDArray[Any]
Outcome = tuple[float, int, float, bool]


class TrickOrRetreatEnv(gymnasium.Env[int, int]):
    """An observation is a state of `table`; the last one, `table.end`, is the terminal state.

    `level_seed` places the random walls once, since they decide the observation space.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 5}  # noqa: RUF012

    def __init__(
        self,
        level: LevelSpec = "mansion",
        level_seed: int = 0,
        render_mode: str | None = None,
        max_steps: int | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f'render_mode {render_mode!r} is unknown; use "ansi" or "rgb_array"')
        if max_steps is not None and not (isinstance(max_steps, Real) and max_steps >= 1):
            raise ValueError(f"max_steps is {max_steps!r}; use a number from 1 up")
        self.solution = _solved(level, level_seed)
        self.table = self.solution.table
        self.observation_space = spaces.Discrete(self.table.n_states + 1)  # type: ignore[assignment]
        self.action_space = spaces.Discrete(self.table.n_actions)  # type: ignore[assignment]
        self.render_mode = render_mode
        self._step_limit = max_steps or self.table.level.step_limit
        self._state = self.table.end
        self._moves = 0
        self._last_move: tuple[int, int] | None = None
        self._last_action = 0
        self._snapshots: Snapshots | None = None

    @cached_property
    def P(self) -> dict[int, dict[int, list[Outcome]]]:  # noqa: N802
        """As in FrozenLake, `P[state][action]` lists (chance, next state, reward, terminated)."""
        table, end = self.table, self.table.end
        actions = range(table.n_actions)
        model = {}
        for state, slip in enumerate(table.slip.tolist()):
            successor, reward = table.successor[state].tolist(), table.reward[state].tolist()
            model[state] = {
                action: [
                    (chance, successor[heading], reward[heading], successor[heading] == end)
                    for heading, chance in _heading_chances(action, slip)
                ]
                for action in actions
            }
        model[end] = {action: [(1.0, end, 0.0, True)] for action in actions}
        return model

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        starts = self.table.starts
        self._state = starts.item(int(self.np_random.random() * len(starts)))
        self._moves, self._last_move = 0, None
        return self._state, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        table, state = self.table, self._state
        if state == table.end:
            raise gymnasium.error.ResetNeeded("the episode has ended; call reset()")
        if not 0 <= action < table.n_actions:
            raise ValueError(f"action {action} is not one of 0 to {table.n_actions - 1}")
        heading = veer(int(action), table.slip.item(state), self.np_random.random())
        self._last_move = move = state, heading
        self._last_action = int(action)
        self._state = table.successor.item(move)
        self._moves += 1
        terminated = self._state == table.end
        truncated = not terminated and self._moves >= self._step_limit
        info = {"is_success": bool(table.events.item(move) & _EXIT)}
        return self._state, table.reward.item(move), terminated, truncated, info

    def render(self) -> NDArray[np.uint8] | str | None:
        if self.render_mode is None:
            return None
        if self._state == self.table.end and self._last_move is None:
            raise gymnasium.error.ResetNeeded("there is nothing to draw yet; call reset() first")
        if self.render_mode == "ansi":
            return self._text()
        if self._snapshots is None:
            from game.ui.board.snapshot import Snapshots

            self._snapshots = Snapshots(self.table)
        return self._snapshots.picture(self._state, self._last_move)

    def _text(self) -> str:
        table, level, state, move = self.table, self.table.level, self._state, self._last_move
        ending = move if state == table.end else None
        hero = table.cell_at(table.landing[ending]) if ending else table.cell_of(state)
        taken, has_key, _ = table.situation_of(ending[0] if ending else state)
        gone = [*taken, *(level.find(TileKind.KEY) if has_key else ())]
        marks = dict.fromkeys(gone, ".") | dict.fromkeys(level.patrols_at(self._moves), "G")
        marks[hero] = colorize("@", "red", highlight=True)
        rows = (
            "".join(marks.get((x, y), char) for x, char in enumerate(row))
            for y, row in enumerate(level.grid)
        )
        heading = f"  ({ACTION_NAMES[self._last_action].title()})" if move else ""
        return "\n".join([heading, *rows, ""])


def _solved(level: LevelSpec, seed: int) -> Solution:
    if isinstance(level, str | os.PathLike):
        return load_solved(os.fspath(level), seed)[0]
    text = json.dumps(level, default=_plain)
    given = json.loads(text)
    read = level_from_rows(given) if isinstance(given, list) else parse_level(text.encode())
    return solve_level(read, seed)


def _plain(value: object) -> object:
    """FrozenLake's own `desc` is an array of bytes."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, bytes):
        return value.decode()
    raise TypeError(f"a level is a name, a path, a dict or a list of rows; found {value!r}")


def _heading_chances(action: int, slip: float) -> list[tuple[int, float]]:
    if action == WAIT:
        return [(WAIT, 1.0)]
    chances = zip(HEADINGS[action], (1 - slip, slip / 2, slip / 2), strict=True)
    return [(heading, chance) for heading, chance in chances if chance]


gymnasium.register("TrickOrRetreat-v0", entry_point="game.gym:TrickOrRetreatEnv")
