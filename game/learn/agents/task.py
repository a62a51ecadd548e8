"""All that an agent is told about its job, and the parts that it may use."""

from functools import cached_property

import numpy as np

from game.learn.agents.parts.exploration import Exploration
from game.learn.agents.parts.log import Log
from game.learn.agents.parts.lookahead import Lookahead
from game.learn.agents.traits import Numbers, Traits
from game.learn.aids.choice import aids_of, discount_of
from game.learn.aids.optimism import FirstGuess
from game.learn.aids.step_size import StepSize
from game.learn.features.moves import FEATURES, Features, features_of
from game.learn.settings import Settings
from game.world.level import NoTableError
from game.world.table import Floats, Ints, Table
from game.world.world import World

ALPHA, ALPHA_WITH_SLIPS = 0.5, 0.1
TRACE_DECAY = 0.5
_PAIRS_WITH_NO_TABLE = 100  # Exploring falls as it would on a table of this size.


class Senses:
    """What the hero notices besides the state and the reward."""

    def __init__(self) -> None:
        self.heading = 0  # The way that the latest move really went.


class Task:
    """With a table, states are numbered from 0, and the last is the terminal one.

    For an agent that sees only its position, all the table's states in one cell count as one.
    With no table, a state is some whole number, and it has no `n_states`.
    """

    feature_names = tuple(FEATURES)

    def __init__(self, world: World, settings: Settings, traits: Traits, seed: int) -> None:
        self._world, self._traits = world, traits
        self.level, self.n_actions = world.level, world.n_actions
        self.cell_of, self.situation_of = world.cell_of, world.situation_of
        self.has_table = isinstance(world, Table)
        if isinstance(world, Table):
            self.seen_as, self.first_states = states_seen(world, settings.position_only)
            self.cells = world.cells[self.first_states]
        self.n_cells = world.level.width * world.level.height
        self.step_limit = world.level.step_limit
        self.rng = np.random.default_rng([seed, 2])
        self.exploration = Exploration(np.random.default_rng([seed, 3]))
        self.first_guess = FirstGuess(settings.initial_value or 0)
        self.senses, self.log = Senses(), Log()
        self.step_sizes: list[StepSize] = []
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        """Takes up other settings, and starts exploring afresh."""
        world, traits, self._settings = self._world, self._traits, settings
        self.aids = aids_of(settings, traits, world)
        self.discount = self.log.discount = discount_of(settings, self.aids, world)
        adapts = "adaptive-steps" in self.aids
        usual = traits.alpha or (1.0 if adapts else ALPHA_WITH_SLIPS if world.has_slips else ALPHA)
        self.alpha = usual if settings.alpha is None else float(settings.alpha)
        given_decay, given_steps = settings.trace_decay, settings.planning_steps
        self.trace_decay = TRACE_DECAY if given_decay is None else float(given_decay)
        self.planning_steps = traits.planning_steps if given_steps is None else given_steps
        self.first_guess.given = float(settings.initial_value or 0)
        self.first_guess.optimism = float(traits.optimism * ("optimism" in self.aids))
        by_table = self.has_table and traits.keeps != "weights"
        pairs = (self.n_states - 1) * self.n_actions if by_table else _PAIRS_WITH_NO_TABLE
        self.exploration.configure(settings, traits, pairs)
        for step_size in self.step_sizes:
            self._configure(step_size)

    @property
    def n_states(self) -> int:
        if not self.has_table:
            raise NoTableError("more states than can be numbered")
        return len(self.first_states) + 1

    def features(self, state: int, action: int | None = None) -> Floats:
        """One number for each of `feature_names`. With no action, a row for each action."""
        world = self._world
        if state == world.end:
            rows = np.zeros((self.n_actions, len(FEATURES)))
        else:
            rows = self._features.of(world.code_of(state))
        return rows if action is None else rows[action]

    @cached_property
    def _features(self) -> Features:
        return features_of(self._world)

    @property
    def epsilon(self) -> float:
        return self.exploration.amount

    @property
    def rules(self) -> Lookahead:
        if not (self._traits.reads_rules and isinstance(self._world, Table)):
            raise AttributeError("only an agent whose traits say reads_rules has task.rules")
        return Lookahead(self._world, self.seen_as)

    def new_table(self, *, by_action: bool = True) -> Numbers:
        """Filled with the first guess: 0, unless the user or the optimism aid says otherwise."""
        return self.first_guess.new_table((self.n_states, self.n_actions)[: 1 + by_action])

    def new_step_size(self) -> StepSize:
        self.step_sizes.append(step_size := StepSize(self.n_states, self.n_actions))
        self._configure(step_size)
        return step_size

    def _configure(self, step_size: StepSize) -> None:
        step_size.alpha, step_size.is_given = self.alpha, self._settings.alpha is not None
        step_size.adapts = "adaptive-steps" in self.aids
        step_size.half_life = float(self._traits.step_size_half_life)


def states_seen(table: Table, position_only: bool) -> tuple[Ints, Ints]:
    """The agent's number for each state, the terminal one included, and the first state of each."""
    if not position_only:
        states = np.arange(table.n_states + 1, dtype=np.int32)
        return states, states[:-1]
    _, first, numbers = np.unique(table.cells, return_index=True, return_inverse=True)
    return np.append(numbers, len(first)).astype(np.int32), first
