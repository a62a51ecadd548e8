"""A training session: one agent or two, the speed, and all that the user can do to them."""

import time
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

from game.learn.own_agents.errors import AgentError
from game.learn.settings import Settings
from game.learn.solver import Solution, Unsolved, solve_if_possible
from game.learn.trainer import Trainer
from game.learn.training.diagnosis import prepare_diagnosis
from game.learn.training.feature_brain import FeatureBrain, prepare_features
from game.play.lab.agent_view import AgentView
from game.play.lab.pace import FASTEST_ACTED, FLAT_OUT, STROLL, StepClock, gathering
from game.play.lab.timeline import INSTANT_STATES, Moment, table_states
from game.play.lab.training_run import TrainingRun
from game.world.compile import open_world
from game.world.jobs import Job
from game.world.level import Level, LevelError

_WALK_BACK_SPEED = 10
_EPISODE_DOUBLING = 0.8
_TURN_SECONDS = 0.001
# Having learned, it trains this many times as long, so that the arrows off its route settle too.
_POLISH, _FEWEST_VISITS = 4, 10
# How long the measuring job idles for each second that it works.
_REST, _REST_FLAT_OUT = 3, 12


def prepared(solution: Solution | Unsolved) -> Solution | Unsolved:
    """For a job: does now what would otherwise hold up the first frames."""
    if isinstance(solution, Unsolved):
        prepare_features(solution.world)
    elif solution.table.n_states <= INSTANT_STATES:
        prepare_diagnosis(solution)
    return solution


def _keeps_a_table(run: TrainingRun) -> bool:
    brain = run.trainer.brain
    return brain.agent.keeps != "nothing" and not isinstance(brain, FeatureBrain)


class TrainingSession:
    """Whatever the speed, the same seed and the same changes at the same steps learn the same."""

    def __init__(
        self, solution: Solution | Unsolved, *trainers: Trainer, came_from: str = ""
    ) -> None:
        """One trainer or two, on the solution's level. `came_from` is as for a `FeatureBrain`."""
        self.solution, self.seed = solution, trainers[0].seed
        self.first_level = solution.world.level
        self.speed: float | None = None
        """None is automatic: it gathers speed until the level is learned, and then strolls."""
        self.paused = self.driving = False
        self.pause_after: int | None = None
        """Pauses once each agent has finished this many episodes."""
        self.past: int | None = None
        """The step that the timeline is turned back to."""
        self.refusal = ""
        """Why the latest edit could not be made. The screen clears it."""
        self.moves_driven = 0
        self.runs: list[TrainingRun] = []
        self._edit: tuple[Job[Solution | Unsolved], Level] | None = None
        self._gathered = 0.0  # The seconds that the speed has been gathering for.
        self._head_start = 0  # The steps by which the first agent may lead the second.
        self._episode_ends: dict[TrainingRun, int] = {}
        self._done: set[TrainingRun] = set()
        self._start(trainers, came_from)

    @property
    def rate(self) -> float:
        """The steps a second that it is aiming for."""
        if self.driving:
            return _WALK_BACK_SPEED
        if self._episode_ends:
            return max(self.speed or 0, gathering(self._gathered, _EPISODE_DOUBLING))
        return self.speed or (STROLL if self.is_done else gathering(self._gathered))

    @property
    def is_done(self) -> bool:
        """Whether every agent has learned the level, or has had a fair try."""
        return self._done.issuperset(self.runs)

    @property
    def is_running(self) -> bool:
        return self.past is None and (not self.paused or bool(self._episode_ends))

    @property
    def level(self) -> Level:
        """With every edit, even one that is still being solved."""
        return self._edit[1] if self._edit else self.solution.world.level

    @property
    def edit_is_ready(self) -> bool:
        return self._edit is not None and self._edit[0].done

    @property
    def files(self) -> list[Path]:
        """Those of the user's agents that it is running."""
        return [run.file for run in self.runs if run.file]

    @property
    def fault(self) -> AgentError | None:
        return next((run.fault for run in self.runs if run.fault), None)

    @property
    def delay(self) -> str:
        return next((run.delay for run in self.runs if run.delay), "")

    @property
    def stops(self) -> list[int]:
        """The steps that the timeline can be turned to, and last the present."""
        run = self.runs[0]
        return sorted({run.trainer.steps, *(moment.steps for moment in run.timeline.stops)})

    def views(self) -> list[AgentView]:
        return [self.shown(run)[0] for run in self.runs]

    def shown(self, run: TrainingRun) -> tuple[AgentView, Moment | None]:
        """What to draw of a run, and the measurement that goes with it."""
        return (run.now(), run.timeline.verdict) if self.past is None else run.then(self.past)

    def verdict(self, run: TrainingRun) -> Moment | None:
        return run.timeline.verdict if self.past is None else run.then(self.past)[1]

    def update(self, dt: float, budget: float) -> None:
        """Trains for at most `budget` seconds."""
        rate, running = self.rate, self.is_running
        if running:
            self._gathered += 0 if self.delay else dt
            self._train(dt, budget, rate)
        for run in self.runs:
            run.update(dt, running * (_REST_FLAT_OUT if rate == FLAT_OUT else _REST))
            self._note_if_done(run)
        if self.fault:
            self.paused, self.driving, self._episode_ends = True, False, {}

    def toggle_pause(self) -> None:
        paused = self.is_running and not self.driving
        self._interrupt()
        self.paused = paused

    def set_speed(self, speed: float | None) -> None:
        self._interrupt()
        self.speed, self.paused = speed, False
        if speed is None:
            self._gathered = 0

    def step(self) -> None:
        """One step, or one update of a walk back."""
        self._interrupt()
        self.paused = True
        self._beat(self.runs, hurry=False)

    def finish_episode(self) -> None:
        """Runs to the end of the episode, or of a planner's sweep, and pauses there."""
        self._interrupt()
        self.paused, self._gathered = True, 0
        self._episode_ends = {
            run: run.trainer.episodes + (not run.walking_back) for run in self.runs
        }

    def toggle_driving(self) -> None:
        driving = not self.driving
        self._interrupt()
        self.driving, self.paused = driving, False

    def drive(self, action: int) -> None:
        """Every agent that walks makes this move, and learns from it."""
        if self._awaits_a_step:
            return
        self.moves_driven += 1
        for run in self.runs:
            if not run.trainer.agent.planner:
                run.take_step(action)
                self._clock.rest(_WALK_BACK_SPEED)

    def change(self, run: TrainingRun, settings: Settings) -> None:
        self.past, self._gathered = None, 0
        self._done.discard(run)
        self.paused &= not run.fault
        run.change(settings)
        self.driving &= not all(run.trainer.agent.planner for run in self.runs)

    def restart(self) -> None:
        """The same agents and seed, knowing nothing."""
        paused = self.paused and not self.fault
        self.restart_with(*(run.trainer.settings for run in self.runs))
        self.paused = paused

    def restart_with(self, *agents: Settings) -> None:
        """Two both start afresh, so that the comparison is fair."""
        self.paused = False
        self._start([Trainer(self.solution.world, each, self.seed) for each in agents])

    def keep_only(self, kept: TrainingRun) -> None:
        for run in self.runs:
            if run is not kept:
                run.close()
        self.runs, self._episode_ends, self._head_start = [kept], {}, 0

    def edit(self, level: Level) -> None:
        """Training goes on as it was while the edited level is solved. Then call `apply_edit`."""
        if self._edit:
            self._edit[0].cancel()
        self._edit = Job(lambda: prepared(solve_if_possible(open_world(level)))), level

    def apply_edit(self) -> None:
        assert self._edit
        (job, _), self._edit = self._edit, None
        try:
            solution = job.result()
        except LevelError as error:
            self.refusal = str(error)
            return
        tabular = [run.trainer.agent for run in self.runs if _keeps_a_table(run)]
        if tabular and isinstance(solution, Unsolved):
            self.refusal = (
                f"it makes the level too large for {tabular[0].title}'s table. "
                "Choose Linear Q first."
            )
            return
        self.solution = solution
        self.past, self._gathered, self._done = None, 0, set()
        for run in self.runs:
            run.move_to(self.solution)

    def scrub(self, steps: int | None) -> None:
        """Turns the timeline back to a step, and pauses. None, or a later step, is the present."""
        self._interrupt()
        self.paused = True
        for run in self.runs:
            run.catch_up()
        if steps is not None and steps < self.runs[0].trainer.steps:
            self.past = self.runs[0].then(steps)[1].steps

    def scrub_by(self, count: int) -> None:
        stops = self.stops
        self.scrub(stops[max(0, min(self.place_among(stops) + count, len(stops) - 1))])

    def place_among(self, stops: list[int]) -> int:
        return len(stops) - 1 if self.past is None else bisect_left(stops, self.past)

    def close(self) -> None:
        if self._edit:
            self._edit[0].cancel()
            self._edit = None
        for run in self.runs:
            run.close()

    def stop_measuring(self) -> None:
        """The next `update` begins it again."""
        for run in self.runs:
            run.timeline.close()

    def _start(self, trainers: Sequence[Trainer], came_from: str = "") -> None:
        for run in self.runs:
            run.close()
        self.runs = [TrainingRun(trainer, self.solution, came_from) for trainer in trainers]
        self._interrupt()
        self._clock = StepClock()
        self._gathered, self._head_start, self._done = 0, 0, set()

    def _interrupt(self) -> None:
        """Any command returns to the present, and ends whatever was under way."""
        self.past, self.driving, self._episode_ends = None, False, {}

    @property
    def _awaits_a_step(self) -> bool:
        return any(run.awaits_step for run in self.runs)

    def _last_episode(self, run: TrainingRun) -> int | None:
        return self._episode_ends.get(run, self.pause_after)

    def _has_stopped(self, run: TrainingRun) -> bool:
        last = self._last_episode(run)
        return last is not None and run.trainer.episodes >= last

    def _train(self, dt: float, budget: float, rate: float) -> None:
        due = self._clock.due(dt, rate)
        if rate > FASTEST_ACTED:
            self._sprint(budget, due)
        elif due:
            going = [run for run in self.runs if not (self.driving or self._has_stopped(run))]
            self._beat(going, hurry=True)
            if any(run.has_just_ended for run in going) and not self._episode_ends:
                self._clock.rest(rate)
        if all(self._has_stopped(run) and not run.walking_back for run in self.runs):
            if not self._episode_ends:
                self.pause_after = None
            self.paused, self.driving, self._episode_ends = True, False, {}

    def _beat(self, runs: list[TrainingRun], *, hurry: bool) -> None:
        """While one agent walks back, or has yet to answer, the other waits."""
        if self._awaits_a_step:
            return
        walkers = [run for run in self.runs if run.walking_back]
        for run in walkers:
            run.walk_back(hurry=hurry)
        for run in [] if walkers else runs:
            run.take_step()

    def _sprint(self, budget: float, due: int | None) -> None:
        """Two agents take short turns, so that they keep level in steps."""
        first, last = self.runs[0], self.runs[-1]
        # One that has finished its episodes takes no turn, and would walk back for ever.
        for run in self.runs:
            run.drop_report()
        deadline = time.perf_counter() + budget
        while (left := deadline - time.perf_counter()) > 0:
            if self.fault:
                break
            if self._behind() > 0:
                last.train(left, self._behind(), self._last_episode(last))
                continue
            leader = last if self._has_stopped(first) else first
            if due == 0 or self._has_stopped(leader):
                break
            # Each turn of a user's agent costs a trip to its process, so it takes longer ones.
            turn = left if leader is last or leader.file else min(left, _TURN_SECONDS)
            taken = leader.train(turn, due, self._last_episode(leader))
            due = None if due is None else max(due - taken, 0)

    def _behind(self) -> int:
        """The steps that the second agent has to take to draw level, unless either has stopped."""
        lead = self.runs[0].trainer.steps - self.runs[-1].trainer.steps
        if any(map(self._has_stopped, self.runs)):
            self._head_start = lead
        return lead - self._head_start

    def _note_if_done(self, run: TrainingRun) -> None:
        if run in self._done:
            return
        # Weights go on settling long after the arrows have.
        trainer, learned = run.trainer, _keeps_a_table(run) and run.timeline.learned_at
        steps = trainer.steps - run.changed_at
        fewest = table_states(run.solution.world) * _FEWEST_VISITS
        polished = learned and steps >= max(_POLISH * (learned.steps - run.changed_at), fewest)
        if polished or trainer.settled or steps >= trainer.default_steps:
            self._done.add(run)
