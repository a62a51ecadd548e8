"""A racer that the tests and the benchmarks measure others against."""

from game.play.race.racer import Racer


class Perfect:
    """The exact best play: its mean score is `Course.best`."""

    def choose(self, racer: Racer) -> int | None:
        course = racer.course
        values = course.move_values(racer.state, racer.beat)
        standing = course.values_after(racer.beat)[racer.state] - course.idle_cost
        return None if course.is_shift and standing > values.max() else int(values.argmax())
