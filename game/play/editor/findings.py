"""What is wrong with a level, worded for someone who paints it rather than types it."""

from typing import NamedTuple

from game.learn.exact.problems import Problem, Topic
from game.world.level import Cause, Cell, UnplayableError

WARNING_TAGS: dict[Topic, str] = {
    "door": "No key",
    "key": "Out of reach",
    "treat": "Out of reach",
    "exit": "Sealed exit",
    "box": "Box out of reach",
    "loop": "Better than leaving",
    "hole": "Holes beat finishing",
    "ice": "Mostly drowns",
    "idle": "Better to stand still",
    "limit": "Too few moves",
    "luck": "Luck decides",
    "long": "Too long to race",
}
REFUSALS = {
    Cause.NO_START: ("No start", "There is no start. Paint one."),
    Cause.NO_EXIT: (
        "No exit",
        "There is no exit. Paint one, or make it a shift with a bed or a mess timer.",
    ),
    Cause.NO_WAY_OUT: ("No way out", "No exit can be reached from this start. Open a way."),
    Cause.TOO_FEW_TREATS: (
        "Too few treats",
        "The exit needs more treats than the board's {most}. Add some, or need fewer in Settings.",
    ),
    Cause.TOO_MANY_TREATS: ("Too many treats", "There are over {most} treats. Remove some."),
    Cause.TOO_MANY_WALLS: (
        "Too many random walls",
        "So many random walls would cut cells off. Use at most {most}, or add floor.",
    ),
    Cause.PATROL_OFF_GRID: (
        "Patrol off the board",
        "A patrol leaves the board. Remove it in Settings.",
    ),
    Cause.MAY_NEVER_END: (
        "May never end",
        "No way from this start is sure to end. Set the discount below 1.",
    ),
    Cause.PAYING_LOOP: (
        "Pays for ever",
        "A loop here pays for ever. Set the discount below 1, or make it cost more than it pays.",
    ),
    Cause.TOO_SLOW_TO_END: (
        "Too slow to end",
        "Play takes too long to end to be worked out. Lower the discount, or ease the slip.",
    ),
}


class Finding(NamedTuple):
    tag: str
    """A few words, to stand on the board."""
    message: str
    cells: tuple[Cell, ...]
    blocks: bool = False
    """Whether it stops the level from being played."""


def warning(problem: Problem) -> Finding:
    sentences = (f"{part[:1].upper()}{part[1:]}." for part in problem.message.split("; "))
    return Finding(WARNING_TAGS[problem.topic], " ".join(sentences), problem.cells)


def refusal(error: UnplayableError) -> Finding:
    tag, message = REFUSALS[error.cause]
    return Finding(tag, message.format(most=f"{error.most:,}"), error.cells, blocks=True)
