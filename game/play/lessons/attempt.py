"""One go at one page: sets up its experiment, and notices each task being done."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from game.learn.agents.registry import in_effect, traits_of
from game.learn.aids.choice import aids_of
from game.learn.settings import Settings
from game.learn.solver import Solution, Unsolved
from game.learn.trainer import Trainer
from game.play.lab.pace import FASTEST_ACTED, STROLL
from game.play.lab.session import TrainingSession
from game.play.lessons.lesson import LessonTask, Page
from game.world.jobs import stop_if_cancelled
from game.world.level import Cell

_TURN_SECONDS = 0.05
# A pointer that is only passing over a cell has not pointed at it.
_LINGER_SECONDS = 0.3


class Sight(NamedTuple):
    """What the user is looking at."""

    overlays: Collection[str]
    cell: Cell | None
    tick: int | None
    """Of the slice that the user picked."""


def start_session(page: Page, solution: Solution | Unsolved) -> TrainingSession:
    """Paused, so that there is time to read. This may train, so call it on a job."""
    trainers = [Trainer(solution.world, settings, page.seed) for settings in page.agents]
    session = TrainingSession(solution, *trainers)
    for run in session.runs:
        while run.trainer.episodes < page.trained:
            stop_if_cancelled()
            run.train(_TURN_SECONDS, None, page.trained)
    session.paused = True
    return session


class Attempt:
    """A page's result is only true of its own experiment, so no other finishes its tasks."""

    def __init__(self, page: Page, session: TrainingSession) -> None:
        self.page, self.session = page, session
        self.finished = 0
        """How many of the tasks are done. They are done in order."""
        self.strayed = False
        """Whether the user has changed something that the page did not ask for."""
        self._driven, self._lingered = 0, 0.0
        self._count_from_here()
        self._set_speed()
        self._hold()

    @property
    def task(self) -> LessonTask | None:
        tasks = self.page.tasks
        return tasks[self.finished] if self.finished < len(tasks) else None

    @property
    def count(self) -> tuple[int, int] | None:
        """How far a task that counts has come, and how far it has to."""
        task, trainers = self.task, [run.trainer for run in self.session.runs]
        if task and task.episodes:
            episodes = min(trainer.episodes for trainer in trainers) - self._episodes_before
            return max(0, episodes), task.episodes
        if task and task.steps:
            return trainers[0].steps - self._steps_before, task.steps
        if task and task.steer:
            return trainers[0].loop.exits - self._exits_before, task.steer
        return None

    def update(self, sight: Sight, dt: float) -> None:
        if self.task is None:
            return
        self._keep_track()
        task = self.task
        is_done = not self.strayed and self._is_done(task, sight)
        self._lingered = self._lingered + dt if is_done else 0
        is_a_look = task.point_at is not None or task.tick is not None
        if is_done and (self._lingered >= _LINGER_SECONDS or not is_a_look):
            self._finish(task)
        self._hold()

    def _keep_track(self) -> None:
        """A change that was made and then undone is asked for again."""
        tasks, change, drives = self.page.tasks, self.page.change, self.session.moves_driven
        drove, self._driven = drives != self._driven, drives
        if change and tasks.index(change) <= self.finished and not self._is_set_up(change):
            self.finished = tasks.index(change)
        if change and self.task is change:
            self.strayed = not self._is_set_up(change, but_for_it=True)
        else:
            made = change if change in tasks[: self.finished] else None
            unasked = drove and not tasks[self.finished].steer
            self.strayed |= unasked or not self._is_set_up(made)

    def _is_set_up(self, change: LessonTask | None, *, but_for_it: bool = False) -> bool:
        """Whether level and agents are the page's, with the change made, or but for its fields."""
        session = self.session
        settings, rewards = (change.set or {}, change.pay or {}) if change else ({}, {})
        level, first = session.solution.world.level, session.first_level
        agents = [run.trainer.settings for run in session.runs]
        if but_for_it:
            level = replace(level, rewards=replace(level.rewards, **rewards))
            agents = [replace(agent, **settings) for agent in agents]
        wanted = [self._in_effect(replace(agent, **settings)) for agent in self.page.agents]
        same_level = level == replace(first, rewards=replace(first.rewards, **rewards))
        return same_level and list(map(self._in_effect, agents)) == wanted

    def _in_effect(self, settings: Settings) -> Settings:
        """The same aids may be on by default or by name, and in any order."""
        aids = aids_of(settings, traits_of(settings), self.session.solution.world)
        return replace(in_effect(settings), aids=aids)

    def _is_done(self, task: LessonTask, sight: Sight) -> bool:
        runs = self.session.runs
        if count := self.count:
            return count[0] >= count[1] and not any(run.walking_back for run in runs)
        if task.learned:
            return all(run.learned for run in runs)
        if task.show:
            return task.show in sight.overlays
        if task.point_at:
            return task.point_at == sight.cell
        return self._is_set_up(task) if task.is_change else task.tick == sight.tick

    def _finish(self, task: LessonTask) -> None:
        session = self.session
        self.finished, self._lingered = self.finished + 1, 0
        if task.is_change:
            # From nothing, so that the result does not depend on when the change was made.
            session.restart()
        if task.is_change or task.needs_moves:
            runs_on = bool(task.episodes and self.task and self.task.episodes)
            session.paused, session.driving = not runs_on, False
            self._count_from_here()
        self._set_speed()

    def _count_from_here(self) -> None:
        trainers = [run.trainer for run in self.session.runs]
        self._steps_before, self._exits_before = trainers[0].steps, trainers[0].loop.exits
        self._episodes_before = max(trainer.episodes for trainer in trainers)

    def _set_speed(self) -> None:
        """With nothing to be run, it is slow enough to watch."""
        task = self._next_to_move
        self.session.speed = (task.speed or FASTEST_ACTED) if task and not task.steer else STROLL

    @property
    def _next_to_move(self) -> LessonTask | None:
        return next((task for task in self.page.tasks[self.finished :] if task.needs_moves), None)

    def _hold(self) -> None:
        """Stops the run on the very episode that is asked for, and hands over the controls."""
        session, task = self.session, self.task
        # Until its change has been made, a run is only the user's own.
        ahead = None if self.strayed or (task and task.is_change) else self._next_to_move
        episodes = ahead.episodes if ahead else None
        session.pause_after = self._episodes_before + episodes if episodes else None
        if task and task.steer and not (self.strayed or session.driving):
            session.toggle_driving()
