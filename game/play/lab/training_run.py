"""One agent's training run, with its timeline and the report of its latest step."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from game.learn.agents.parts.log import UpdateKind
from game.learn.own_agents.errors import AgentError
from game.learn.settings import OwnAgentSettings, Settings
from game.learn.solver import Solution, Unsolved
from game.learn.trainer import Trainer
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain, prepare_features
from game.learn.training.runner import Step
from game.play.lab.agent_view import AgentView
from game.play.lab.timeline import Moment, Timeline, table_states
from game.play.lab.walk_back import WalkBack

# Moments come thickly after each change, and then each a twentieth further on.
_GROWTH = 20
_STATES_TO_A_GAP = 8
_GAP_ON_FEATURES = 50  # In steps.
_SLOW_TO_COPY = 30_000  # In states.
_REFRESH_SECONDS = 0.25
_WALK_BACK_BEATS = 24
_ANSWER_SECONDS, _SLOW_SECONDS = 0.003, 0.5


class TrainingRun:
    def __init__(
        self, trainer: Trainer, solution: Solution | Unsolved, came_from: str = ""
    ) -> None:
        self.trainer, self.solution = trainer, solution
        self._came_from = came_from
        self.timeline = Timeline()
        self.step: Step | None = None
        self.began = trainer.brain.progress
        """A brain that was loaded brings no curve, so its charts start from here."""
        self.saved_at = trainer.steps
        """The step count of the latest copy on disk."""
        self.fault: AgentError | None = None
        """Why a user's agent has stopped. What it had learned can still be read."""
        self.delay = ""
        """Why a user's agent is not getting on, as of when it was last asked."""
        self.awaits_step = False
        self._forced_action: int | None = None
        self._agent_from = {trainer.steps: trainer.agent.name}
        self._walk: WalkBack | None = None
        self._tally, self._scouted = (0, 0.0), False
        self._changes = 0
        self._since_recorded = 0.0
        self._changed()

    @property
    def learned(self) -> bool:
        """As last measured."""
        return self.timeline.verdict is not None and self.timeline.verdict.learned

    @property
    def walking_back(self) -> bool:
        return self._walk is not None and self._walk.left > 0

    @property
    def has_just_ended(self) -> bool:
        """Whether the hero's latest move ended an episode, with no walk back begun."""
        step, walk = self.step, self._walk
        return bool(step and step.move and step.episode_over and not (walk and walk.shown))

    @property
    def unsaved(self) -> bool:
        return self.trainer.steps != self.saved_at and self.trainer.agent.keeps != "nothing"

    @property
    def file(self) -> Path | None:
        settings = self.trainer.settings
        return settings.file if isinstance(settings, OwnAgentSettings) else None

    def now(self) -> AgentView:
        trainer, step, walk = self.trainer, self.step, self._walk
        shown = walk.shown if walk else 0
        update = step.updates[max(0, shown - 1)] if step and step.updates else None
        return AgentView(
            walk.brain if walk and walk.left else self._brain,
            self.solution,
            (self, trainer.steps, shown, self._changes),
            trainer.loop.state,
            *(self._tally if step else (trainer.loop.moves, trainer.loop.score)),
            step,
            None if walk and not shown else update,
            shown,
            self.walking_back,
            explores=trainer.agent.own
            or trainer.agent.gives_preferences
            or (trainer.task.epsilon > 0 and trainer.agent.keeps != "nothing"),
            scouted=self._scouted,
        )

    def then(self, steps: int) -> tuple[AgentView, Moment]:
        """The latest moment that is no later than this, or else the first."""
        stops = self.timeline.stops
        moment = next((m for m in reversed(stops) if m.steps <= steps), stops[0])
        assert moment.kept
        return AgentView(*moment.kept, moment, None), moment

    def agent_at(self, step: int) -> str:
        """The name of the agent that took this step."""
        first = min(self._agent_from)
        return self._agent_from[max((n for n in self._agent_from if n < step), default=first)]

    def take_step(self, action: int | None = None) -> None:
        """If a user's agent is slow to answer, `update` shows the step when it comes."""
        loop, step, process = self.trainer.loop, None, self.trainer.process
        if not self.awaits_step:
            self.awaits_step, self._forced_action = True, action
        moves, score, scouted = loop.moves, loop.score, loop.scout.active
        # The answer to earlier work must come in a call of its own, or these counts are stale.
        seconds = 0 if process and process.waited else _ANSWER_SECONDS
        with self._noting_faults():
            step = self.trainer.try_step(seconds, self._forced_action)
        if step is None:
            return
        self.awaits_step, self.step, self._scouted = False, step, scouted
        self._tally = moves + 1, score + (step.move.reward if step.move else 0)
        walks = step.updates and step.updates[0].kind is UpdateKind.WALK_BACK
        self._walk = WalkBack(self.trainer.brain, step.updates) if walks else None
        self._record_if_due()

    def walk_back(self, *, hurry: bool) -> None:
        """Shows the next update or, in a hurry, enough of them to be done in a few beats."""
        if walk := self._walk:
            walk.reveal(math.ceil(len(walk.updates) / _WALK_BACK_BEATS) if hurry else 1)

    def drop_report(self) -> None:
        self.step, self._walk, self.awaits_step = None, None, False

    def train(self, seconds: float, steps: int | None, last_episode: int | None) -> int:
        """Trains, unreported, until the time or a limit is reached. Gives the steps taken."""
        trainer, first = self.trainer, self.trainer.steps
        deadline = time.perf_counter() + seconds
        self.drop_report()
        while True:
            stop = self._next_moment if steps is None else min(self._next_moment, first + steps)
            episodes = None if last_episode is None else last_episode - trainer.episodes
            left = deadline - time.perf_counter()
            arrived = False
            with self._noting_faults():
                arrived = trainer.spend(left, stop - trainer.steps, episodes=episodes)
            if not (arrived and self._record_if_due()) or left <= 0:
                break
        return trainer.steps - first

    def change(self, settings: Settings) -> None:
        self.close()
        self.trainer.change(settings)
        self._agent_from[self.trainer.steps] = settings.agent
        self._changed()

    def move_to(self, solution: Solution | Unsolved) -> None:
        self.close()
        self.trainer.move_to(solution.world)
        self.solution = solution
        self._changed()

    def catch_up(self) -> None:
        """Puts the present on the timeline, if it is not there yet."""
        if self.timeline.moments[-1].steps != self.trainer.steps:
            self._record(passing=True)

    def update(self, dt: float, rest: float) -> None:
        """Keeps the verdict fresh. `rest` is as for `Timeline.update`."""
        if self.awaits_step:
            self.take_step()
        elif self.trainer.agent.own and not self.fault:
            with self._noting_faults():
                self.trainer.spend(0, 0)  # Starts it, or takes an answer that came late.
        self._since_recorded += dt
        if self.timeline.is_free and (self._since_recorded > _REFRESH_SECONDS or not rest):
            self.catch_up()
        self.timeline.update(dt, rest)

    def close(self) -> None:
        """Stops measuring, and ends the process of a user's agent."""
        self.timeline.close()
        if self.trainer.process:
            self.trainer.process.close()

    @property
    def _brain(self) -> Brain:
        brain = self.trainer.brain
        if self._came_from and isinstance(brain, FeatureBrain):
            return replace(brain, came_from=self._came_from)
        return brain

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except AgentError as error:
            self.fault, self.awaits_step = error.with_traceback(None), False
        self._note_delay()

    def _note_delay(self) -> None:
        process, title, self.delay = self.trainer.process, self.trainer.agent.title, ""
        if process and not self.fault:
            if not process.has_answered:
                self.delay = f"Starting {title}…"
            elif process.waited > _SLOW_SECONDS:
                self.delay = f"Waiting for {title} to answer…"

    def _changed(self) -> None:
        if isinstance(self.trainer.brain, FeatureBrain):
            prepare_features(self.trainer.world)
        self.fault = None
        self._note_delay()
        self.changed_at = self._next_moment = self.trainer.steps
        self.drop_report()
        self._changes += 1
        self._record_if_due()

    def _record_if_due(self) -> bool:
        steps = self.trainer.steps
        if steps < self._next_moment:
            return False
        states = table_states(self.solution.world)
        least = max(2, states // _STATES_TO_A_GAP) if states < _SLOW_TO_COPY else 4 * states
        if isinstance(self.trainer.brain, FeatureBrain):
            least = min(least, _GAP_ON_FEATURES) if states else _GAP_ON_FEATURES
        self._next_moment = steps + max(least, (steps - self.changed_at) // _GROWTH)
        self._record(passing=False)
        return True

    def _record(self, *, passing: bool) -> None:
        self._since_recorded = 0
        self.timeline.record(self._brain.copy(), self.solution, self.changed_at, passing=passing)
