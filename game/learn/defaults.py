"""Settings -> the numbers that a run uses. docs/agents.md gives the reason for each default."""

from msgspec.structs import asdict

from game.learn.agents.registry import AGENTS
from game.learn.memory import NONE, Run
from game.learn.scouting import FIRST_SHARE
from game.learn.settings import Settings
from game.world.table import Table

FREE_STEP_DISCOUNT = 0.99
TRACE_DECAY = 0.5
TEMPERATURE = 1.0


def in_effect(settings: Settings) -> Settings:
    """Without the settings that this agent has no use for."""
    options = AGENTS[settings.agent].options
    return Settings(settings.agent, **{k: v for k, v in asdict(settings).items() if k in options})


def configure(run: Run, table: Table, settings: Settings) -> None:
    """Also starts exploration afresh."""
    agent, given = AGENTS[settings.agent], in_effect(settings)
    run.discount = run.free_step_discount = _or(given.discount, table.level.discount)
    if given.discount is None and run.discount == 1:
        # With free moves and no discount, dawdling is as good as leaving.
        run.free_step_discount = FREE_STEP_DISCOUNT
        if agent.reads_rules and ((table.reward == 0) & (table.successor != table.end)).any():
            run.discount = FREE_STEP_DISCOUNT

    run.alpha, run.patience = _or(given.alpha, NONE), float(agent.patience)
    run.trace_decay = _or(given.trace_decay, TRACE_DECAY)
    run.planning_steps = int(_or(given.planning_steps, agent.planning_steps))
    run.optimism = agent.optimism if given.initial_value is None and agent.keeps == "Q" else 0.0

    run.softmax = given.selection == "softmax"
    chosen = given.temperature if run.softmax else given.epsilon
    run.exploration = _or(chosen, TEMPERATURE if run.softmax else agent.epsilon)
    if given.selection == "greedy" or agent.planner:
        run.exploration = 0.0
    run.decay, run.cooling, run.least_exploration = _or(given.decay, 1.0), 0.0, 0.0
    if chosen is None and given.decay is None and run.exploration and "decay" in agent.options:
        run.cooling = 1 / (run.exploration * agent.half_life * run.end_row * run.n_actions)
        run.least_exploration = run.exploration * agent.least_epsilon / agent.epsilon
    # Only where exploring has been left to us altogether.
    scouts = agent.scouts and run.cooling and not run.softmax and given.initial_value is None
    run.scouting_share, run.scouting_credit, run.scouting = FIRST_SHARE * bool(scouts), 0.0, False


def _or(given: float | None, default: float) -> float:
    return float(default if given is None else given)
