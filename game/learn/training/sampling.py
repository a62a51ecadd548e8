"""Judging a brain by playing it, for when there is no exact answer."""

import random
from collections.abc import Callable, Iterator
from functools import cached_property
from statistics import fmean

from game.learn.exact.evaluation import Outcome
from game.learn.exact.verdict import Verdict
from game.learn.solver import Solution, Unsolved
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.world.episode import Episode, Move
from game.world.jobs import stop_if_cancelled
from game.world.table import Bools
from game.world.tiles import MoveEvent
from game.world.world import World

RUNS = 20
MOST_MOVES = 100_000  # Of one run. No further run begins once all have taken half as many.
_MOST_EXACT_STATES = 100_000
_QUICK = 10_000  # In moves, or in states: for a screen that is waiting.


def play(world: World, best_moves: Callable[[int], Bools], rng: random.Random) -> Iterator[Move]:
    """One run within the step limit, taking each move at random from those marked."""
    episode = Episode(world, int(world.starts[rng.randrange(len(world.starts))]))
    while not (episode.ended or episode.cut_off or episode.moves == MOST_MOVES):
        stop_if_cancelled()
        marked = [action for action, on in enumerate(best_moves(episode.state).tolist()) if on]
        yield episode.step(rng.choice(marked), rng.random())


def sample_runs(
    world: World,
    best_moves: Callable[[int], Bools],
    runs: int,
    seed: int = 0,
    enough_moves: int = MOST_MOVES // 2,
) -> Iterator[tuple[float, Outcome]]:
    """Each run's return at the level's discount, and how it went."""
    rng, made = random.Random(seed), 0
    for _ in range(runs):
        value, score, weight = 0.0, 0.0, 1.0
        for move in play(world, best_moves, rng):
            value, score = value + weight * move.reward, score + move.reward
            weight, made = weight * world.level.discount, made + 1
        exited, fell = (event in move.events for event in (MoveEvent.EXIT, MoveEvent.PIT))
        yield value, Outcome(float(exited), float(fell), score)
        if made >= enough_moves:
            return


class SampledVerdict:
    """Has `Verdict`'s figures, as means over some runs. With no optimum, there is no "learned"."""

    exact, learned, why_not = False, False, ""

    def __init__(self, brain: Brain, seed: int = 0, *, quick: bool = False) -> None:
        self._enough_moves = _QUICK if quick else MOST_MOVES // 2
        self._brain, self._seed = brain, seed

    @property
    def runs(self) -> int:
        return len(self._runs)

    @property
    def value(self) -> float:
        """At the level's discount."""
        return fmean(value for value, _ in self._runs)

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(*map(fmean, zip(*(outcome for _, outcome in self._runs), strict=True)))

    @cached_property
    def _runs(self) -> list[tuple[float, Outcome]]:
        brain = self._brain
        runs = min(RUNS, brain.most_runs) if isinstance(brain, FeatureBrain) else RUNS
        return list(sample_runs(brain.world, brain.greedy, runs, self._seed, self._enough_moves))


def judge(
    brain: Brain, solution: Solution | Unsolved, *, quick: bool = False
) -> Verdict | SampledVerdict:
    """Exactly, unless there is no table, or a feature agent wanders over too much of one."""
    if isinstance(solution, Unsolved):
        return SampledVerdict(brain, quick=quick)
    if not isinstance(brain, FeatureBrain):
        return Verdict(solution, brain.greedy())
    policy = brain.greedy_within(_QUICK if quick else _MOST_EXACT_STATES)
    return SampledVerdict(brain, quick=quick) if policy is None else Verdict(solution, policy)
