"""SARSA(lambda), with replacing traces: each error also corrects the moves that led up to it."""

from game.learn.agents.parts.traces import Traces
from game.learn.agents.task import Task
from game.learn.agents.traits import LEARNER_OPTIONS, Numbers, Traits


class SarsaLambda:
    traits = Traits(
        name="sarsa-lambda",
        title="SARSA(lambda)",
        summary="SARSA with a fading memory: each surprise also corrects the last few moves.",
        formula="Q += alpha * trace * (r + discount * Q(s',a') - Q(s,a)); "
        "trace *= discount * lambda",
        next_value={"Q": "Q(s',a')"},
        options=LEARNER_OPTIONS | {"trace_decay"},
        on_policy=True,
        last_epsilon=0.01,
        epsilon_half_life=60,
        step_size_half_life=4,
        optimism=5,
    )

    def __init__(self, task: Task) -> None:
        self.q = task.new_table()
        self.discount = task.discount
        self.exploration = task.exploration
        self.step_size = task.new_step_size()
        self.log = task.log
        self.next_action, self.has_chosen = 0, False
        self.trace_decay = task.trace_decay
        self.traces = Traces()

    def act(self, state: int) -> int:
        return self.next_action if self.has_chosen else self.exploration.choose(self.q[state])

    def learn(
        self, state: int, action: int, reward: float, next_state: int, terminated: bool
    ) -> None:
        self.next_action, self.has_chosen = self.exploration.choose(self.q[next_state]), True
        ahead = 0.0 if terminated else self.q[next_state][self.next_action]
        old = self.q[state][action]
        error = reward + self.discount * ahead - old
        alpha = self.step_size.of(state, action, error)
        self.q[state][action] += alpha * error
        if self.log.on:
            self.log.move(state, action, next_state, old, reward, ahead, alpha)

        traces = self.traces
        traces.fade(self.discount * self.trace_decay, state)
        for i in range(traces.length):
            s, a = traces.states[i], traces.actions[i]
            share = self.step_size.of(s, a, 0.0) * traces.sizes[i]
            if self.log.on:
                self.log.trace(s, a, self.q[s][a], share)
            self.q[s][a] += share * error
        traces.add(state, action)

    def end_episode(self) -> None:
        self.has_chosen = False
        self.traces.clear()

    def action_values(self, state: int) -> Numbers:
        return self.q[state]
