"""All that the race screen needs to know about one race."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from game.play.race.course import Course
from game.play.race.race import Race
from game.play.race.rivals import CHARACTERS, Character, Ghost, Rival
from game.play.race.training import RivalTraining
from game.ui.scene import Action, Shortcut, Transition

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
    on_finish: Callable[[Race], Transition]
    """Once both racers are done, and the screen has shown it."""
    _: KW_ONLY
    on_decided: Callable[[Race], None] = lambda race: None
    """Before that, and also if the player leaves after crossing the line."""
    on_retry: Action | None = None
    shortcuts: Sequence[Shortcut] = ()
    speed: float = 1.0
    """Multiplies the beats a second, as the player's own setting does."""
    quick_start: bool = False
    teach: bool = False
    note: str = ""
    """Shown under the board in place of the level's hint."""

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
