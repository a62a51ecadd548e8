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

from game.cli.loading import load_level
from game.gym_observations import OBSERVERS
from game.learn.solver import Solution, Unsolved, solve_if_possible
from game.world.compile import open_world
from game.world.files.text_maps import level_from_rows
from game.world.reading import parse_level
from game.world.table import ACTION_NAMES, HEADINGS, WAIT, Table, veer
from game.world.tiles import MoveEvent, TileEffect

if TYPE_CHECKING:
    from game.ui.board.snapshot import Snapshots

_EXIT = MoveEvent.EXIT.value

LevelSpec = str | os.PathLike[str] | dict[str, Any] | Sequence[Any] | NDArray[Any]
Outcome = tuple[float, int, float, bool]


class TrickOrRetreatEnv(gymnasium.Env[Any, int]):
    """By default an observation is a state of `table` or, where no table fits, the grid.

    `level_seed` places the random walls once, since they decide the observation space.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 5}  # noqa: RUF012

    def __init__(
        self,
        level: LevelSpec = "mansion",
        level_seed: int = 0,
        render_mode: str | None = None,
        max_steps: int | None = None,
        observation: str | None = None,
    ) -> None:
        if observation not in (None, *OBSERVERS):
            known = ", ".join(f'"{name}"' for name in OBSERVERS)
            raise ValueError(f"observation {observation!r} is unknown; use one of {known}")
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f'render_mode {render_mode!r} is unknown; use "ansi" or "rgb_array"')
        if max_steps is not None and not (isinstance(max_steps, Real) and max_steps >= 1):
            raise ValueError(f"max_steps is {max_steps!r}; use a number from 1 up")
        self._solution = _loaded(level, level_seed)
        self.world = world = self._solution.world
        observer = OBSERVERS[observation or ("state" if isinstance(world, Table) else "grid")]
        self.observation_space, self._observe, self._observe_ending = observer(world)
        self.action_space = spaces.Discrete(world.n_actions)  # type: ignore[assignment]
        self.render_mode = render_mode
        self._step_limit = max_steps or world.level.step_limit
        self._n_actions = world.n_actions
        self._state = self._end = world.end
        self._moves = 0
        self._last_move: tuple[int, int] | None = None
        self._last_action = 0
        self._snapshots: Snapshots | None = None

    @property
    def solution(self) -> Solution:
        if isinstance(self._solution, Unsolved):
            raise AttributeError(
                "this level is too large for a table, so it has no P, table or solution; "
                "learn it through step(), or remove treats or patrols"
            )
        return self._solution

    @property
    def table(self) -> Table:
        return self.solution.table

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
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        starts = self.world.starts
        self._state = starts.item(int(self.np_random.random() * len(starts)))
        self._moves, self._last_move = 0, None
        return self._observe(self._state), {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        world, state = self.world, self._state
        if state == self._end:
            raise gymnasium.error.ResetNeeded("the episode has ended; call reset()")
        if not 0 <= action < self._n_actions:
            raise ValueError(f"action {action} is not one of 0 to {self._n_actions - 1}")
        self._last_action = action = int(action)
        heading = veer(action, world.slip_at(state), self.np_random.random())
        self._last_move = state, heading
        self._state, reward, events, landing = world.outcome(state, heading)
        self._moves += 1
        terminated = self._state == self._end
        truncated = not terminated and self._moves >= self._step_limit
        seen = self._observe_ending(state, landing) if terminated else self._observe(self._state)
        return seen, reward, terminated, truncated, {"is_success": bool(events & _EXIT)}

    def render(self) -> NDArray[np.uint8] | str | None:
        if self.render_mode is None:
            return None
        if self._state == self._end and self._last_move is None:
            raise gymnasium.error.ResetNeeded("there is nothing to draw yet; call reset() first")
        if self.render_mode == "ansi":
            return self._text()
        if self._snapshots is None:
            from game.ui.board.snapshot import Snapshots

            self._snapshots = Snapshots(self.world)
        return self._snapshots.picture(self._state, self._last_move)

    def _text(self) -> str:
        world, level, state, move = self.world, self.world.level, self._state, self._last_move
        ending = move if state == world.end else None
        hero = world.cell_at(world.outcome(*ending)[3]) if ending else world.cell_of(state)
        taken, has_key, _ = world.situation_of(ending[0] if ending else state)
        gone = [*taken, *(level.find(TileEffect.GIVES_KEY) if has_key else ())]
        marks = dict.fromkeys(gone, ".") | dict.fromkeys(level.patrols_at(self._moves), "G")
        marks[hero] = colorize("@", "red", highlight=True)
        rows = (
            "".join(marks.get((x, y), char) for x, char in enumerate(row))
            for y, row in enumerate(level.grid)
        )
        heading = f"  ({ACTION_NAMES[self._last_action].title()})" if move else ""
        return "\n".join([heading, *rows, ""])


def _loaded(level: LevelSpec, seed: int) -> Solution | Unsolved:
    if isinstance(level, str | os.PathLike):
        return load_level(os.fspath(level), seed)
    text = json.dumps(level, default=_plain)
    given = json.loads(text)
    read = level_from_rows(given) if isinstance(given, list) else parse_level(text.encode())
    return solve_if_possible(open_world(read, seed))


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
