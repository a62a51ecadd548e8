"""Any level as a Gymnasium environment: `make("game.gym:TrickOrRetreat-v0", level=LEVEL)`."""

import os
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from game.cli.loading import load_solved
from game.world.table import Event, veer

if TYPE_CHECKING:
    from game.ui.snapshot import Snapshots

_EXIT = Event.EXIT.value


class TrickOrRetreatEnv(gymnasium.Env[int, int]):
    """An observation is a state of `table`; the last one, `table.end`, is the terminal state.

    `level_seed` places the random walls once, since they decide the observation space.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 5}  # noqa: RUF012

    def __init__(
        self,
        level: str | os.PathLike[str] = "mansion",
        level_seed: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f'render_mode {render_mode!r} is not supported; use "rgb_array"')
        self.solution, _ = load_solved(os.fspath(level), level_seed)
        self.table = self.solution.table
        self.observation_space = spaces.Discrete(self.table.n_states + 1)  # type: ignore[assignment]
        self.action_space = spaces.Discrete(self.table.n_actions)  # type: ignore[assignment]
        self.render_mode = render_mode
        self._step_limit = self.table.level.step_limit
        self._state = self.table.end
        self._moves = 0
        self._last_move: tuple[int, int] | None = None
        self._snapshots: Snapshots | None = None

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
        self._state = table.successor.item(move)
        self._moves += 1
        terminated = self._state == table.end
        truncated = not terminated and self._moves >= self._step_limit
        info = {"is_success": bool(table.events.item(move) & _EXIT)}
        return self._state, table.reward.item(move), terminated, truncated, info

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        if self._snapshots is None:
            from game.ui.snapshot import Snapshots

            self._snapshots = Snapshots(self.table)
        return self._snapshots.picture(self._state, self._last_move)


gymnasium.register("TrickOrRetreat-v0", entry_point="game.gym:TrickOrRetreatEnv")
