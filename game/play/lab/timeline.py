"""Moments of a training run: a copy of the brain, and the worth of its greedy policy."""

from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from game.learn.solver import Solution, Unsolved
from game.learn.training.brain import Brain
from game.learn.training.diagnosis import Diagnosis, diagnose
from game.learn.training.feature_brain import FeatureBrain
from game.learn.training.sampling import SampledVerdict, judge
from game.world.jobs import Job
from game.world.table import Table
from game.world.world import World

USUAL_BYTES, MOST_BYTES = 12 * 2**20, 96 * 2**20
_WANTED_BRAINS = 30
MOST_BRAINS, MOST_MOMENTS = 200, 800
INSTANT_STATES = 250
"""A table of this size is measured within the frame, and a larger one on a job."""
_INSTANT_ON_FEATURES = 50
_LONGEST_REST = 6.0  # In seconds, beyond the time that the job itself took.


@dataclass(eq=False)
class Moment:
    serial: int
    steps: int
    episodes: int
    optimum: float | None
    # Both are let go when memory runs short, which leaves a point on the curve.
    kept: tuple[Brain, Solution | Unsolved] | None
    changed_at: int = 0
    """The step of the latest change to the agent or the level."""
    measured: bool = False
    value: float | None = None
    runs: int = 0
    """How many runs `value` and `exit_rate` are means of. 0 if the value is exact."""
    exit_rate: float = 0.0
    why_not: str = ""
    """Why it has not learned the level, once it has been measured."""
    diagnosis: Diagnosis | None = None

    @property
    def learned(self) -> bool:
        return self.measured and not (self.runs or self.why_not)

    @property
    def advice(self) -> str:
        return self.diagnosis.sentence if self.diagnosis else ""


def table_states(world: World) -> int:
    return world.n_states if isinstance(world, Table) else 0


def optimum_of(solution: Solution | Unsolved) -> float | None:
    return solution.start_value if isinstance(solution, Solution) else None


def is_instant(brain: Brain) -> bool:
    """Whether all of it can be read within a frame."""
    most = _INSTANT_ON_FEATURES if isinstance(brain, FeatureBrain) else INSTANT_STATES
    return 0 < table_states(brain.world) <= most


def measure(
    moment: Moment, brain: Brain, solution: Solution | Unsolved, *, is_over: bool = False
) -> None:
    """Training counts as over, too, after a whole run since the latest change."""
    if isinstance(brain, FeatureBrain):
        brain = brain.apart()
    verdict = judge(brain, solution, quick=not is_over)
    if isinstance(verdict, SampledVerdict):
        moment.runs, moment.exit_rate = verdict.runs, verdict.outcome.exit_rate
    is_over |= moment.steps - moment.changed_at >= brain.agent.default_steps(brain.world)
    moment.value, moment.why_not = verdict.value, verdict.why_not
    moment.diagnosis = diagnose(brain, solution, verdict, is_over=is_over)
    moment.measured = True


class Timeline:
    """However long the run, it holds `USUAL_BYTES`, or up to `MOST_BYTES` of large brains.

    The latest brain is kept whatever its size.
    """

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.revision = 0
        self.verdict: Moment | None = None
        """The latest moment that has been measured on the level as it is now."""
        self._serial = self._level_since = 0
        self._last_is_passing = False
        self._job: tuple[Job[None], Moment] | None = None
        self._job_seconds = self._rest = 0.0

    @property
    def stops(self) -> list[Moment]:
        """The moments that can still be visited."""
        return [moment for moment in self.moments if moment.kept]

    @property
    def nbytes(self) -> int:
        kept = [moment.kept for moment in self.moments if moment.kept]
        earlier_levels = {solution for _, solution in kept} - {kept[-1][1]}
        # A table and its solution take about five times as much as their action values.
        levels = sum(5 * s.action_values.nbytes for s in earlier_levels if isinstance(s, Solution))
        return levels + sum(brain.nbytes for brain, _ in kept)

    @property
    def learned_at(self) -> Moment | None:
        """Where the present unbroken run of learned moments began."""
        if not (self.verdict and self.verdict.learned):
            return None
        measured = (m for m in reversed(self.moments) if m.measured)
        run = takewhile(lambda m: m.learned and m.serial >= self._level_since, measured)
        return [self.verdict, *run][-1]

    @property
    def is_free(self) -> bool:
        """Whether a new moment would be measured at once."""
        return self._job is None and self._rest <= 0

    def record(
        self,
        brain: Brain,
        solution: Solution | Unsolved,
        changed_at: int = 0,
        *,
        passing: bool = False,
    ) -> None:
        """A `passing` moment only stands for the present, and the next one takes its place."""
        latest = self.moments[-1].kept if self.moments else None
        if self._last_is_passing:
            self.moments.pop().kept = None
        else:
            self._serial += 1
        if latest and latest[1] is not solution:
            self.verdict, self._level_since = None, self._serial
            self.close()
        progress, kept = brain.progress, (brain, solution)
        moment = Moment(
            self._serial, progress.steps, progress.episodes, optimum_of(solution), kept, changed_at
        )
        self.moments.append(moment)
        self._last_is_passing = passing
        if is_instant(brain):
            measure(moment, brain, solution)
            self.verdict = moment
        self._thin(min(MOST_BYTES, max(USUAL_BYTES, _WANTED_BRAINS * brain.nbytes)))
        self.revision += 1

    def update(self, dt: float, rest: float) -> None:
        """Measures the newest moment first, then idles `rest` times as long as that took."""
        self._rest -= dt
        if self._job:
            job, moment = self._job
            self._job_seconds += dt
            if job.done:
                job.result()
                seconds = self._job_seconds
                self._job, self._rest = None, min(rest * seconds, _LONGEST_REST + seconds)
                self._note(moment)
        elif self._rest <= 0 or not rest:
            for moment in reversed(self.moments):
                if moment.kept and not moment.measured:
                    self._job = Job(partial(measure, moment, *moment.kept)), moment
                    self._job_seconds = 0
                    break

    def close(self) -> None:
        if self._job:
            self._job[0].cancel()
            self._job = None

    def _note(self, moment: Moment) -> None:
        is_newer = self.verdict is None or moment.steps >= self.verdict.steps
        if is_newer and moment.serial >= self._level_since:
            self.verdict = moment
        self.revision += 1

    def _thin(self, room: int) -> None:
        stops = self.stops
        while len(stops) > MOST_BRAINS or (len(stops) > 1 and self.nbytes > room):
            stops.pop(_least_missed(stops)).kept = None
        in_hand = self._job[1] if self._job else None
        self.moments = [m for m in self.moments if m.kept or m.measured or m is in_hand]
        if len(self.moments) > MOST_MOMENTS:
            self.moments.remove(
                (points := [m for m in self.moments if not m.kept])[_least_missed(points)]
            )


def _least_missed(moments: list[Moment]) -> int:
    """The place of the one whose neighbours are closest. Of only two, it is the first."""
    inner = range(1, len(moments) - 1)
    return min(inner, key=lambda n: moments[n + 1].serial - moments[n - 1].serial, default=0)
