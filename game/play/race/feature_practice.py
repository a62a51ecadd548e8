"""Rivals for a level with no table: `linear-q`, which learns on a small version of the level."""

import math
import random
from collections.abc import Generator, Iterator
from dataclasses import replace
from statistics import fmean

from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.learn.training.no_table import Computed
from game.learn.training.sampling import play
from game.play.race.best_found import BestFound
from game.play.race.course import Course
from game.play.race.practice import Practice
from game.play.race.racer import Racer
from game.play.race.rivals import Rival, TrainingRecord, named_rival
from game.world.level import Cell, Level
from game.world.rules import Rules
from game.world.table import OFFSETS
from game.world.tiles import MoveEvent, TileEffect

_LEAST_STEPS = (1_000, 2_500, 6_000, 15_000)  # By rival.
_BUDGET, _GROWTH = 30_000, 1.5
_TRIAL_MOVES, _MOST_TRIALS = 600, 5
_SECONDS_A_CELL = 7e-7  # Taking a treat may mean new routes across the whole level.
_CELLS, _GHOSTS, _HOLES, _MOVES_A_RUN = 60, 4, 3, 150


class FeaturePractice(Practice):
    def __init__(self, course: Course, found: BestFound) -> None:
        super().__init__(course)
        self._found, self.budget = found, _BUDGET
        level, self.corner = small_version(course)
        self.trainer = self._trainer = Trainer(Rules(level), Settings("linear-q"), course.seed)
        self._to_beat = -math.inf
        self.longest_step = _SECONDS_A_CELL * course.level.width * course.level.height
        # A level's routes take long to work out, so that is done here, on the job.
        for key in (0, 1) if course.level.find(TileEffect.GIVES_KEY) else (0,):
            self._snapshot().policy[course.start | found.rules.layout.pack(key=key)]

    def run(self) -> Iterator[None]:
        steps = 0
        while not self.done:
            steps = min(max(round(steps * _GROWTH), _LEAST_STEPS[len(self.rivals)]), self.budget)
            yield from self._train_until(self._trainer, steps)
            last_chance = steps == self.budget
            if last_chance or (yield from self._masters_its_practice()):
                rival = self._snapshot()
                score = yield from self._trial(rival)
                if score > -math.inf and (score >= self._to_beat or last_chance):
                    self.rivals.append(rival)
                    self._to_beat = score
                elif last_chance:
                    break
        while not self.done:
            self.rivals.append(named_rival(self.course, len(self.rivals), self._found.policy, None))

    def _snapshot(self) -> Rival:
        """It is not drawn to the treats that the best run found leaves."""
        brain, skipped = self._trainer.brain.copy(), self._found.skipped
        record = TrainingRecord.of(brain)._replace(on_small_version=True)
        brain = replace(brain, world=self._found.rules)
        policy = Computed(lambda state: brain.greedy(state | skipped))
        return named_rival(self.course, len(self.rivals), policy, record)

    def _masters_its_practice(self) -> Generator[None, None, bool]:
        """Far cheaper than a trial on the level itself."""
        brain, treats = self._trainer.brain, 0
        for move in play(brain.world, brain.greedy, random.Random(0)):
            treats += MoveEvent.TREAT in move.events
            yield
        return MoveEvent.EXIT in move.events and 2 * treats >= len(brain.world.treat_cells)

    def _trial(self, rival: Rival) -> Generator[None, None, float]:
        """Its mean score at its own pace, or minus infinity if it does not always get out."""
        scores = []
        for dice in range(min(math.ceil(_TRIAL_MOVES / self.course.par), _MOST_TRIALS)):
            racer = Racer(self.course, rival.controller(dice), dice)
            while not racer.done:
                racer.next_beat()
                yield
            if not racer.finished:
                return -math.inf
            scores.append(racer.score)
        return fmean(scores)


def small_version(course: Course) -> tuple[Level, Cell]:
    """The cells nearest the start, and where their top left corner lies on the level.

    It has the usual rewards, and its own candy, ghosts, exit and, if the level has any, holes.
    """
    level, rng = course.level, random.Random(course.seed)
    walls = set(level.find(TileEffect.BLOCKS))
    cells = [course.world.cell_of(course.start)]
    for x, y in cells:
        around = [(x + dx, y + dy) for dx, dy in OFFSETS if len(cells) < _CELLS]
        cells += [c for c in around if level.contains(c) and c not in walls and c not in cells]
    start, *others = cells
    door = others.pop() if others else (start[0] + 1, start[1])
    rng.shuffle(others)
    marks = ("TTG" * _GHOSTS)[: len(others) // 2].ljust(len(others), ".")
    chars = dict(zip(others, marks, strict=True)) | {start: "S", door: "E"}
    if level.find(TileEffect.FALLS):
        # Beside the floor and never on it, where one could bar the way.
        rim = sorted({(x + dx, y + dy) for x, y in others for dx, dy in OFFSETS} - chars.keys())
        chars |= dict.fromkeys(rng.sample(rim, min(_HOLES, len(rim))), "X")
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*chars, strict=True))
    grid = tuple(
        "".join(chars.get((x, y), "#") for x in range(left, right + 1))
        for y in range(top, bottom + 1)
    )
    slip = 0.2 * course.world.has_slips
    return Level(grid=grid, slip=slip, wait=level.wait, max_steps=_MOVES_A_RUN), (left, top)
