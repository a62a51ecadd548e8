"""Policy iteration: sweep to value the policy, make it greedy in one more sweep, and repeat."""

import numpy as np

from game.learn.agent import PLANNER_OPTIONS, Agent
from game.learn.memory import Flat, Mind, Run
from game.learn.sweeps import greedy_weights, is_settled, sweep_loop
from game.world.table import Floats

_EVALUATED = 1e-4
# Without a discount, the values of a policy that never ends would fall for ever.
_MOST_EVALUATIONS = 20


def weigh(mind: Mind, run: Run, states: slice, action_values: Floats) -> Floats:
    policy: Floats = mind.policy.reshape(run.n_actions, -1)[:, states]
    if run.improving:
        policy[:] = greedy_weights(action_values)
    return policy


def after_sweep(run: Run, change: float) -> None:
    if run.improving:
        run.settled = is_settled(change)
        run.improving, run.evaluations = False, 0
    else:
        run.evaluations += 1
        run.improving = change <= _EVALUATED or run.evaluations == _MOST_EVALUATIONS


def _arrays(run: Run) -> dict[str, Flat]:
    any_move = np.full(run.n_actions * run.n_states, 1 / run.n_actions)
    return {"policy": any_move, "previous": np.zeros(run.n_states + 1)}


def _improve_first(mind: Mind, run: Run) -> None:
    """Valuing random moves would wipe out the values that it was handed."""
    run.improving = bool(mind.updates.any())


AGENT = Agent(
    name="policy-iteration",
    title="Policy iteration",
    summary="Reads the rules, values its plan, improves the plan, and repeats.",
    rule="V(s) = mean of r + discount * V(s') under the policy; then policy(s) = the best a",
    loop=sweep_loop(weigh, after_sweep),
    keeps="V",
    reads_rules=True,
    planner=True,
    vectorised=True,
    options=PLANNER_OPTIONS,
    arrays=_arrays,
    restore=_improve_first,
    steps_a_pair=10_000,
    most_steps=500_000_000,
)
