"""Keeps a verdict up to date in the background."""

from msgspec.structs import replace

from game.play.editor.brain_size import most_states
from game.play.editor.verdict import Verdict, judge
from game.world.jobs import Job
from game.world.level import Level

QUICK_STATES = 20_000
# A larger level waits for a pause in the painting, rather than start and drop a job each stroke.
PAUSE_SECONDS = 0.25


class Referee:
    def __init__(self, seed: int) -> None:
        self.last: Verdict | None = None
        """The latest answer, which is about an earlier level while `thinking`."""
        self.waited = 0.0
        self._seed = seed
        self._rules: Level | None = None
        self._job: Job[Verdict] | None = None

    @property
    def thinking(self) -> bool:
        return self.last is None or self.last.level is not self._rules

    @property
    def verdict(self) -> Verdict | None:
        """Never a stale one."""
        return None if self.thinking else self.last

    def consider(self, level: Level) -> None:
        rules = replace(level, name="", author="", hint="")
        if rules != self._rules:
            self.rest()
            self._rules, self.waited = rules, 0.0
            self.update(0)

    def update(self, dt: float) -> None:
        rules = self._rules
        if rules is None or not self.thinking:
            return
        self.waited += dt
        if self._job is None:
            if self.waited >= PAUSE_SECONDS or most_states(rules) <= QUICK_STATES:
                self._job = Job(lambda: judge(rules, self._seed))
        elif self._job.done:
            self.last, self._job = self._job.result(), None

    def rest(self) -> None:
        """Drops the work in hand. The next `update` starts it again."""
        if self._job:
            self._job.cancel()
        self._job = None
