"""A brain playing its greedy policy, run after run, and the tally of how it does."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from game.learn.solver import Solution, Unsolved
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.learn.training.runner import Step
from game.play.lab.agent_view import AgentView
from game.play.lab.pace import FASTEST_ACTED, STROLL, StepClock
from game.world.episode import Episode
from game.world.table import Bools
from game.world.tiles import MoveEvent

_GROWTH = 1.03


@dataclass
class Tally:
    runs: int = 0
    exits: int = 0
    falls: int = 0
    moves: int = 0
    score: float = 0.0
    discounted: float = 0.0
    means: dict[int, float] = field(default_factory=dict)
    """The mean discounted score after so many runs, at ever longer intervals."""

    @property
    def cut_off(self) -> int:
        return self.runs - self.exits - self.falls

    @property
    def is_cut_short(self) -> bool:
        """Whether the mean cannot match the exact value, which is of runs never cut off."""
        return self.cut_off * 100 > self.runs


class Watching:
    """It never explores and never learns. Ties are taken at random."""

    driving = False

    def __init__(self, brain: Brain, solution: Solution | Unsolved, seed: int) -> None:
        self.brain, self.solution, self.seed = brain, solution, seed
        self.rate: float = STROLL
        self.paused = False
        self._greedy: Callable[[int], Bools] = (
            brain.apart().greedy if isinstance(brain, FeatureBrain) else brain.greedy().__getitem__
        )
        self._clock = StepClock()
        self.restart()

    def restart(self) -> None:
        self.tally = Tally()
        self._dice = random.Random(self.seed)
        self._step: Step | None = None
        self._last_run: int | None = None
        self._begin()
        self._shown = self._episode

    @property
    def is_running(self) -> bool:
        return not self.paused or self._last_run is not None

    def views(self) -> list[AgentView]:
        hero = self._episode.state, self._shown.moves, self._shown.score
        return [AgentView(self.brain, self.solution, self, *hero, self._step, watched=True)]

    def toggle_pause(self) -> None:
        self.paused, self._last_run = self.is_running, None

    def set_speed(self, speed: float) -> None:
        self.rate, self.paused, self._last_run = speed, False, None

    def step(self) -> None:
        self.paused, self._last_run = True, None
        self._move()

    def finish_episode(self) -> None:
        self.paused, self._last_run = True, self.tally.runs + 1

    def update(self, dt: float, budget: float) -> None:
        if not self.is_running:
            return
        due, deadline = self._clock.due(dt, self.rate), time.perf_counter() + budget
        acted, moves = self.rate <= FASTEST_ACTED, 0
        while moves != due and self.is_running and time.perf_counter() < deadline:
            moves += 1
            if self._move().episode_over and acted:
                self._clock.rest(self.rate)
                break
        if not acted:
            self._step = None

    def _begin(self) -> None:
        world = self.brain.world
        self._episode = Episode(world, int(world.starts[self._dice.randrange(len(world.starts))]))
        self._discounted, self._weight = 0.0, 1.0

    def _move(self) -> Step:
        episode = self._shown = self._episode
        best = [a for a, is_best in enumerate(self._greedy(episode.state).tolist()) if is_best]
        move = episode.step(self._dice.choice(best), self._dice.random())
        self._discounted += self._weight * move.reward
        self._weight *= episode.world.level.discount
        self._step = Step(move.state, move, False, False, [], episode.ended or episode.cut_off)
        if self._step.episode_over:
            tally = self.tally
            tally.runs += 1
            tally.exits += MoveEvent.EXIT in move.events
            tally.falls += MoveEvent.PIT in move.events
            tally.moves += episode.moves
            tally.score += episode.score
            tally.discounted += self._discounted
            if tally.runs >= _GROWTH * next(reversed(tally.means), 0):
                tally.means[tally.runs] = tally.discounted / tally.runs
            self._last_run = None
            self._begin()
        return self._step
