"""A table laid out for whole-array backups: states on the last axis."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.learn.exact.chain import Chain
from game.world.graph import moves_to
from game.world.table import HEADINGS, Bools, Floats, Ints, Table, outcome_chances


@dataclass(frozen=True)
class Mdp:
    successor: Ints  # By (heading, state).
    headings: Ints  # By (outcome, action).
    chance: Floats  # By (outcome, state).
    reward: Floats  # Expected, by (action, state); minus infinity where the action is barred.
    discount: float

    @staticmethod
    def of(table: Table) -> "Mdp":
        outcomes = 3 if table.slip.any() else 1
        paid = table.reward.T.copy()
        mdp = Mdp(
            successor=np.ascontiguousarray(table.successor.T, np.intp),
            headings=np.array(HEADINGS[: table.n_actions]).T[:outcomes],
            chance=outcome_chances(table.slip)[:outcomes],
            reward=paid,
            discount=table.level.discount,
        )
        return replace(mdp, reward=mdp.expected(paid))

    @property
    def size(self) -> int:
        return int(self.successor.shape[1])

    @property
    def allowed(self) -> Bools:
        return np.isfinite(self.reward)

    @cached_property
    def _veers(self) -> Floats:
        """By (action, heading), how many of the action's sideways outcomes take that heading."""
        return np.asarray(np.eye(len(self.successor))[self.headings[1:]].sum(axis=0))

    def only(self, allowed: Bools) -> "Mdp":
        return replace(self, reward=np.where(allowed, self.reward, -np.inf))

    def expected(self, by_heading: Floats) -> Floats:
        """By (action, state), the mean over the action's outcomes. Reuses its argument."""
        if len(self.headings) > 1:
            sideways = self._veers @ by_heading
            sideways *= self.chance[1]
            by_heading *= self.chance[0]
            by_heading += sideways
        return by_heading

    def may(self, by_heading: Bools) -> Bools:
        """By (action, state), whether any outcome with a chance above 0 is one of these."""
        return self.expected(by_heading.astype(float)) > 0

    def backup(self, values: Floats) -> Floats:
        """Action values by (action, state), from state values that end with the terminal 0."""
        action_values = self.expected((self.discount * values).take(self.successor, mode="clip"))
        action_values += self.reward
        return action_values

    def heading_chances(self, policy: Floats) -> Floats:
        """By (heading, state), from each action's chance by (action, state)."""
        chances: Floats = policy * self.chance[0]
        if len(self.headings) > 1:
            chances += self._veers.T @ policy * self.chance[1]
        return chances

    def chain(self, actions: Ints) -> Chain:
        """The chain of one action in each state."""
        states = np.arange(self.size)
        successor = self.successor.take(self.headings[:, actions] * self.size + states)
        reward = self.reward.take(actions * self.size + states)
        return Chain(successor, self.discount * self.chance, reward)

    def moves_to_end(self) -> Ints:
        """By state, the fewest allowed moves that may end the episode, or -1."""
        usable = self.heading_chances(self.allowed.astype(float)) > 0
        return moves_to(np.array([self.size]), self.successor.T, usable.T)

    def sure_to_end(self) -> tuple["Mdp", Ints]:
        """Bars each action that risks a state with no sure end. Also gives `moves_to_end`."""
        mdp = self
        while True:
            distance = mdp.moves_to_end()
            risky = mdp.may(distance[mdp.successor] < 0) & mdp.allowed
            if not risky.any():
                return mdp, distance
            mdp = mdp.only(~risky)

    def homeward(self, distance: Ints) -> Ints:
        """By state, the allowed action that closes in best. As a policy, it is sure to end."""
        ahead = np.where(distance < 0, self.size, distance)[self.successor]
        closer = self.may(ahead < distance[:-1]) & self.allowed
        return np.asarray(np.where(closer, self.expected(ahead.astype(float)), np.inf).argmin(0))

    def within(self, kept: Bools) -> "Mdp":
        """Every other state ends at once and pays nothing, so that the arithmetic stays finite."""
        if kept.all():
            return self
        successor = np.where(kept, self.successor, self.size)
        return replace(self, successor=successor, reward=np.where(kept, self.reward, 0.0))
