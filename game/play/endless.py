"""The endless mode: what each stage holds, and what a run through them earns."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from game.learn.generator import DIFFICULTIES, generate_level
from game.learn.trainer import Trainer
from game.play.race.course import Course, build_course
from game.play.race.race import Race
from game.play.race.rivals import CHARACTERS, Rival
from game.play.race.setup import RaceSetup
from game.play.race.training import RivalTraining
from game.world.compile import compile_level
from game.world.jobs import stop_if_cancelled
from game.world.level import MAX_SIDE, THEMES, Theme

LIVES = 3
# The stage at which each of the `CHARACTERS` takes over.
FIRST_STAGES = (1, 5, 9, 13)
POINTS_A_STAGE, POINTS_A_MARGIN, POINTS_A_MEDAL = 100, 10, 100

# The first five fill the screen at double size. The last is all that fits, so the view never
# scrolls up or down: the exit is always somewhere to the right.
_HEIGHTS = (7, 7, 9, 9, 9, 13, 13, 15, 15, 17)
_STAGES_A_DIFFICULTY = 3
_FIRST_SPEED, _SPEED_A_STAGE = 0.8, 0.03
_FIRST_PACE, _PACE_GAP_KEPT = 0.46, 0.9
_SHORTEST_COUNTDOWN, _LONGEST_COUNTDOWN, _CELLS_READ_A_SECOND = 3, 6, 200
_TRAINING_SLICE_SECONDS = 0.02


class StageRecipe(NamedTuple):
    theme: Theme
    width: int
    height: int
    difficulty: int
    speed: float
    """Multiplies the beats a second. It has no ceiling, so every run ends."""
    character: int
    pace: float

    @property
    def countdown_seconds(self) -> float:
        """A bigger maze takes longer to read, and to learn."""
        reading = self.width * self.height / _CELLS_READ_A_SECOND
        return min(_SHORTEST_COUNTDOWN + reading, _LONGEST_COUNTDOWN)


def recipe_of(number: int) -> StageRecipe:
    """Stages count from 1."""
    before = number - 1
    return StageRecipe(
        theme=THEMES[before % len(THEMES)],
        width=min(11 + 2 * before, MAX_SIDE - 1),
        height=_HEIGHTS[min(before, len(_HEIGHTS) - 1)],
        difficulty=DIFFICULTIES[min(before // _STAGES_A_DIFFICULTY, len(DIFFICULTIES) - 1)],
        speed=_FIRST_SPEED + _SPEED_A_STAGE * before,
        character=sum(number >= first_stage for first_stage in FIRST_STAGES) - 1,
        pace=round(1 - (1 - _FIRST_PACE) * _PACE_GAP_KEPT**before, 4),
    )


@dataclass(frozen=True, eq=False)
class Stage:
    number: int
    training: RivalTraining
    """Not yet begun. Its learner ends up as `rival`, since a seed fixes all that it learns."""
    rival: Rival
    dice: int

    @property
    def course(self) -> Course:
        return self.training.course

    @property
    def learner(self) -> Trainer | None:
        """None if the rival follows the solver."""
        return self.training.trainer if self.rival.trained else None

    def setup(self, *, novice: bool) -> RaceSetup:
        title = f"Stage {self.number}: {self.course.level.name}"
        speed, teach = recipe_of(self.number).speed, novice and self.number == 1
        return RaceSetup(title, self.training, self.rival, self.dice, speed=speed, teach=teach)

    def teach(self, share: float, seconds: float) -> None:
        """Spends up to this long on bringing the learner this far through its training."""
        if self.learner and self.rival.trained:
            # Slowly at first, so that its first blind steps can be seen.
            due = round(self.rival.trained.steps * min(share, 1) ** 1.5)
            if due > self.learner.steps:
                self.learner.spend(seconds, due - self.learner.steps)


def build_stage(seed: int, number: int) -> Stage:
    """Slow, so for a job. The rival is trained here first, so that no countdown waits for it."""
    recipe, rng = recipe_of(number), random.Random(f"{seed} {number}")
    level = generate_level(
        recipe.theme, recipe.width, recipe.height, recipe.difficulty, rng.getrandbits(32)
    )
    level = msgspec.structs.replace(level, rival_paces=(recipe.pace,) * len(CHARACTERS))
    course = build_course(compile_level(level))
    training = RivalTraining(course)
    while len(training.rivals) <= recipe.character:
        stop_if_cancelled()
        training.spend(_TRAINING_SLICE_SECONDS)
    rival = training.rivals[recipe.character]
    return Stage(number, RivalTraining(course), rival, rng.getrandbits(32))


class Award(NamedTuple):
    """The points for one race."""

    stage: int = 0
    margin: int = 0
    medal: int = 0


def award_for(number: int, race: Race) -> Award:
    if not race.won:
        return Award()
    margin = max(0, round(race.player.score - race.rival.score))
    return Award(POINTS_A_STAGE * number, POINTS_A_MARGIN * margin, POINTS_A_MEDAL * race.medal)


@dataclass
class EndlessRun:
    """Each stage is raced once: won or lost, the next one follows."""

    raced: int = 0
    cleared: int = 0
    points: int = 0

    @property
    def lives(self) -> int:
        return LIVES - (self.raced - self.cleared)

    def settle(self, race: Race) -> Award:
        self.raced += 1
        self.cleared += race.won
        award = award_for(self.raced, race)
        self.points += sum(award)
        return award
