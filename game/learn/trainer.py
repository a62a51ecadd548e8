"""One agent learning one level, resumably. A result depends on the seed alone."""

import math
from typing import Any, Literal

import numpy as np

from game.learn.agents.fields import fields_of, learned_arrays, parts_of
from game.learn.agents.registry import AGENTS, default_settings, in_effect, traits_of
from game.learn.agents.task import Task
from game.learn.agents.traits import Traits
from game.learn.aids.scouting import FIRST_SHARE
from game.learn.engines import turbo
from game.learn.own_agents.no_table import NotedBrain, NotedValues
from game.learn.own_agents.process import AgentProcess, ReportedValues
from game.learn.settings import Aid, Settings
from game.learn.training.brain import Brain, TrainingProgress
from game.learn.training.curve import Curve
from game.learn.training.feature_brain import FeatureBrain
from game.learn.training.loop import Loop
from game.learn.training.no_table import TriesByCell
from game.learn.training.runner import Runner, Step
from game.learn.training.transfer import carry_over
from game.world.level import NoTableError
from game.world.table import Table
from game.world.world import World

_NO_LIMIT = 2**62
_COUNTS = ("steps", "episodes", "exits", "falls")
# What an agent copies from its task, and so must be told of when the settings change.
_COPIED = ("alpha", "discount", "trace_decay", "planning_steps")


class Trainer:
    """A user's agent that fails makes `advance`, `spend` and `step` raise an `AgentError`."""

    world: World
    settings: Settings
    agent: Traits
    task: Task
    loop: Loop
    _runner: Runner | AgentProcess

    def __init__(self, world: World, settings: Settings | None = None, seed: int = 0) -> None:
        self.seed = seed
        self._build(world, settings or default_settings(world))

    @staticmethod
    def resume(brain: Brain, seed: int = 0) -> "Trainer":
        """Trains a copy of the brain further, from the start of an episode."""
        trainer, progress = Trainer(brain.world, brain.settings, seed), brain.progress
        task, loop = trainer.task, trainer.loop
        task.first_guess.value = progress.first_guess
        for values in task.first_guess.tables:
            values[:-1] = progress.first_guess
        carry_over(brain, blank := trainer.brain, task)
        for name, array in brain.arrays.items():
            blank.arrays[name][:] = array
        for name in (*_COUNTS, "best_reward"):
            setattr(loop, name, getattr(progress, name))
        task.exploration.amount = progress.exploration
        loop.scout.restart(progress.scouting_share * ("scouting" in task.aids))
        trainer._doubts_untried = progress.doubts_untried
        trainer._take_up_tables()
        return trainer

    @property
    def steps(self) -> int:
        return self.loop.steps

    @property
    def episodes(self) -> int:
        """Those finished, or a planner's sweeps."""
        return self.loop.episodes

    @property
    def aids(self) -> tuple[Aid, ...]:
        return self.task.aids

    @property
    def settled(self) -> bool:
        """Whether a planner has converged."""
        return self.agent.planner and self._agent.settled

    @property
    def process(self) -> AgentProcess | None:
        """That of a user's agent."""
        return self._runner if isinstance(self._runner, AgentProcess) else None

    @property
    def default_steps(self) -> int:
        return self.agent.default_steps(self.world)

    @property
    def engine(self) -> Literal["python", "numba"]:
        return "numba" if turbo.is_loaded(self.agent) else "python"

    @property
    def brain(self) -> Brain:
        """A free view of the live arrays. Ask again after training; `copy` it to keep it."""
        task, loop = self.task, self.loop
        counts = [getattr(loop, name) for name in _COUNTS]
        aids = task.first_guess.value, loop.best_reward, loop.scout.share, self._doubts_untried
        progress = TrainingProgress(*counts, task.discount, task.epsilon, *aids)  # type: ignore[call-arg]
        rows = task.seen_as if task.has_table else np.zeros(1, np.int32)
        kind: type[Brain] = Brain
        if isinstance(loop.tries, TriesByCell):
            kind = NotedBrain if self.agent.own else FeatureBrain
        return kind(self.world, self.settings, progress, self._arrays, rows)

    def curve(self) -> Curve:
        return self.loop.curve.points(self.episodes)

    def advance(self, steps: int | None = None, *, episodes: int | None = None) -> None:
        """Takes this many more steps or finishes this many more episodes, whichever is first."""
        self.spend(math.inf, steps, episodes=episodes)

    def spend(
        self, seconds: float, steps: int | None = None, *, episodes: int | None = None
    ) -> bool:
        """As `advance`, for at most about this long. Says whether it got there."""
        stop_step = _NO_LIMIT if steps is None else self.steps + steps
        stop_episode = _NO_LIMIT if episodes is None else self.episodes + episodes
        return self._runner.work(stop_step, stop_episode, seconds)

    def step(self, action: int | None = None) -> Step:
        """One step, and all that it did. A human may force the action, except on a planner."""
        step = self.try_step(math.inf, action)
        assert step
        return step

    def try_step(self, seconds: float, action: int | None = None) -> Step | None:
        """None if a user's agent has not answered in this time. Asking again gives that step."""
        if action is not None and (self.agent.planner or not 0 <= action < self.world.n_actions):
            raise ValueError(f"{self.agent.name} cannot take action {action} here")
        return self._runner.step(action, seconds)

    def change(self, settings: Settings) -> None:
        """Goes on with other settings or another agent, keeping what has been learned."""
        old, new = in_effect(self.settings), in_effect(settings)
        if self.agent.own or (old.agent, old.position_only) != (new.agent, new.position_only):
            self._rebuild(self.world, settings)
            return
        task, aids, exploring = self.task, self.aids, self.task.epsilon
        self.advance(0)
        self.settings = settings
        task.configure(new)
        falls = new.decay is not None or task.exploration.cooling
        same = all(
            getattr(old, n) == getattr(new, n) for n in ("epsilon", "temperature", "selection")
        )
        if falls and same:
            task.exploration.amount = exploring
        if ("scouting" in aids) != ("scouting" in task.aids):
            self.loop.scout.restart(FIRST_SHARE * ("scouting" in task.aids))
        if aids != task.aids:
            self._doubts_untried = bool(task.aids)
        for name in fields_of(self._agent).keys() & _COPIED:
            setattr(self._agent, name, getattr(task, name))
        if self.agent.planner:
            self._agent.settled = False
        self._runner = Runner(self.world, task, self.loop, self._agent, self.agent)
        self.advance(0)

    def move_to(self, world: World) -> None:
        """Goes on in an edited level, keeping what it knows of each state that is still there."""
        self._rebuild(world, self.settings)

    def _build(self, world: World, settings: Settings) -> None:
        traits = traits_of(settings)
        if traits.needs_table and not isinstance(world, Table):
            raise NoTableError("more states than can be numbered")
        self.world, self.settings, self.agent = world, settings, traits
        self.task = task = Task(world, in_effect(settings), self.agent, self.seed)
        self.loop = loop = Loop(world, task, self.agent, self.seed)
        stand_in = ReportedValues if task.has_table else NotedValues
        self._agent: Any = (stand_in if self.agent.own else AGENTS[settings.agent])(task)
        self._runner = (
            AgentProcess(world, settings, self.seed, loop, self._agent)
            if self.agent.own
            else Runner(world, task, loop, self._agent, self.agent)
        )
        self._doubts_untried = bool(task.aids)
        self._arrays = learned_arrays(self._agent)
        self._arrays["tries"] = loop.counts().reshape(-1, world.n_actions)
        if isinstance(loop.tries, TriesByCell):
            return
        # 1 where a value was handed over by another agent, or from another level.
        self._arrays["handed"] = np.zeros((task.n_states, world.n_actions), np.int8)
        self._arrays["novelty"] = loop.scout.novelty

    def _rebuild(self, world: World, settings: Settings) -> None:
        """The counts go on, and so does the episode if its state is still there."""
        if not self.agent.own:
            self.advance(0)
        brain, old = self.brain, self.loop
        self._build(world, settings)
        carry_over(brain, self.brain, self.task)
        self._take_up_tables()
        loop = self.loop
        for name in _COUNTS:
            setattr(loop, name, getattr(old, name))
        if self.agent.planner or brain.agent.planner:
            return
        for name, value in fields_of(old.curve).items():
            setattr(loop.curve, name, value)
        loop.last_score = old.last_score
        cell, situation = brain.world.cell_of(old.state), brain.world.situation_of(old.state)
        if (state := world.state_at(cell, situation)) is not None:
            loop.state, loop.moves, loop.score = state, old.moves, old.score

    def _take_up_tables(self) -> None:
        """Lets the agent and its parts catch up with values that were written from outside."""
        for _, part in parts_of(self._agent):
            if hasattr(part, "resume"):
                part.resume()
