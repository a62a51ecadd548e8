"""One agent learning one level, resumably. A result depends on the seed alone."""

import time
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import asdict

from game.learn import turbo
from game.learn.agent import Agent
from game.learn.agents.registry import AGENTS
from game.learn.brain import CORE_ARRAYS, Brain, Progress, blank_mind
from game.learn.defaults import configure, in_effect
from game.learn.engines import Engine, plain_engine
from game.learn.memory import CURVE_POINTS, DICE_A_STEP, DICE_BLOCK, NONE, Run, World, rows_of
from game.learn.optimism import raise_hope, refresh_untried, set_hope
from game.learn.reports import Kind, Notes, Step, Update, listening
from game.learn.settings import Settings
from game.learn.transfer import carry_over, matching_states
from game.world.episode import describe_move
from game.world.table import Floats, Table

TWIN_ARRAYS = ("twins", "twin_updates", "twin_errors")
MODEL_ARRAYS = ("headings_seen", "outcomes_seen", "outcome_row", "outcome_reward")
LEARNED_ARRAYS = (*CORE_ARRAYS, "last_error", "novelty", *TWIN_ARRAYS, *MODEL_ARRAYS)

_NO_LIMIT = 2**62
_SLICE_SECONDS = 0.0005
_FIRST_FUEL = 16


class Curve(NamedTuple):
    """Each point is the mean score of the episodes since the point before."""

    episodes: Floats
    steps: Floats
    scores: Floats


class Trainer:
    table: Table
    settings: Settings
    agent: Agent
    _run: Run
    _fuel: int

    def __init__(self, table: Table, settings: Settings | None = None, seed: int = 0) -> None:
        self.seed = seed
        self._dice = np.zeros(DICE_BLOCK * DICE_A_STEP)
        self._dice_block = NONE
        self._curve_score, self._curve_steps = np.zeros((2, CURVE_POINTS))
        self._build(table, settings or Settings(), None)

    @staticmethod
    def resume(brain: Brain, seed: int = 0) -> "Trainer":
        """Trains a copy of the brain further, from the start of an episode."""
        trainer = Trainer(brain.table, brain.settings, seed)
        run, mind = trainer._run, trainer._mind
        for name, number in asdict(brain.progress).items():
            setattr(run, name, number)
        run.curve_start = run.episodes
        for name, array in brain.arrays.items():
            getattr(mind, name)[:] = array
        trainer.agent.restore(mind, run)
        return trainer

    @property
    def steps(self) -> int:
        return self._run.steps

    @property
    def episodes(self) -> int:
        """Those finished, or a planner's sweeps."""
        return self._run.episodes

    @property
    def exits(self) -> int:
        return self._run.exits

    @property
    def falls(self) -> int:
        return self._run.falls

    @property
    def state(self) -> int:
        """Where the hero stands. It is never the terminal state: the next episode has begun."""
        return self._run.state

    @property
    def moves(self) -> int:
        """Of this episode so far."""
        return self._run.moves

    @property
    def score(self) -> float:
        """Of this episode so far."""
        return self._run.score

    @property
    def last_score(self) -> float:
        return self._run.last_score

    @property
    def epsilon(self) -> float:
        """As it stands now. Under softmax, the temperature."""
        return self._run.exploration

    @property
    def scouting(self) -> bool:
        """Whether this episode heads for what has been tried least, whatever the values say."""
        return self._run.scouting

    @property
    def discount(self) -> float:
        return self._run.discount

    @property
    def settled(self) -> bool:
        """Whether value iteration or policy iteration has converged."""
        return self._run.settled

    @property
    def improving(self) -> bool:
        """Whether this sweep of policy iteration changes the policy, or only values it."""
        return self._run.improving

    @property
    def default_steps(self) -> int:
        return self.agent.default_steps(self.table)

    @property
    def engine(self) -> Literal["python", "numba"]:
        return "numba" if turbo.is_loaded(self.agent) else "python"

    @property
    def brain(self) -> Brain:
        """A free view of the live arrays. Ask again after training; `copy` it to keep it."""
        progress = Progress(*(getattr(self._run, name) for name in Progress.__struct_fields__))
        arrays = {name: getattr(self._mind, name) for name in LEARNED_ARRAYS}
        return Brain(self.table, self.settings, progress, arrays, self._world.row_of)

    def snapshot(self) -> Brain:
        """A copy to keep, without the model that Dyna-Q and prioritised sweeping have learned."""
        return self.brain.copy(CORE_ARRAYS)

    def curve(self) -> Curve:
        run = self._run
        played = 0 if self.agent.planner else run.episodes - run.curve_start
        ends = np.arange(run.curve_width, played + run.curve_width, run.curve_width)
        ends = ends.clip(max=played)
        scores = self._curve_score[: len(ends)] / np.diff(ends, prepend=0)
        return Curve(
            ends.astype(float) + run.curve_start, self._curve_steps[: len(ends)].copy(), scores
        )

    def advance(self, steps: int | None = None, *, episodes: int | None = None) -> None:
        """Takes this many more steps or finishes this many more episodes, whichever is first."""
        stops = self._stops(steps, episodes)
        while not self._has_reached(*stops):
            self._work(*stops, _NO_LIMIT)

    def spend(
        self, seconds: float, steps: int | None = None, *, episodes: int | None = None
    ) -> bool:
        """As `advance`, for at most about this long. Says whether it got there."""
        stops = self._stops(steps, episodes)
        now = time.perf_counter()
        deadline = now + seconds
        while not self._has_reached(*stops):
            fuel, began = self._fuel, now
            used = self._work(*stops, fuel)
            now = time.perf_counter()
            if used and now - began > _SLICE_SECONDS:
                self._fuel = max(fuel // 2, _FIRST_FUEL)
            elif used >= fuel and now - began < _SLICE_SECONDS / 2:
                self._fuel = fuel * 2
            if now >= deadline:
                break
        return self._has_reached(*stops)

    def step(self, action: int | None = None) -> Step:
        """One step, and all that it did. A human may force the action, except on a planner."""
        if action is not None and (self.agent.planner or not 0 <= action < self.table.n_actions):
            raise ValueError(f"{self.agent.name} cannot take action {action} here")
        self.advance(0)
        run, episodes, notes = self._run, self.episodes, Notes([], [])
        run.reporting, run.forced_action = True, NONE if action is None else action
        token = listening.set(notes)
        try:
            self.advance(1)
        finally:
            listening.reset(token)
            run.reporting, run.forced_action = False, NONE
        updates = [self._update_from(*numbers) for numbers in notes.updates]
        over = self.episodes > episodes
        if self.agent.planner:
            return Step(updates[0].state, None, False, False, updates, over)
        state, taken, heading, explored = notes.moves[0]
        move = describe_move(self.table, state, taken, heading)
        forced = action is not None
        return Step(state, move, explored and not forced, forced, updates, over)

    def change(self, settings: Settings) -> None:
        """Goes on with other settings or another agent, keeping what has been learned."""
        self.advance(0)
        old, new, run = in_effect(self.settings), in_effect(settings), self._run
        if (old.agent, old.position_only) != (new.agent, new.position_only):
            self._build(self.table, settings, self.brain)
            return
        self.settings, exploration, discount = settings, run.exploration, run.discount
        scouting = run.scouting_share, run.scouting_credit, run.scouting
        configure(run, self.table, settings)
        if scouting[0] and run.scouting_share:
            run.scouting_share, run.scouting_credit, run.scouting = scouting
        if all(getattr(old, n) == getattr(new, n) for n in ("epsilon", "temperature", "selection")):
            stays_as_given = new.decay is None and not run.cooling
            run.exploration = run.exploration if stays_as_given else exploration
        if old.discount == new.discount:
            run.discount = discount
        if old.initial_value != new.initial_value:
            set_hope(run, new.initial_value or 0)
        run.next_action, run.settled = NONE, False
        self.advance(0)

    def move_to(self, table: Table) -> None:
        """Goes on in an edited level, keeping what it knows of each state that is still there."""
        self.advance(0)
        self._build(table, self.settings, self.brain)

    def _build(self, table: Table, settings: Settings, brain: Brain | None) -> None:
        agent, given = AGENTS[settings.agent], in_effect(settings)
        row_of, self._state_of_row = rows_of(table, given.position_only)
        run = Run(table.n_actions, table.n_states, int(row_of[-1]), table.level.step_limit)
        configure(run, table, settings)
        run.hope = float(given.initial_value or 0)
        run.n_cells = table.level.width * table.level.height
        if not agent.planner:
            run.state = int(np.random.default_rng(self.seed).choice(table.starts))
        mind = blank_mind(agent, run)._replace(cell=table.cells[self._state_of_row])
        if brain:
            self._carry_on(run, table, agent.planner)
            carry_over(brain, table, agent, row_of, mind)
        if brain or run.hope:
            agent.restore(mind, run)

        self.table, self.settings, self.agent = table, settings, agent
        self._run, self._mind = run, mind
        self._world = World(
            table.successor.ravel(),
            table.reward.ravel(),
            table.slip,
            row_of,
            table.events.ravel(),
            table.starts.astype(np.int64),
            self._dice,
            self._curve_score,
            self._curve_steps,
        )
        self._plain = plain_engine(agent, self._world, mind)
        self._turbo: Engine | None = None
        self._fuel = _FIRST_FUEL

    def _carry_on(self, run: Run, table: Table, planner: bool) -> None:
        """The counts go on, and so does the episode if its state is still there."""
        old = self._run
        run.steps, run.episodes, run.exits, run.falls = (
            old.steps,
            old.episodes,
            old.exits,
            old.falls,
        )
        if planner or self.agent.planner:
            run.curve_start = run.episodes
            self._curve_score[:] = 0
            return
        run.curve_start, run.curve_width = old.curve_start, old.curve_width
        run.last_score = old.last_score
        before, after = matching_states(self.table, table)
        for state in after[before == old.state]:
            run.state, run.moves, run.score = int(state), old.moves, old.score

    def _stops(self, steps: int | None, episodes: int | None) -> tuple[int, int]:
        return (
            _NO_LIMIT if steps is None else self.steps + steps,
            _NO_LIMIT if episodes is None else self.episodes + episodes,
        )

    def _has_reached(self, stop_step: int, stop_episode: int) -> bool:
        run = self._run
        busy = run.walking_back or run.rows_to_refresh
        return not busy and (run.steps >= stop_step or run.episodes >= stop_episode)

    def _work(self, stop_step: int, stop_episode: int, fuel: int) -> int:
        """One call of the inner loop, which stops where the dice or the curve run out."""
        run = self._run
        if run.rows_to_refresh:
            refresh_untried(self._mind, run)
            return 0
        block = run.steps // DICE_BLOCK
        if not self.agent.vectorised:
            stop_step = min(stop_step, (block + 1) * DICE_BLOCK)
            if block != self._dice_block:
                np.random.Generator(np.random.SFC64([self.seed, block, 1])).random(out=self._dice)
                self._dice_block = block
        if not self.agent.planner:
            if run.episodes == run.curve_start + CURVE_POINTS * run.curve_width:
                self._halve_curve()
            stop_episode = min(stop_episode, run.curve_start + CURVE_POINTS * run.curve_width)
        if self._turbo is None and turbo.is_loaded(self.agent):
            self._turbo = turbo.engine(self.agent, self._world, self._mind)
        run.stop_step, run.stop_episode, run.fuel = stop_step, stop_episode, fuel
        (self._plain if run.reporting else self._turbo or self._plain)(run)
        raise_hope(run)
        return fuel - run.fuel

    def _halve_curve(self) -> None:
        half = CURVE_POINTS // 2
        self._curve_score[:half] = self._curve_score[::2] + self._curve_score[1::2]
        self._curve_score[half:] = 0
        self._curve_steps[:half] = self._curve_steps[1::2]
        self._run.curve_width *= 2

    def _update_from(
        self, kind: int, row: int, action: int, next_row: int, *numbers: float
    ) -> Update:
        def state_of(row: int) -> int:
            return self.table.end if row == self._run.end_row else int(self._state_of_row[row])

        return Update(
            Kind(kind),
            state_of(row),
            None if action == NONE else action,
            None if next_row == NONE else state_of(next_row),
            *numbers,
        )
