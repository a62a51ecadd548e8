"""Rivals for a level with a table: a tabular learner, measured exactly against the solver."""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace

import msgspec
import numpy as np

from game.learn.exact.chain import Chain
from game.learn.exact.mdp import Mdp
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.learn.training.brain import Brain
from game.play.race.controllers import Paced, wrong_turns
from game.play.race.course import Course
from game.play.race.practice import Practice
from game.play.race.racer import Racer
from game.play.race.rivals import (
    CHARACTERS,
    Rival,
    TrainingRecord,
    mistake_rate_of,
    named_rival,
    policy_of,
)
from game.world.table import Bools

_Q_STEPS, _SWEEPING_STEPS = 1_000_000, 150_000
_MOST_PAIRS, _MOST_MEASURING = 25_000, 15_000_000
# Q-learning needs about pairs x par moves. Sweeping needs a few for each pair, ten times as dear.
_SWEEP_ABOVE_PAIRS, _SWEEP_ABOVE_PAR = 2_000, 30
_SEARCHING_GROWTH, _POLISHING_GROWTH = 1.2, 1.1
_LAST_CHANCE_SLACK, _SLACK_OVER_CAMPING = 0.1, 0.3
_SWEPT_AT_ONCE = 200_000
_TRIAL_DICE = range(12)


class TablePractice(Practice):
    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._optimal = course.solution.optimal
        pairs = self._optimal.size
        if pairs <= _MOST_PAIRS and pairs * course.limit <= _MOST_MEASURING:
            self._mdp = Mdp.of(course.table)
            self._initial_value = float(course.solution.values.min()) - course.par * course.drain
            self.trainer, self.budget = _learner(course, self._initial_value)
        self._to_beat = course.camping

    def run(self) -> Iterator[None]:
        trainer = self.trainer
        steps = self._optimal.size
        solver_scores: dict[float, float] = {}
        while trainer and not self.done:
            steps = min(steps, self.budget)
            yield from self._train_until(trainer, steps)
            index, last_chance = len(self.rivals), steps == self.budget
            steps = math.ceil(steps * (_POLISHING_GROWTH if self.rivals else _SEARCHING_GROWTH))
            # Until news of a prize has reached the start, there is nothing worth measuring.
            start_value = trainer.brain.state_values(self.course.start)
            if not last_chance and start_value <= self._initial_value:
                continue
            mistake_rate = mistake_rate_of(self.course, index)
            if mistake_rate not in solver_scores:
                solver_scores[mistake_rate] = yield from self._measure(self._optimal, mistake_rate)
            policy = policy_of(trainer.brain)
            score = yield from self._measure(policy, mistake_rate)
            slack = CHARACTERS[index].slack + _LAST_CHANCE_SLACK * last_chance
            if score >= self._pass_mark(solver_scores[mistake_rate], slack) and self._gets_out(
                policy
            ):
                yield from self._add(trainer.brain)
            elif last_chance:
                break
        while not self.done:
            yield from self._add(None)

    def _pass_mark(self, solver_score: float, slack: float) -> float:
        """On a shift, also well clear of camping, which no pace would otherwise beat."""
        mark, camping = solver_score - slack * self._stake(), self.course.camping
        if camping >= solver_score:
            return mark
        return max(mark, solver_score - _SLACK_OVER_CAMPING * (solver_score - camping))

    def _add(self, brain: Brain | None) -> Iterator[None]:
        policy = policy_of(brain) if brain else self._optimal
        record = TrainingRecord.of(brain) if brain else None
        rival = named_rival(self.course, len(self.rivals), policy, record)
        if self.course.camping > -math.inf and not self.course.level.rival_paces:
            rival = yield from self._outpacing_campers(rival)
        self.rivals.append(rival)

    def _outpacing_campers(self, rival: Rival) -> Generator[None, None, Rival]:
        """Quick enough to beat a dog that sits on the box, and to beat the rival before."""
        before = self.rivals[-1].pace if self.rivals else 0.0
        step_up = (1 - before) / (len(CHARACTERS) + 1 - len(self.rivals))
        rival = replace(rival, pace=max(rival.pace, round(before + step_up, 2)))
        for percent in range(round(100 * rival.pace), 101):
            quicker, worst = replace(rival, pace=percent / 100), math.inf
            for dice in _TRIAL_DICE:
                worst = min(worst, Racer(self.course, quicker.controller(dice), dice).run().score)
                yield
                if worst <= self._to_beat:
                    break
            else:
                self._to_beat = worst
                return quicker
        return rival

    def _gets_out(self, policy: Bools) -> bool:
        """Shirking a dear ghost in the only corridor can measure well, and never finishes."""
        runs = (Racer(self.course, Paced(policy, 1, 0, dice), dice).run() for dice in _TRIAL_DICE)
        return any(run.finished for run in runs)

    def _stake(self) -> float:
        """What a whole par is worth. A shift's rivals differ by pace, so they get less slack."""
        course = self.course
        if course.is_shift:
            return (course.best + course.idle_cost * course.limit) / 2
        # On ice, a learner's estimates are only as steady as the worst luck allows.
        worst = -float(course.table.reward.min()) if course.table.slip.any() else 0.0
        return max(course.par * course.drain, worst / 2)

    def _measure(self, policy: Bools, mistake_rate: float) -> Generator[None, None, float]:
        """The exact mean result of racing this policy at full pace, to the beat limit."""
        course, mdp = self.course, self._mdp
        policy = policy | ~policy.any(axis=1, keepdims=True)
        shares = sum(
            weight * marked / marked.sum(axis=1, keepdims=True)
            for weight, marked in (
                (1 - mistake_rate, policy),
                (mistake_rate, wrong_turns(course, policy)),
            )
        )
        chances = mdp.heading_chances(np.asarray(shares).T)
        chain = Chain(mdp.successor, chances, (chances * course.table.reward.T).sum(axis=0))
        values = np.zeros(mdp.size + 1)
        if not course.is_shift:
            # Being caught by the limit must never look better than leaving.
            values[:-1] = course.solution.values[:-1] - self._stake()
        at_once = max(1, _SWEPT_AT_ONCE // policy.size)
        for swept in range(0, course.limit, at_once):
            chain.sweep(values, min(at_once, course.limit - swept))
            yield
        return float(values[course.start])


def _learner(course: Course, initial_value: float) -> tuple[Trainer, int]:
    """A learner and its budget. Short runs from random states find the far treats soonest.

    Its values start too low, since from too high they sink only a step's cost at a time.
    """
    table = course.solution.table
    long_way = table.reward.size > _SWEEP_ABOVE_PAIRS and course.par > _SWEEP_ABOVE_PAR
    if long_way and not course.is_shift:
        settings = Settings("prioritized-sweeping", epsilon=1, planning_steps=1)
        moves_a_run, budget = 8, _SWEEPING_STEPS
    else:
        settings = Settings(
            epsilon=0.75, alpha=1, aids=("adaptive-steps",) if table.slip.any() else ()
        )
        moves_a_run, budget = 10, _Q_STEPS
    level = msgspec.structs.replace(table.level, max_steps=moves_a_run)
    practice = replace(table, level=level, starts=np.arange(table.n_states))
    settings = msgspec.structs.replace(settings, initial_value=initial_value)
    return Trainer(practice, settings, course.seed), budget
