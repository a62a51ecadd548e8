"""The endless mode's best runs."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.store.records import Record

FILE_NAME = "high-scores.json"
PLACES = 10
LETTERS = 3

Initials = Annotated[str, Meta(max_length=LETTERS)]
Count = Annotated[int, Meta(ge=0, le=10**15)]


class HighScore(Struct, frozen=True):
    run: str
    """Tells one run from another, as a run is saved again after each win."""
    initials: Initials
    points: Count
    cleared: Count
    assisted: bool = False
    """Some of it was played slowed down, or turn by turn."""


class HighScores(Record, frozen=True, kw_only=True):
    rows: tuple[HighScore, ...] = ()
    """The best first. Of two that are equal, the older."""
    initials: Initials = ""
    """The last that were entered."""

    def with_score(self, score: HighScore) -> "HighScores":
        by_run = {row.run: row for row in (*self.rows, score)}
        rows = sorted(by_run.values(), key=lambda row: -row.points)
        return replace(self, rows=tuple(rows[:PLACES]), initials=score.initials or self.initials)

    def place_of(self, run: str) -> int | None:
        """From 1."""
        return next((place for place, row in enumerate(self.rows, 1) if row.run == run), None)
