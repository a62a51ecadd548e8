"""The updates that end an episode, shown one at a time though they were all made at once."""

from game.learn.brain import CORE_ARRAYS, Brain
from game.learn.reports import Update


class WalkBack:
    """`brain` is a copy that holds only the updates shown so far."""

    def __init__(self, brain: Brain, updates: list[Update]) -> None:
        self.brain, self.updates, self.shown = brain.copy(CORE_ARRAYS), updates, 0
        for update in reversed(updates):
            self._write(update, update.old, -1)

    @property
    def left(self) -> int:
        return len(self.updates) - self.shown

    def reveal(self, count: int) -> None:
        for update in self.updates[self.shown : self.shown + count]:
            self._write(update, update.new, 1)
            self.shown += 1

    def _write(self, update: Update, value: float, count: int) -> None:
        brain, entry = self.brain, int(self.brain.row_of[update.state])
        if update.action is not None:
            entry = entry * brain.table.n_actions + update.action
        brain.arrays["value" if update.action is None else "q"][entry] = value
        brain.arrays["updates"][entry] += count
