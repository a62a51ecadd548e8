"""One slice of a brain, as a board shows it: every cell, with the same treats, key and timer."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from game.learn.solver import Solution, Unsolved
from game.learn.training.brain import Brain
from game.world.level import Cell
from game.world.state import Situation
from game.world.table import Bools, Floats, Ints, Table
from game.world.tiles import TileEffect, TileKind
from game.world.world import World

# The solver's own values are good to 1e-8.
_REAL_LOSS = 1e-7


class Slice:
    """Each array is by state of `states`, and is read from the brain when first asked for.

    The solution is the one at the agent's discount.
    """

    def __init__(self, brain: Brain, solution: Solution | Unsolved, states: Sequence[int]) -> None:
        self.brain, self.solution, self.states = brain, solution, states

    @cached_property
    def cells(self) -> Ints:
        return self.brain.world.cells_of(self.states)

    @property
    def has_truth(self) -> bool:
        """Whether there are true values that its own numbers are estimates of."""
        return isinstance(self.solution, Solution) and not self.brain.agent.gives_preferences

    @cached_property
    def tried(self) -> Bools:
        return self.brain.tried(self.states) & (self.brain.agent.keeps != "nothing")

    @cached_property
    def known(self) -> Bools:
        return np.asarray(self.tried.any(axis=1))

    @cached_property
    def action_values(self) -> Floats:
        """NaN for an action that was never tried."""
        return np.where(self.tried, self.brain.action_values(self.states), np.nan)

    @cached_property
    def values(self) -> Floats:
        """NaN for a state that nothing has been learned about."""
        return np.where(self.known, self.brain.state_values(self.states), np.nan)

    @cached_property
    def spread(self) -> tuple[float, float]:
        """The range of the values that it has learned, without the fifth at each end."""
        values = np.sort(self.values[self.known])
        fifth = len(values) // 5
        return (float(values[fifth]), float(values[-1 - fifth])) if len(values) else (0.0, 0.0)

    @cached_property
    def visits(self) -> Ints:
        return self.brain.visits(self.states)

    @cached_property
    def best(self) -> Bools:
        return self.brain.greedy(self.states) & self.known[:, None]

    @property
    def true_values(self) -> Floats:
        if isinstance(self.solution, Unsolved):
            return np.full(len(self.cells), np.nan)
        return self.solution.values[self._rows]

    @property
    def true_action_values(self) -> Floats:
        if isinstance(self.solution, Unsolved):
            return np.full(self.tried.shape, np.nan)
        return self.solution.action_values[self._rows]

    @property
    def _rows(self) -> slice | Ints:
        states = self.states
        return (
            slice(states.start, states.stop) if isinstance(states, range) else np.array(states, int)
        )

    @cached_property
    def optimal(self) -> Bools:
        truth = self.true_action_values
        best = truth.max(axis=1, keepdims=True)
        return np.asarray(truth >= best - _REAL_LOSS * np.minimum(abs(best), 1) - 1e-12 * abs(best))

    @cached_property
    def wrong(self) -> Bools:
        """Whether any of its arrows is a move that loses value."""
        return np.asarray((self.best & ~self.optimal).any(axis=1) & np.isfinite(self.true_values))

    def least(self, *, of_actions: bool) -> float:
        """Of the values that it has learned, or infinity."""
        values = self.action_values if of_actions else self.values
        return float(np.nanmin(values, initial=np.inf))

    def own_range(self, *, of_actions: bool) -> tuple[float, float]:
        """Without the lowest few, which would leave all the others the same colour."""
        values = self.action_values if of_actions else self.values
        values = values[np.isfinite(values)]
        return (
            (0.0, 0.0)
            if not values.size
            else (float(np.quantile(values, 0.03)), float(values.max()))
        )

    def true_range(self, *, of_actions: bool) -> tuple[float, float]:
        """It stays still while the agent's own values move about."""
        values = self.true_values[np.isfinite(self.true_values)]
        if not values.size:
            return 0.0, 0.0
        low = float(values.min())
        if of_actions:
            truth = self.true_action_values[np.isfinite(self.true_action_values)]
            # A few ruinous moves would leave all the others the same colour.
            low = min(low, float(np.quantile(truth, 0.15)))
        return low, float(values.max())


def has_slices(world: World) -> bool:
    if not isinstance(world, Table):
        return True
    return len(world.states_in(world.situation_of(0))) < world.n_states


def has_keys(world: World) -> bool:
    level = world.level
    grid = "".join(level.grid)
    return any(
        tile.tile.is_any(TileEffect.GIVES_KEY) and char in grid
        for char, tile in level.tiles.items()
    )


def home_state(world: World) -> int:
    """Where the hero stands on the level's first S."""
    state = world.state_at(world.level.find(TileKind.START)[0], Situation())
    assert state is not None
    return state


def next_situation(world: World, situation: Situation, step: int) -> Situation:
    """The slice after (1) or before (-1), going round at the ends. Time runs first."""
    if not isinstance(world, Table):
        if world.level.period > 1:
            return situation._replace(tick=(situation.tick + step) % world.level.period)
        # There are too many sets of treats to go through, so it takes or puts back one.
        others = [cell for cell in world.treat_cells if (cell in situation.taken) == (step < 0)]
        return situation._replace(taken=situation.taken ^ set(others[::step][:1]))
    states = world.states_in(situation)
    return world.situation_of((states.stop if step > 0 else states.start - 1) % world.n_states)


def with_item_toggled(world: World, situation: Situation, cell: Cell) -> Situation | None:
    """The slice in which the treat or key on this cell is the other way, if there is one."""
    if cell in world.treat_cells:
        wanted = situation._replace(taken=situation.taken ^ {cell})
    elif world.level.tile_at(cell).tile.is_any(TileEffect.GIVES_KEY):
        wanted = situation._replace(has_key=not situation.has_key)
    else:
        return None
    return wanted if world.states_in(wanted) else None


def caption_of(world: World, situation: Situation) -> str:
    """As in "1 candy held, 4 ticks to mess". Empty where a state is only a position."""
    level, parts = world.level, []
    if world.treat_cells:
        held = len(situation.taken)
        noun = "candy" if level.theme == "mansion" else "treat" + "s" * (held != 1)
        parts.append(f"{held or 'no'} {noun} held")
    if has_keys(world):
        parts.append("key held" if situation.has_key else "no key")
    if level.mess_every:
        ticks = level.mess_every - situation.tick % level.mess_every
        parts.append(f"{ticks} tick{'s' * (ticks != 1)} to mess")
    if level.period > max(level.mess_every, 1):
        parts.append(f"patrol step {situation.tick + 1} of {level.period}")
    return ", ".join(parts)
