"""The model that Dyna-Q and prioritised sweeping learn from their own moves.

Like a player, the agent notices which way it really went. Counting those headings for each square
and action teaches it the slips, and it remembers what came of each heading in each state.
Where nothing slips, this is the textbook's Model(s, a) = (r, s').
"""

import numpy as np

from game.learn.agents.task import Task
from game.learn.agents.traits import Numbers


class Model:
    """A *pair* is `state * n_actions + action`, and a *move* is `state * n_actions + heading`."""

    saved = ("headings", "tried", "seen", "next_state", "reward")

    def __init__(self, task: Task) -> None:
        size = (task.n_states - 1) * task.n_actions
        self.n_actions, self.cells = task.n_actions, task.cells
        self.senses, self.first_guess = task.senses, task.first_guess
        self.headings = np.zeros(task.n_cells * task.n_actions**2, np.int64)
        self.tried = np.zeros(size, np.int8)  # By pair.
        self.seen = np.zeros(size, np.int64)  # By move, as are the two below.
        self.next_state = np.zeros(size, np.int32)
        self.reward = np.zeros(size)
        self.pairs, self.n_pairs = np.zeros(size, np.int32), 0  # Those tried, as a list.
        # The moves that lead into each state, as linked lists.
        self.n_causes = np.zeros(task.n_states, np.int32)
        self.latest_cause = np.zeros(task.n_states, np.int32)
        self.earlier_cause = np.zeros(size, np.int32)

    def record(self, state: int, action: int, reward: float, next_state: int) -> None:
        heading = self.senses.heading
        pair, move = state * self.n_actions + action, state * self.n_actions + heading
        self.headings[self._counts(state, action) + heading] += 1
        if not self.tried[pair]:
            self.tried[pair], self.pairs[self.n_pairs] = 1, pair
            self.n_pairs += 1
        if not self.seen[move]:
            self.earlier_cause[move] = self.latest_cause[next_state]
            self.latest_cause[next_state] = move
            self.n_causes[next_state] += 1
        self.seen[move] += 1
        self.next_state[move] = next_state
        # Rewards vary only for an agent that sees its position alone.
        self.reward[move] += (reward - self.reward[move]) / self.seen[move]

    def tried_pair(self, roll: float) -> tuple[int, int]:
        """A state and an action that it has tried, by a roll in [0, 1)."""
        pair: int = self.pairs[int(roll * self.n_pairs)]
        return divmod(pair, self.n_actions)

    def may_go(self, state: int, action: int, heading: int) -> bool:
        """Whether it has tried this action here, and knows that it can go this way."""
        tried = self.tried[state * self.n_actions + action]
        return bool(tried and self.headings[self._counts(state, action) + heading])

    def outcome(self, state: int, action: int, q: Numbers) -> tuple[float, float]:
        """The mean reward, and the mean of max Q(s'), of an action that it has tried."""
        counts, total, reward, ahead = self._counts(state, action), 0, 0.0, 0.0
        for heading in range(self.n_actions):
            count, move = self.headings[counts + heading], state * self.n_actions + heading
            if not count:
                continue
            total += count
            if self.seen[move]:
                reward += count * self.reward[move]
                ahead += count * max(q[self.next_state[move]])
            else:
                reward += count * self.first_guess.value
        return reward / total, ahead / total

    def resume(self) -> None:
        """Makes the lists again, from the arrays that are saved."""
        counted = self.headings.reshape(-1, self.n_actions, self.n_actions).max(axis=2) > 0
        self.tried[~counted[self.cells].ravel()] = 0
        pairs, moves = np.flatnonzero(self.tried), np.flatnonzero(self.seen)
        self.pairs[: len(pairs)], self.n_pairs = pairs, len(pairs)
        moves = moves[np.argsort(self.next_state[moves], kind="stable")]
        self.earlier_cause[moves[1:]] = moves[:-1]
        np.maximum.at(self.latest_cause, self.next_state[moves], moves.astype(np.int32))
        self.n_causes[:] = np.bincount(self.next_state[moves], minlength=len(self.n_causes))

    def _counts(self, state: int, action: int) -> int:
        """Where the counts of this action's headings, on this state's square, begin."""
        first: int = (self.cells[state] * self.n_actions + action) * self.n_actions
        return first
