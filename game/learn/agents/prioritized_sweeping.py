"""Prioritised sweeping (Moore and Atkeson, 1993): plan backwards from whatever changed most."""

from game.learn.agents.parts.model import Model
from game.learn.agents.parts.priority_queue import PriorityQueue
from game.learn.agents.task import Task
from game.learn.agents.traits import LEARNER_OPTIONS, Numbers, Traits

THRESHOLD = 1e-4  # A change smaller than this share of a value is not passed back.


class PrioritizedSweeping:
    traits = Traits(
        name="prioritized-sweeping",
        title="Prioritised sweeping",
        summary="Learns a model, and plans backwards from its biggest surprises first.",
        formula="Q(s,a) = mean of r + discount * max Q(s',a'); then the moves that lead to s",
        next_value={"Q": "max Q(s')"},
        options=LEARNER_OPTIONS - {"alpha"} | {"planning_steps"},
        epsilon_half_life=30,
        scouts=True,
        planning_steps=3,
        steps_a_pair=150,
        least_steps=50_000,
        most_steps=2_000_000,
    )

    def __init__(self, task: Task) -> None:
        self.q = task.new_table()
        self.passed_back = task.new_table(by_action=False)  # Each state's value, as last planned.
        self.discount = task.discount
        self.exploration = task.exploration
        self.model = Model(task)
        self.queue = PriorityQueue(task.n_states)
        self.planning_steps = task.planning_steps
        self.n_actions = task.n_actions
        self.senses = task.senses
        self.log = task.log

    def act(self, state: int) -> int:
        return self.exploration.choose(self.q[state])

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        self.model.record(state, action, reward, next_state)
        self.replan(state, self.senses.heading)
        for _ in range(self.planning_steps):
            if self.queue.length == 0:
                break
            changed = self.queue.pop()
            self.passed_back[changed] = max(self.q[changed])
            cause = self.model.latest_cause[changed]
            for _ in range(self.model.n_causes[changed]):
                self.replan(cause // self.n_actions, cause % self.n_actions)
                cause = self.model.earlier_cause[cause]

    def replan(self, state: int, heading: int) -> None:
        """Updates each action that may go this way, and queues the state if its value moved."""
        for action in range(self.n_actions):
            if self.model.may_go(state, action, heading):
                reward, ahead = self.model.outcome(state, action, self.q)
                if self.log.on:
                    self.log.planning(state, action, self.q[state][action], reward, ahead, 1.0)
                self.q[state][action] = reward + self.discount * ahead
        value = max(self.q[state])
        change = abs(value - self.passed_back[state])
        if change > THRESHOLD * abs(value):
            self.queue.push(state, change)

    def action_values(self, state: int) -> Numbers:
        return self.q[state]

    def resume(self) -> None:
        self.passed_back[:] = self.q.max(axis=1)
