"""What an agent declares about itself, and the methods that it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from game.learn.settings import AIDS, Aid
from game.world.table import Table
from game.world.world import World

# An array. An engine may put lists in its place, so index it one step at a time: q[s][a].
Numbers = Any

LEARNER_OPTIONS = frozenset(
    {"alpha", "epsilon", "decay", "discount", "initial_value"}
    | {"selection", "temperature", "position_only", "aids"}
)
FEATURE_OPTIONS = LEARNER_OPTIONS - {"initial_value", "position_only", "aids"}
PLANNER_OPTIONS = frozenset({"discount", "initial_value", "aids"})

_STEPS_FOR_SLIPS = 4
_LEAST_STEPS_ON_FEATURES, _STEPS_A_CELL = 60_000, 20


class Learner(Protocol):
    """Walks the level. It may also have `end_episode()`, and `resume()` for a loaded table."""

    def act(self, state: int) -> int: ...

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None: ...

    def action_values(self, state: int) -> Sequence[float]: ...


class Planner(Protocol):
    """Reads the rules and never walks. A sweep is as many backups as there are states."""

    settled: bool

    def plan(self, start: int, stop: int) -> None:
        """Makes this sweep's backups from number `start` up to `stop`."""

    def end_sweep(self) -> None: ...


@dataclass(frozen=True)
class Traits:
    name: str
    title: str
    summary: str
    formula: str
    # For each table that it updates, what it takes the next state to be worth.
    next_value: Mapping[str, str] = field(default_factory=dict)
    keeps: Literal["V", "Q", "weights", "nothing"] = "Q"  # A table is an attribute `v` or `q`.
    options: frozenset[str] = LEARNER_OPTIONS  # The fields of `Settings` that it uses.
    on_policy: bool = False  # It learns the values of its exploring self.
    gives_preferences: bool = False  # Its numbers rank the moves, and estimate no return.
    reads_rules: bool = False
    planner: bool = False
    teleports: bool = False  # A planner that takes states at random.
    follows_plan: bool = False  # A planner that backs up its policy's move, not the best.
    own: bool = False  # A user's, of which we know only what `action_values` tells.

    # Defaults, which docs/agents.md explains.
    alpha: float | None = None  # If it does not depend on the level.
    first_epsilon: float = 0.5
    last_epsilon: float = 0.1
    epsilon_half_life: float = 300.0  # In steps for each (state, action).
    step_size_half_life: float = 0.0  # In reversals of an entry's error. 0 does without the aid.
    optimism: float = 0.0  # An untried action's value, in best rewards met so far.
    scouts: bool = False  # Only a rule that learns off its own policy can.
    planning_steps: int = 0
    steps_a_pair: int = 400
    least_steps: int = 200_000
    most_steps: int = 20_000_000

    @property
    def sweeps(self) -> bool:
        """Whether it takes every state in turn, many at a time with numpy, until it settles."""
        return self.planner and not self.teleports

    @property
    def aids(self) -> tuple[Aid, ...]:
        """Those that it can use."""
        suits = (self.scouts, self.optimism, self.step_size_half_life, True)
        return tuple(
            aid for aid, on in zip(AIDS, suits, strict=True) if on and "aids" in self.options
        )

    @property
    def needs_table(self) -> bool:
        """A user's agent finds that out for itself, if it asks how many states there are."""
        return self.keeps in ("V", "Q") and not self.own

    @property
    def uses_numpy(self) -> bool:
        """Whether it works on whole arrays, and so gains nothing from lists or from numba."""
        return self.sweeps or self.keeps == "weights"

    def default_steps(self, world: World) -> int:
        """How long to train when nobody says: longer for a larger table, and for luck."""
        if self.keeps == "weights" or not isinstance(world, Table):
            cells = world.level.width * world.level.height
            return max(_LEAST_STEPS_ON_FEATURES, _STEPS_A_CELL * cells)
        steps = max(self.steps_a_pair * world.n_states * world.n_actions, self.least_steps)
        return min(steps * (_STEPS_FOR_SLIPS if world.has_slips else 1), self.most_steps)
