"""The loops that every agent shares: a learner's act, move and learn, and a planner's sweeps."""

import numpy as np

from game.learn.agents.task import Task
from game.learn.agents.traits import Learner, Numbers, Planner, Traits
from game.learn.aids.scouting import Scout
from game.learn.training.curve import ScoreCurve
from game.learn.training.no_table import Computed, TriesByCell, moves_of
from game.world.table import veer
from game.world.tiles import MoveEvent
from game.world.world import World

_EXIT = int(MoveEvent.EXIT)
_BATCH = 8_192  # This many backups stay in the processor's cache.


class Loop:
    constant = ("successor", "reward", "events", "slip", "seen_as", "starts")

    def __init__(self, world: World, task: Task, traits: Traits, seed: int) -> None:
        self.successor, self.reward, self.events, self.slip = moves_of(world)
        self.seen_as: Numbers = task.seen_as if task.has_table else Computed(int)
        self.starts = world.starts.astype(np.int64)
        self.n_actions, self.terminal = world.n_actions, world.end
        self.step_limit, self.reads_rules = task.step_limit, traits.reads_rules
        self.rng = np.random.default_rng([seed, 0])
        self.exploration, self.senses = task.exploration, task.senses
        self.scout, self.curve = Scout(task, traits, seed), ScoreCurve()
        by_state = task.has_table and traits.keeps != "weights"
        self.tries: Numbers = (
            np.zeros(task.n_states * task.n_actions, np.int64) if by_state else TriesByCell(world)
        )
        self.tells_of_endings = False  # Whether the agent has the optional `end_episode`.

        self.steps = self.episodes = self.exits = self.falls = 0
        self.stop_step = self.stop_episode = 0
        self.best_reward = 0.0
        self.state = 0 if traits.planner else int(self.rng.choice(self.starts))
        self.moves, self.score, self.last_score = 0, 0.0, 0.0

    def counts(self) -> Numbers:
        """The array behind `tries`."""
        return self.tries.counts if isinstance(self.tries, TriesByCell) else self.tries

    def walk(self, agent: Learner) -> None:
        """Also stops at the best reward yet, so that the optimism aid can take it up."""
        best_reward = self.best_reward
        while not self.has_reached(self.stop_step, self.stop_episode):
            self._walk_on(agent)
            if self.best_reward > best_reward:
                break

    def plan(self, planner: Planner) -> None:
        while not self.has_reached(self.stop_step, self.stop_episode):
            count = min(self.stop_step - self.steps, self.terminal - self.moves, _BATCH)
            planner.plan(self.moves, self.moves + count)
            self.steps += count
            self.state = self.moves = (self.moves + count) % self.terminal
            if self.moves == 0:
                self.episodes += 1
                planner.end_sweep()

    def has_reached(self, step: int, episode: int) -> bool:
        return self.steps >= step or self.episodes >= episode

    def _walk_on(self, agent: Learner) -> None:
        """To the end of the episode at most."""
        successor, rewards, slip, seen_as = self.successor, self.reward, self.slip, self.seen_as
        n_actions, terminal, tries, senses = self.n_actions, self.terminal, self.tries, self.senses
        scout, scouting, reads_rules = self.scout, self.scout.active, self.reads_rules
        rng, best_reward = self.rng, self.best_reward
        state, score, made = self.state, self.score, 0
        seen = seen_as[state]
        # At least one, as an edit may have lowered the limit below the moves already made.
        most = max(min(self.stop_step - self.steps, self.step_limit - self.moves), 1)
        while True:
            action = scout.act(seen) if scouting else agent.act(state if reads_rules else seen)
            heading = veer(action, slip[state], rng.random()) if slip[state] else action
            senses.heading = heading
            move = state * n_actions + heading
            state, reward = successor[move], rewards[move]
            next_seen, terminated = seen_as[state], state == terminal
            agent.learn(seen, action, reward, next_seen, terminated)

            pair = seen * n_actions + action
            tries[pair] += 1
            if scouting:
                scout.learn(seen, action, next_seen, tries[pair], heading != action)
            seen, score, made = next_seen, score + reward, made + 1
            if terminated or made == most or reward > best_reward:
                break
        self.state, self.score, self.best_reward = state, score, max(reward, best_reward)
        self.steps += made
        self.moves += made
        if terminated or self.moves >= self.step_limit:
            self._end_episode(agent, bool(self.events[move] & _EXIT))

    def _end_episode(self, agent: Learner, exited: bool) -> None:
        if self.tells_of_endings:
            agent.end_episode()  # type: ignore[attr-defined]
        self.episodes += 1
        self.exits += exited
        self.falls += self.state == self.terminal and not exited
        self.curve.add(self.score, self.steps)
        self.exploration.end_episode(self.moves)
        if self.scout.share:
            self.scout.end_episode(self.moves)
        self.state = self.starts[int(self.rng.random() * len(self.starts))]
        self.last_score, self.score, self.moves = self.score, 0.0, 0
