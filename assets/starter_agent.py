"""My agent for Trick or ReTreat. It begins as Q-learning: change it, save it, and watch."""

import numpy as np


class MyAgent:
    def __init__(self, task):
        # States are numbers from 0. Actions are 0 up, 1 right, 2 down, 3 left and, on some
        # levels, 4 wait. The table holds what it thinks each action is worth in each state.
        self.q = np.zeros((task.n_states, task.n_actions))
        self.alpha = task.alpha  # How far an update moves a value: the step size.
        self.epsilon = task.epsilon  # The chance of a random move.
        self.discount = task.discount  # What a reward one move later is worth.
        self.rng = task.rng  # Random numbers that --seed can repeat.

    def act(self, state):
        """Chooses the move to make: mostly the best one, and sometimes any."""
        values = self.q[state]
        if self.rng.random() < self.epsilon:
            return self.rng.integers(len(values))
        best = np.flatnonzero(values == values.max())
        return best[self.rng.integers(len(best))]  # Ties are broken at random.

    def learn(self, state, action, reward, next_state, terminated):
        """Is called after each move. `terminated` is true at an exit or in a hole."""
        ahead = 0 if terminated else self.q[next_state].max()
        target = reward + self.discount * ahead
        self.q[state][action] += self.alpha * (target - self.q[state][action])

    def action_values(self, state):
        """Gives one number for each action. The arrows point to the highest."""
        return self.q[state]

    def end_episode(self):
        """Is called when an episode ends, or runs out of moves. You may leave it out."""
