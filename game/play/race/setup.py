"""Who races whom on what, and the races of one visit to a level."""

from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from game.play.race.course import Course
from game.play.race.race import Race
from game.play.race.results import Result, SavedRun
from game.play.race.rivals import CHARACTERS, Character, Ghost, Rival
from game.play.race.training import RivalTraining

# A number is a place in `CHARACTERS`: that rival may still be in training.
Opponent = int | Rival | Ghost


class Face(NamedTuple):
    name: str
    portrait: str


def face_of(opponent: Opponent) -> Face:
    known: Character | Rival | Ghost = (
        CHARACTERS[opponent] if isinstance(opponent, int) else opponent
    )
    return Face(known.name, known.portrait)


@dataclass(frozen=True)
class RaceSetup:
    title: str
    training: RivalTraining
    opponent: Opponent
    dice: int
    _: KW_ONLY
    speed: float = 1.0
    """Multiplies the beats a second, as the player's own setting does."""
    quick_start: bool = False
    teach: bool = False
    """Whether it opens with the card that says how to race."""

    @property
    def course(self) -> Course:
        return self.training.course

    @property
    def rival(self) -> Rival | Ghost | None:
        """None until it has been trained."""
        if not isinstance(self.opponent, int):
            return self.opponent
        trained = self.training.rivals
        return trained[self.opponent] if self.opponent < len(trained) else None


@dataclass
class RaceSeries:
    """Races on one course, one after another, against rivals that train only once."""

    title: str
    training: RivalTraining
    brain: Rival | None
    reproducible: bool
    """Whether the course's seed gives its walls again, as a ghost needs."""
    races: int = 0

    def next_setup(self, opponent: Opponent, seed: int, *, quick: bool, novice: bool) -> RaceSetup:
        """Each race gets fresh dice, or ice could be learned by heart."""
        dice = opponent.dice if isinstance(opponent, Ghost) else seed + self.races
        teach = novice and not self.races
        self.races += 1
        return RaceSetup(self.title, self.training, opponent, dice, quick_start=quick, teach=teach)

    def has_board_of(self, seed: int) -> bool:
        return self.reproducible and seed == self.training.course.seed

    def result_of(self, race: Race, opponent: Opponent) -> Result:
        run = None
        if race.player.finished and self.reproducible:
            run = SavedRun(race.player.score, race.course.seed, Ghost.of(race.player).encode())
        return Result(race.medal, _rank_beaten(race, opponent), run)


def next_rival(race: Race, opponent: Opponent) -> int | None:
    """Beating a named rival leads on to the one after it."""
    rank = _rank_beaten(race, opponent)
    return rank if 0 < rank < len(CHARACTERS) else None


def _rank_beaten(race: Race, opponent: Opponent) -> int:
    return opponent + 1 if race.won and isinstance(opponent, int) else 0
