"""SARSA(lambda), with replacing traces: each error also corrects the moves that led up to it."""

import numpy as np

from game.learn.agent import LEARNER_OPTIONS, Agent
from game.learn.agents.sarsa import choose_as_committed, commit_to_next
from game.learn.episodes import episode_loop
from game.learn.memory import Mind, Run
from game.learn.reports import note_update
from game.learn.updating import TRACE, set_q, step_size, update_q

_FAINTEST_TRACE = 0.01
_MOST_TRACES = 1_000


def learn(
    mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int, die: float
) -> int:
    pairs, traces, n_actions = mind.trail_pair, mind.trail_number, run.n_actions
    ahead = commit_to_next(mind, run, next_row, die)
    target = reward + run.discount * ahead
    error = target - mind.q[row * n_actions + action]
    update_q(mind, run, row, action, reward, next_row, ahead)

    kept = 0
    for index in range(1 if run.trail_length == _MOST_TRACES else 0, run.trail_length):
        pair, trace = pairs[index], traces[index] * run.discount * run.trace_decay
        earlier = pair // n_actions
        # Coming back to a state replaces its traces, those of its other actions too.
        if earlier == row or trace < _FAINTEST_TRACE:
            continue
        old, alpha = mind.q[pair], trace * step_size(run, mind.updates, mind.last_error, pair, 0.0)
        set_q(mind, run, earlier, pair, old + alpha * error)
        if run.reporting:
            note_update(
                TRACE, earlier, pair % n_actions, next_row, old, reward, run.discount, ahead,
                target, error, alpha, mind.q[pair],
            )  # fmt: skip
        pairs[kept], traces[kept] = pair, trace
        kept += 1
    pairs[kept], traces[kept] = row * n_actions + action, 1.0
    run.trail_length = kept + 1
    return 1 + kept


AGENT = Agent(
    name="sarsa-lambda",
    title="SARSA(lambda)",
    summary="SARSA with a fading memory: each surprise also corrects the last few moves.",
    rule="Q += alpha * trace * (r + discount * Q(s',a') - Q(s,a)); trace *= discount * lambda",
    loop=episode_loop(learn, choose_as_committed),
    least_epsilon=0.01,
    half_life=60,
    optimism=5,
    options=LEARNER_OPTIONS | {"trace_decay"},
    arrays=lambda run: {
        "trail_pair": np.zeros(_MOST_TRACES, np.int32),
        "trail_number": np.zeros(_MOST_TRACES),
    },
)
