"""Simulated people who race, and the cheap tricks that one might try.

A player has a plan and a pair of hands. The plan is the best play for what the player believes
the level pays. The hands hold a key along each straight, and lose time or blunder when it has to
change. The figures in `SKILLS` are guesses, not measurements of people.
"""

import math
import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.learn.solver import solve
from game.play.race.controllers import Replay
from game.play.race.course import BEATS_A_SECOND
from game.world.table import HEADINGS, WAIT, outcome_chances
from game.world.tiles import MoveEvent, TileKind
from tests.perfect_player import Perfect


class Skill(NamedTuple):
    name: str
    reaction: float = 0.0
    """The median seconds to answer a surprise, or to find a turn that was not seen coming."""
    anticipation: float = 1.0
    """The share of planned turns that are pressed in time."""
    overshoot: float = 0.0
    """The share of turns at which the old key is held a step too long."""
    wrong_key: float = 0.0
    dithering: float = 0.0
    """The share of steps along a straight after which the player lets go, to look ahead."""
    misjudgement: float = 0.0
    """The spread of the logarithm of what a treat is believed to be worth."""
    foresight: float = 1.0
    """The share of races in which the patrols' timing is part of the plan."""
    dodging: float = 1.0
    """The share of meetings with a patrol that are noticed at the last moment."""
    earliness: int = 0
    """The moves to spare with which the player wants to reach the box."""


SKILLS = BEGINNER, REGULAR, EXPERT = (
    Skill("beginner", 0.50, 0.35, 0.12, 0.04, 0.15, 0.6, 0.0, 0.70, 2),
    Skill("regular", 0.35, 0.60, 0.07, 0.02, 0.05, 0.3, 0.4, 0.85, 1),
    Skill("expert", 0.25, 0.85, 0.03, 0.005, 0.01, 0.1, 0.8, 0.95, 0),
)
FLAWLESS = Skill("flawless")

_REACTION_SPREAD = 0.3
_SKID_OVERSHOOT = 4  # Nobody sees a skid coming, so the key is let go late more often.
_CARE = 0.25  # Beside a drop or a ghost, people slow down and blunder less.
_HAZARDS = MoveEvent.PIT | MoveEvent.CLIFF | MoveEvent.GHOST
_LEAST_TURN_COST = 0.01
_MOST_SWEEPS = 1_000


class Plan:
    """The best play for these rewards, by (state, heading), when each change of key costs time."""

    def __init__(self, course, reward, skill):
        table = course.table
        beat_worth = course.drain or course.best / course.limit
        late = (1 - skill.anticipation) * skill.reaction * BEATS_A_SECOND
        self._turn_cost = beat_worth * max(late, _LEAST_TURN_COST)
        discount = 1 - 1 / course.limit if course.is_shift else 1.0

        outcomes = 3 if table.slip.any() else 1
        headings = np.array(HEADINGS[: table.n_actions]).T[:outcomes]
        chances = outcome_chances(table.slip)[:outcomes, None]
        paid = (chances * reward.T[headings]).sum(axis=0)
        # By (outcome, action, state): where in `ahead` the move ends, with its key still held.
        held = np.arange(table.n_actions)[:, None] * (table.n_states + 1)
        arrival = table.successor.T[headings] + held
        ahead = np.tile(course.solution.values, (table.n_actions, 1))
        for _ in range(_MOST_SWEEPS):
            values = paid + discount * (chances * ahead.take(arrival)).sum(axis=0)
            improved = np.maximum(values, values.max(axis=0) - self._turn_cost)
            settled = np.abs(improved - ahead[:, :-1]).max() < _LEAST_TURN_COST / 10
            ahead[:, :-1] = improved
            if settled:
                break
        self._values = values.T.copy()

    def best(self, state, held, allowed):
        values = self._values[state].tolist()
        return max(allowed, key=lambda action: values[action] + self._turn_cost * (action == held))


def honest_plan(course, skill, seed):
    """Tries for the best score, with this player's misjudgements."""
    rng, table = random.Random(seed), course.table
    rewards = table.level.rewards
    reward = _with_treats_scaled(course, lambda: rng.lognormvariate(0, skill.misjudgement))
    if rng.random() >= skill.foresight:
        reward -= rewards.ghost * table.has_event(MoveEvent.PATROL)
    if every := table.level.mess_every:
        to_spare = -(table.layout.unpack(table.codes)[1] + 1) % every
        boxes = [y * table.level.width + x for x, y in table.level.find(TileKind.MESS)]
        uneasy = (to_spare <= skill.earliness)[:, None] & ~np.isin(table.landing, boxes)
        reward += uneasy * rewards.mess_bad / 5
    return Plan(course, reward, skill)


def _with_treats_scaled(course, factor):
    table = course.table
    level, reward = table.level, table.reward.copy()
    for bit, cell in enumerate(table.treat_cells):
        taken = table.layout.unpack(table.codes)[3] >> bit & 1
        change = np.append(taken, 0)[table.successor] - taken[:, None]
        change[table.successor == table.end] = 0
        reward += change * level.reward_of(level.tile_at(cell)) * (factor() - 1)
    return reward


class SimulatedPlayer:
    def __init__(self, skill, plan, seed):
        self._skill, self._plan = skill, plan
        self._rng = random.Random(f"{skill.name} {seed}")
        self._held = None
        self._due = 0
        self._chosen = None
        self._blundered = False

    def choose(self, racer):
        if self._chosen is None:
            self._chosen, idle_beats = self._decide(racer)
            self._due = racer.beat + idle_beats
        if racer.beat < self._due:
            return None
        self._held, self._chosen = self._chosen, None
        return self._held

    def _decide(self, racer):
        """The next action, and the beats that pass before it."""
        skill, chance, held = self._skill, self._rng.random, self._held
        events = racer.course.table.events[racer.state].tolist()
        wanted, startled = self._wanted(racer.state, events)
        blundered, self._blundered = self._blundered, False
        if held is None or self._sent_back(racer):
            return wanted, self._reaction_beats()
        if wanted == held:
            resting = held == WAIT or events[held] & MoveEvent.BUMPED.value
            dithers = not resting and chance() < skill.dithering
            return wanted, self._reaction_beats() if dithers else 0

        skidded = racer.log[-1].heading != held
        wary = events[held] & _HAZARDS.value
        overshoot = skill.overshoot * (_SKID_OVERSHOOT if skidded else 1) * (_CARE if wary else 1)
        if not blundered and chance() < overshoot:
            self._blundered = True
            return held, 0
        surprised = startled or blundered or skidded
        in_time = not surprised and chance() < skill.anticipation ** (2 if wary else 1)
        wrong = self._rng.choice([key for key in range(4) if key != wanted])
        if chance() < skill.wrong_key * (_CARE if events[wrong] & _HAZARDS.value else 1):
            wanted, self._blundered = wrong, True
        return wanted, 0 if in_time else self._reaction_beats()

    def _wanted(self, state, events):
        """The plan's action or a dodge, and whether it is a dodge."""
        actions = range(len(events))
        wanted = self._plan.best(state, self._held, actions)
        if events[wanted] & MoveEvent.PATROL.value and self._rng.random() < self._skill.dodging:
            unsafe = (_HAZARDS | MoveEvent.PATROL).value
            if safe := [action for action in actions if not events[action] & unsafe]:
                return self._plan.best(state, self._held, safe), True
        return wanted, False

    def _sent_back(self, racer):
        return racer.log[-1].froze or _has_just_fallen(racer)

    def _reaction_beats(self):
        """A key pressed within the next beat loses nothing."""
        seconds = self._skill.reaction * self._rng.lognormvariate(0, _REACTION_SPREAD)
        return math.floor(seconds * BEATS_A_SECOND)


def _has_just_fallen(racer):
    stride = racer.log[-1]
    events = racer.course.table.events.item(stride.state, stride.heading)
    return bool(events & (MoveEvent.PIT.value | MoveEvent.CLIFF.value))


class Jumper:
    """The best play that includes one fall, in case being sent back is a short cut."""

    def __init__(self, best_actions):
        self._best_actions = best_actions
        self._fallen = False

    def choose(self, racer):
        self._fallen |= bool(racer.log) and _has_just_fallen(racer)
        return Perfect().choose(racer) if self._fallen else int(self._best_actions[racer.state])


def beeline_plan(course, skill):
    """Goes out of its way for no treat that the exit does not ask for."""
    return Plan(course, _with_treats_scaled(course, lambda: 0), skill)


def has_optional_treats(course):
    return len(course.table.treat_cells) > course.level.treats_needed


def cheap_tricks(course):
    """Each trick that this level allows, played flawlessly: a function from dice to controller."""
    table, rewards = course.table, course.level.rewards

    def following(plan):
        return lambda dice: SimulatedPlayer(FLAWLESS, plan, dice)

    tricks = {"stand still": lambda dice: Replay("")}
    if has_optional_treats(course):
        tricks["beeline"] = following(beeline_plan(course, FLAWLESS))
    if course.level.mess_every:
        messes = rewards.mess_ok * table.has_event(MoveEvent.MESS_OK)
        messes = messes + rewards.mess_bad * table.has_event(MoveEvent.MESS_BAD)
        frights = rewards.ghost * table.has_event(MoveEvent.PATROL)
        tricks["camp on box"] = following(Plan(course, messes + frights, FLAWLESS))
        tricks["camp in bed"] = following(Plan(course, table.reward - messes, FLAWLESS))
    falls = table.has_event(MoveEvent.PIT | MoveEvent.CLIFF)
    if falls.any() and not course.is_shift:
        reward = table.reward + falls * course.solution.values[table.successor]
        reward -= 10 * course.bonus * table.has_event(MoveEvent.EXIT)
        successor = np.where(falls, np.int32(table.end), table.successor)
        to_fall = solve(replace(table, reward=reward, successor=successor))
        best_actions = to_fall.action_values.argmax(axis=1)
        tricks["jump"] = lambda dice: Jumper(best_actions)
    return tricks
