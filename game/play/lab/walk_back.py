"""The updates that end an episode, shown one at a time though they were all made at once."""

from game.learn.agents.parts.log import Update
from game.learn.training.brain import Brain


class WalkBack:
    """`brain` is a copy that holds only the updates shown so far."""

    def __init__(self, brain: Brain, updates: list[Update]) -> None:
        self.brain, self.updates, self.shown = brain.copy(), updates, 0
        for update in reversed(updates):
            self._write(update, update.old)

    @property
    def left(self) -> int:
        return len(self.updates) - self.shown

    def reveal(self, count: int) -> None:
        for update in self.updates[self.shown : self.shown + count]:
            self._write(update, update.new)
            self.shown += 1

    def _write(self, update: Update, value: float) -> None:
        row = self.brain.row_of[update.state]
        if update.action is None:
            self.brain.arrays["v"][row] = value
        else:
            self.brain.arrays["q"][row, update.action] = value
