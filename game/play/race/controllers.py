"""Whatever steers a racer but the keys: a policy, or a recording."""

import math
import random
from typing import Any

import numpy as np

from game.play.race.course import Course
from game.play.race.racer import Racer
from game.world.table import Bools
from game.world.tiles import MoveEvent

_LETTERS = "urdlw"
_IDLE = "."

# By state, a mark for each of the best moves: an array, or something that works them out.
Policy = Any


class Paced:
    """Follows a policy at a steady pace, with a wrong turn now and then."""

    def __init__(self, policy: Policy, pace: float, mistake_rate: float, seed: int) -> None:
        self._policy = policy
        self._pace = pace
        self._mistake_rate = mistake_rate
        self._rng = random.Random(seed)
        self._mistakes = 0
        self._plan_mistake()

    def choose(self, racer: Racer) -> int | None:
        moves = len(racer.log)
        if racer.beat < self.beat_of(moves):
            return None
        marked = self._policy[racer.state]
        if moves >= self._next_mistake:
            self._mistakes += 1
            self._plan_mistake()
            marked = wrong_turns(racer.course, marked, racer.state)
        choices = [action for action, wanted in enumerate(marked.tolist()) if wanted]
        return self._rng.choice(choices or range(len(marked)))

    def beat_of(self, move: int) -> int:
        """The beat in which this move, counted from 0, is due."""
        return math.ceil((move + 1) / self._pace - 0.5 - 1e-9)

    def _plan_mistake(self) -> None:
        # One somewhere in each stretch of moves, so that luck in their number decides no race.
        stretch = self._mistakes + self._rng.random()
        rate = self._mistake_rate
        self._next_mistake = math.floor(stretch / rate) if rate else math.inf


def wrong_turns(course: Course, right: Bools, state: int | None = None) -> Bools:
    """Never a leap into a pit or out of the wrong door, which would hand over the race.

    With no state, for all those of a table.
    """
    if state is None:
        events, restarts = course.table.events, course.scoring.restarts
    else:
        moves = [(state, heading) for heading in range(len(right))]
        events = np.array([course.world.outcome(*move)[2] for move in moves])
        restarts = np.array([course.scoring.restarts[move] for move in moves])
    wrong = ~(right | restarts | (events & int(MoveEvent.CLIFF | MoveEvent.EXIT) != 0))
    return np.asarray(wrong | right & ~wrong.any(axis=-1, keepdims=True))


class Replay:
    """Plays a recording: one letter a beat, from `u r d l w`, or a dot for standing still."""

    def __init__(self, moves: str) -> None:
        self._moves = moves

    def choose(self, racer: Racer) -> int | None:
        letter = self._moves[racer.beat - 1 : racer.beat] or _IDLE
        action = _LETTERS.find(letter, 0, racer.course.world.n_actions)
        return None if action < 0 else action


def recording(racer: Racer) -> str:
    letters = [_IDLE] * racer.beat
    for entry in racer.log:
        letters[entry.beat - 1] = _LETTERS[entry.action]
    return "".join(letters)
