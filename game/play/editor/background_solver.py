"""Keeps a verdict up to date in the background."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.play.editor.brain_size import most_states
from game.play.editor.level_report import LevelReport, judge
from game.world.jobs import Job
from game.world.level import TABLE_STATES, Level

QUICK_STATES = 20_000
# A larger table waits for a pause in the painting, rather than start and drop a job each stroke.
# A level too large for any table has its first answer quickly again.
PAUSE_SECONDS = 0.25
# An answer that comes sooner than this replaces the last without a flicker in between.
FLICKER_SECONDS = 0.06


class BackgroundSolver:
    def __init__(self, seed: int) -> None:
        self.thinking = False
        self.waited = 0.0
        self.last: LevelReport | None = None
        """The latest full answer, which is about an earlier level while `thinking`."""
        self._seed = seed
        self._rules: Level | None = None
        self._job: Job[None] | None = None
        # Each job has a list of its own, so a late answer from a dropped one is never seen.
        self._answers: list[LevelReport] = []

    @property
    def report(self) -> LevelReport | None:
        """What is known so far about the level as it stands."""
        return self._answers[-1] if self._answers else None

    @property
    def shown(self) -> LevelReport | None:
        return self.last if self.waited < FLICKER_SECONDS else self.report

    def consider(self, level: Level) -> None:
        rules = replace(level, name="", author="", hint="")
        if rules != self._rules:
            self.thinking, self._rules, self.waited = True, rules, 0.0
            self.rest()
            self.update(0)

    def update(self, dt: float) -> None:
        if self._rules is None or not self.thinking:
            return
        self.waited += dt
        if self._job is None:
            is_slow = QUICK_STATES < most_states(self._rules) <= TABLE_STATES
            if self.waited >= PAUSE_SECONDS or not is_slow:
                self._job = Job(partial(_collect, judge(self._rules, self._seed), self._answers))
        elif self._job.done:
            self._job.result()
            self.thinking, self.last, self._job = False, self.report, None

    def rest(self) -> None:
        """Drops any work in hand. The next `update` starts it again."""
        if self._job:
            self._job.cancel()
        if self.thinking:
            self._job, self._answers = None, []


def _collect(reports: Iterator[LevelReport], answers: list[LevelReport]) -> None:
    for report in reports:
        answers[:] = [report]
