"""Every agent, by name, in the order in which a course would meet them."""

from game.learn.agents import (
    cheater,
    double_q,
    dyna_q,
    expected_sarsa,
    monte_carlo,
    policy_iteration,
    prioritized_sweeping,
    q_learning,
    random_moves,
    sarsa,
    sarsa_lambda,
    td_value,
    value_iteration,
)

AGENTS = {
    agent.name: agent
    for agent in (
        random_moves.AGENT,
        value_iteration.AGENT,
        cheater.AGENT,
        policy_iteration.AGENT,
        td_value.AGENT,
        monte_carlo.AGENT,
        sarsa.AGENT,
        expected_sarsa.AGENT,
        q_learning.AGENT,
        double_q.AGENT,
        sarsa_lambda.AGENT,
        dyna_q.AGENT,
        prioritized_sweeping.AGENT,
    )
}
