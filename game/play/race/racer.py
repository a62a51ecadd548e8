"""One racer in a private copy of the level, a beat at a time."""

from collections import Counter, defaultdict
from enum import Enum
from hashlib import blake2b
from typing import NamedTuple, Protocol

from game.play.race.course import Course
from game.world.episode import Move, describe_move
from game.world.level import Cell
from game.world.table import WAIT, veer
from game.world.tiles import MoveEvent


class Source(Enum):
    """Where points come from, in the order of the sums."""

    BONUS = "Bonus"
    CLOCK = "Clock"
    IDLE = "Standing still"
    TREATS = "Treats"
    BED = "Bed"
    MESSES = "Messes"
    GROUND = "Ground"
    GHOSTS = "Ghosts"
    FALLS = "Falls"
    EXIT = "Exit"


_SOURCE_OF_EVENT = (
    (MoveEvent.TREAT | MoveEvent.KEY, Source.TREATS),
    (MoveEvent.BED, Source.BED),
    (MoveEvent.GHOST, Source.GHOSTS),
    (MoveEvent.PIT | MoveEvent.CLIFF, Source.FALLS),
    (MoveEvent.EXIT, Source.EXIT),
)
_ADDED = int(MoveEvent.PATROL | MoveEvent.MESS_OK | MoveEvent.MESS_BAD)


class LogEntry(NamedTuple):
    """A move as a racer's log keeps it."""

    beat: int
    state: int
    action: int
    heading: int
    froze: bool
    restarted: bool
    """By freezing, or by the move itself."""


class Controller(Protocol):
    """The player, a rival, a ghost or a replay."""

    def choose(self, racer: "Racer") -> int | None:
        """An action for beat `racer.beat`, or None to stand still for now."""


def roll(dice: int, cell: int, visit: int) -> float:
    """The same for every racer's nth step off this cell."""
    digest = blake2b(b"%d %d %d" % (dice, cell, visit), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


class Racer:
    def __init__(self, course: Course, controller: Controller, dice: int = 0) -> None:
        self.course = course
        self.controller = controller
        self.dice = dice
        self.state = self._start = course.start
        self.beat = 0
        """The beats begun, each of which is paid for."""
        self.log: list[LogEntry] = []
        self.warmth = course.warmth
        self.out = False
        self._world = course.world
        self._points = 0.0
        self._visits: Counter[int] = Counter()

    @property
    def moved(self) -> bool:
        """Whether this beat's move is used up."""
        return bool(self.log) and self.log[-1].beat == self.beat

    @property
    def done(self) -> bool:
        return self.out or self.beat >= self.course.limit

    @property
    def finished(self) -> bool:
        """Out, or at the end of a shift. Only then does a score count."""
        return self.done and (self.out or self.course.is_shift)

    @property
    def cell(self) -> Cell:
        return self.move(-1).landing if self.out else self._world.cell_of(self.state)

    @property
    def score(self) -> float:
        course = self.course
        idle = (self.beat - len(self.log)) * (course.drain + course.idle_cost)
        return round(course.bonus + self._points - idle, course.digits)

    @property
    def prospect(self) -> float:
        """The score to expect with the best play from here. On a shift, the score so far."""
        if self.course.is_shift or self.out:
            return self.score
        if (found := self.course.found) and found.estimate:
            return self.score + found.estimate(self.state)
        return self.score + float(self.course.values_after(self.beat)[self.state])

    @property
    def reach(self) -> float:
        """As `prospect`, but a beat is not lost until it has gone by unused."""
        if self.done:
            return self.score
        return self.prospect + self.course.drain * (self.beat > 0 and not self.moved)

    def next_beat(self) -> LogEntry | None:
        if self.done:
            return None
        self.beat += 1
        return self.act()

    def act(self) -> LogEntry | None:
        """Asks the controller for this beat's move, if that is still unused."""
        if self.moved or not self.beat:
            return None
        action = self.controller.choose(self)
        return None if action is None else self._step(action)

    def run(self) -> "Racer":
        while not self.done:
            self.next_beat()
        return self

    def move(self, index: int) -> Move:
        """An entry of the log in full. Its reward is the move's points, without the clock."""
        entry = self.log[index]
        move = describe_move(self._world, entry.state, entry.action, entry.heading)
        next_state = self.course.start if entry.froze else move.next_state
        return move._replace(next_state=next_state, reward=sum(self.points(index).values()))

    def restarted(self, index: int) -> bool:
        entry = self.log[index]
        return entry.restarted

    def points(self, index: int) -> dict[Source, float]:
        """What an entry of the log paid, by source."""
        entry, world = self.log[index], self._world
        _, reward, events, landing = world.outcome(entry.state, entry.heading)
        restarted = self.restarted(index)
        if reward == -self.course.drain and not (events & _ADDED or restarted):
            return {}
        level, events = world.level, MoveEvent(events)
        parts: dict[Source, float] = defaultdict(float)
        if not events & MoveEvent.PAID_STEP:
            source = next((s for event, s in _SOURCE_OF_EVENT if events & event), Source.GROUND)
            parts[source] = level.reward_of(level.tile_at(world.cell_at(landing)))
        parts[Source.GHOSTS] += level.rewards.ghost * bool(events & MoveEvent.PATROL)
        parts[Source.MESSES] += level.rewards.mess_ok * bool(events & MoveEvent.MESS_OK)
        parts[Source.MESSES] += level.rewards.mess_bad * bool(events & MoveEvent.MESS_BAD)
        if restarted:
            parts[Source.TREATS] = -float(self.course.scoring.held[entry.state])
        return {source: points for source, points in parts.items() if points}

    def sums(self) -> dict[Source, float]:
        """The score, by source."""
        course = self.course
        sums = dict.fromkeys(Source, 0.0)
        sums[Source.BONUS] = course.bonus
        sums[Source.CLOCK] = -course.drain * self.beat
        sums[Source.IDLE] = -course.idle_cost * (self.beat - len(self.log))
        for index in range(len(self.log)):
            for source, points in self.points(index).items():
                sums[source] += points
        return {source: round(points, course.digits) for source, points in sums.items()}

    def _step(self, action: int) -> LogEntry:
        world, state, scoring = self._world, self.state, self.course.scoring
        heading, slip = action, world.slip_at(state)
        if slip and action != WAIT:
            cell = world.layout.cell(world.code_of(state))
            heading = veer(action, slip, roll(self.dice, cell, self._visits[cell]))
            self._visits[cell] += 1
        self.state, reward, _, _ = world.outcome(state, heading)
        self._points += reward
        self.out = self.state == world.end
        restarted = self.state == self._start and bool(scoring.restarts[state, heading])
        self.warmth = self.course.warmth if restarted else self.warmth - 1
        froze = not (self.warmth or self.out)
        if froze:
            self._points -= float(scoring.held[self.state])
            self.state, self.warmth = self.course.start, self.course.warmth
        self.log.append(LogEntry(self.beat, state, action, heading, froze, froze or restarted))
        return self.log[-1]
