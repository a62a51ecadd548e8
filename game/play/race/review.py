"""What each of a racer's choices cost by the exact values or, with none, where points went."""

from typing import NamedTuple

from game.play.race.course import Course
from game.play.race.racer import Racer, Source
from game.world.episode import Move, describe_move

_ROUNDING, _FLOAT_ERROR = 1e-6, 1e-14


class Mistake(NamedTuple):
    beat: int
    made: Move
    """As it was meant, before any slip."""
    better: Move | None
    """None where standing still was best."""
    cost: float


class Review(NamedTuple):
    """The score is the best expected one, less all these costs, plus the luck."""

    mistakes: list[Mistake]
    """The costliest first."""
    idle_beats: int
    idle_cost: float
    freeze_cost: float
    unfinished_cost: float
    """What the rest of the way was worth when time ran out."""
    luck: float


class Comparison(NamedTuple):
    """With no exact values, no move can be called wrong. The score is the best found plus gaps."""

    mistakes: list[Mistake]
    """The moves that lost points as they were made, the costliest first."""
    gaps: dict[Source, float]


def compare(racer: Racer) -> Comparison:
    found = racer.course.found
    assert found
    losses = [
        Mistake(entry.beat, racer.move(index), None, lost)
        for index, entry in enumerate(racer.log)
        if (lost := -sum(min(points, 0) for points in racer.points(index).values()))
    ]
    losses.sort(key=lambda loss: -loss.cost)
    return Comparison(losses, {s: points - found.sums[s] for s, points in racer.sums().items()})


def noise_of(course: Course) -> float:
    """A cost this small is only rounding, on this course's scale of points."""
    unit: float = course.drain or 10.0**-course.digits
    return max(_ROUNDING * unit, _FLOAT_ERROR * abs(course.best))


def review(racer: Racer) -> Review:
    course, table = racer.course, racer.course.table
    standing_cost = course.drain + course.idle_cost
    entries = {entry.beat: (index, entry) for index, entry in enumerate(racer.log)}
    mistakes, idle_cost, freeze_cost = [], 0.0, 0.0
    state, noise = course.start, noise_of(course)
    # Perfect play may freeze now and then, so it is luck to be charged only for real freezes.
    luck = course.bonus + course.values_after(0)[state] - course.best
    for beat in range(1, racer.beat + 1):
        best = float(course.values_after(beat - 1)[state])
        after = course.values_after(beat)
        if beat not in entries:
            idle_cost += best - (after[state] - standing_cost)
            continue
        index, entry = entries[beat]
        values = course.move_values(state, beat)
        reached = table.successor.item(state, entry.heading)
        luck += table.reward[state, entry.heading] + after[reached] - values[entry.action]
        if (cost := best - values[entry.action]) > noise:
            action = int(values.argmax())
            better = describe_move(table, state, action, action)
            made = describe_move(table, state, entry.action, entry.action)
            mistakes.append(
                Mistake(beat, made, better if best - values[action] <= noise else None, float(cost))
            )
        state = racer.move(index).next_state
        if entry.froze:
            freeze_cost += course.scoring.held[reached] + after[reached] - after[state]
    mistakes.sort(key=lambda mistake: (-round(mistake.cost, 9), mistake.beat))
    idle_beats = racer.beat - len(racer.log)
    unfinished_cost = course.values_after(racer.beat)[state]
    return Review(
        mistakes, idle_beats, *map(float, (idle_cost, freeze_cost, unfinished_cost, luck))
    )
