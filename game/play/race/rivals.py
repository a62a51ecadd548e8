"""Who can be raced: the four named rivals, a brain that the player trained, and a ghost."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.learn.training.no_table import Computed
from game.play.race.controllers import Paced, Policy, Replay, recording
from game.play.race.course import Course
from game.play.race.racer import Racer

_REACTION_BEATS = 1.5
_SLOWEST_START = 0.75


class Character(NamedTuple):
    name: str
    portrait: str
    pace: float
    """Moves a beat, where the level sets none."""
    mistake_rate: float
    slack: float
    """How far its snapshot may score below the solver, as a share of par."""


CHARACTERS = (
    Character("Bumble", "bumble", 0.52, 0.15, 0.30),
    Character("Flit", "flit", 0.67, 0.10, 0.15),
    Character("Rattle", "rattle", 0.81, 0.05, 0.07),
    Character("Count Q", "count_q", 0.95, 0.02, 0.025),
)


class TrainingRecord(NamedTuple):
    learner: str
    steps: int
    on_small_version: bool = False

    @staticmethod
    def of(brain: Brain) -> "TrainingRecord":
        return TrainingRecord(brain.agent.title, brain.progress.steps)


@dataclass(frozen=True, eq=False)
class Rival:
    name: str
    portrait: str
    policy: Policy
    """No move is marked where it has learned nothing."""
    pace: float
    mistake_rate: float
    trained: TrainingRecord | None
    """None if it follows the solver or, with no table, the planner."""
    rank: int = 0
    """1 to 4 for the named rivals."""

    @property
    def works_out_moves(self) -> bool:
        """Which is far slower than looking them up."""
        return isinstance(self.policy, Computed)

    def controller(self, dice: int) -> Paced:
        return Paced(self.policy, self.pace, self.mistake_rate, dice)


@dataclass(frozen=True)
class Ghost:
    """An earlier run. It is the same run only on the same course and dice."""

    dice: int
    moves: str
    name = "Your ghost"
    portrait = "ghost_0"
    rank = 0

    @staticmethod
    def of(racer: Racer) -> "Ghost":
        return Ghost(racer.dice, recording(racer))

    @staticmethod
    def decode(text: str) -> "Ghost | None":
        found = re.fullmatch(r"([0-9]{1,18}):([a-z.]+)", text)
        return Ghost(int(found[1]), found[2]) if found else None

    def encode(self) -> str:
        return f"{self.dice}:{self.moves}"

    def controller(self, dice: int) -> Replay:
        return Replay(self.moves)


def named_rival(
    course: Course, index: int, policy: Policy, trained: TrainingRecord | None
) -> Rival:
    character = CHARACTERS[index]
    return Rival(
        character.name,
        character.portrait,
        policy,
        pace_of(course, index),
        mistake_rate_of(course, index),
        trained,
        rank=index + 1,
    )


def brain_rival(course: Course, brain: Brain) -> Rival:
    """At the top rival's pace, making no mistakes but its own."""
    pace = pace_of(course, len(CHARACTERS) - 1)
    policy = policy_of(brain)
    policy[course.start]  # The first move is slow to work out, so not in a frame.
    return Rival("Your brain", "brain", policy, pace, 0.0, TrainingRecord.of(brain))


def policy_of(brain: Brain) -> Policy:
    if isinstance(brain, FeatureBrain):
        return Computed(lambda state: brain.greedy(state) & brain.known(state))
    return brain.greedy() & brain.known()[:, None]


def pace_of(course: Course, index: int) -> float:
    if course.level.rival_paces:
        return course.level.rival_paces[index]
    # In a short race, a person's reaction to the start is much of the whole.
    allowance = max(course.par / (course.par + _REACTION_BEATS), _SLOWEST_START)
    return round(CHARACTERS[index].pace * allowance, 2)


def mistake_rate_of(course: Course, index: int) -> float:
    """None against a mess timer, where a single one would cost the race."""
    by_pace_alone = course.is_shift or course.level.mess_every
    return 0.0 if by_pace_alone else CHARACTERS[index].mistake_rate
