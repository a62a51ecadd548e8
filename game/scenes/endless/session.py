"""A run, the stage that is being made for it, and its row in the table."""

from functools import partial
from uuid import uuid4

from game.play.endless import Award, EndlessRun, Stage, build_stage
from game.play.race.race import Race
from game.scenes.context import Context
from game.store.high_scores import HighScore, HighScores
from game.store.records import Stored
from game.world.jobs import Job


class EndlessSession:
    def __init__(self, context: Context, table: Stored[HighScores]) -> None:
        self.context, self.table = context, table
        self.id = uuid4().hex
        self.run = EndlessRun()
        self.award = Award()
        """What the last race earned."""
        self.assisted = False
        self._seed = context.visit_seed()
        self.coming = self._prepare(1)

    @property
    def place(self) -> int | None:
        return self.table.value.place_of(self.id)

    def begin(self, stage: Stage) -> None:
        self.coming = self._prepare(stage.number + 1)

    def settle(self, race: Race) -> None:
        """A win is saved at once, so that however the game ends, its points stand."""
        self.award = self.run.settle(race)
        if race.won:
            self.save("")

    def end(self) -> None:
        """Saving again finds its place among whatever another copy of the game has added."""
        self.coming.cancel()
        if self.run.points:
            self.save("")

    def save(self, initials: str) -> None:
        run = self.run
        score = HighScore(self.id, initials, run.points, run.cleared, self.assisted)
        self.table.change(lambda table: table.with_score(score))

    def _prepare(self, number: int) -> Job[Stage]:
        return Job(partial(build_stage, self._seed, number))
