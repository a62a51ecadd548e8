"""What `train` says when it is over, for people and for scripts."""

import numpy as np

from game.cli.arrows import board_with_arrows, opening_states, value_rows
from game.cli.output import columns, plain, print_json
from game.learn.exact.problems import learning_problems
from game.learn.exact.verdict import Verdict, percent
from game.learn.features.moves import FEATURES
from game.learn.solver import Solution, Unsolved
from game.learn.training.brain import Brain
from game.learn.training.comparison import Training
from game.learn.training.diagnosis import diagnose
from game.learn.training.feature_brain import FeatureBrain
from game.learn.training.sampling import MOST_MOVES, SampledVerdict, judge


def print_for_scripts(training: Training, solution: Solution | Unsolved, stopped: bool) -> None:
    trainer, brain = training.trainer, training.trainer.brain
    verdict = judge(brain, solution)
    solved = solution if isinstance(solution, Solution) else None
    print_json(
        {
            "name": brain.world.level.name,
            "agent": trainer.agent.name,
            "seed": trainer.seed,
            "states": solved.table.n_states if solved else None,
            "steps": trainer.steps,
            "episodes": trainer.episodes,
            "exits": trainer.loop.exits,
            "seconds": training.seconds,
            "greedy_value": verdict.value,
            "optimal_value": solved.start_value if solved else None,
            "exit_rate": verdict.outcome.exit_rate,
            "mean_score": verdict.outcome.mean_score,
            "sampled_runs": verdict.runs if isinstance(verdict, SampledVerdict) else None,
            "learned": verdict.learned if verdict.exact else None,
            "why_not": verdict.why_not or None,
            "epsilon": trainer.task.epsilon,
            "discount": trainer.task.discount,
            "aids": trainer.aids,
            "values": _learned_values(brain) if solved else None,
            "weights": _weights(brain),
            "engine": trainer.engine,
            "interrupted": stopped,
            "warnings": _warnings(brain, solution, verdict),
        }
    )


def print_for_people(training: Training, solution: Solution | Unsolved, stopped: bool) -> None:
    trainer, brain = training.trainer, training.trainer.brain
    world, agent, verdict = brain.world, brain.agent, judge(brain, solution)
    if stopped:
        print("Stopped early. This is what it had learned.")
    reads = " (reads the rules)" * agent.reads_rules
    size = "which is too large for a table"
    optimum = "the optimum is unknown"
    if isinstance(solution, Solution):
        size = f"{solution.table.n_states:,} states"
        optimum = f"the optimum is {solution.start_value:.6g}"
    print(f"{agent.title}{reads} on {plain(world.level.name)}, {size}")
    rounds = "sweeps" if agent.planner else "episodes"
    counts = f"{trainer.steps:,} steps, {trainer.episodes:,} {rounds}"
    print(f"{counts}, {training.seconds:.2f} s ({trainer.engine})")
    if "aids" in agent.options:
        print(f"Discount {trainer.task.discount:g}. Aids: {', '.join(trainer.aids) or 'none'}")
    _print_verdict(brain, verdict, optimum)
    if weights := _weights(brain):
        print(f"\n{_weights_caption(brain)}:")
        print(columns([(f"  {name}", f"{weight:+.2f}") for name, weight in weights.items()]))
    if agent.keeps != "nothing":
        states = opening_states(world)
        print(f"\n{board_with_arrows(world, brain.greedy(states), brain.known(states))}")
    for warning in _warnings(brain, solution, verdict):
        print(f"\nWarning: {warning}")


def _print_verdict(brain: Brain, verdict: Verdict | SampledVerdict, optimum: str) -> None:
    level = brain.world.level
    exit_rate, _, score = verdict.outcome
    if isinstance(verdict, SampledVerdict):
        runs = f"{verdict.runs} run{'s' * (verdict.runs > 1)}"
        worth = f"is worth about {verdict.value:.4g}"
        print(f"Sampled from {runs}, its greedy policy {worth}, and {optimum}")
        limit = min(level.step_limit, MOST_MOVES)
        share = f"{round(exit_rate * verdict.runs)} of {runs}"
    else:
        worth = "has no finite value" if verdict.value is None else f"is worth {verdict.value:.6g}"
        learned = "learned" if verdict.learned else f"not learned ({verdict.why_not})"
        print(f"Its greedy policy {worth}, and {optimum}: {learned}")
        limit, share = level.step_limit, f"{percent(exit_rate)} of runs"
    exits = f"reaches the exit in {share}, and " * (not level.is_shift)
    print(f"Within {limit:,} moves it {exits}scores {score:.6g} on average")


def _learned_values(brain: Brain) -> list[list[float]] | None:
    if brain.agent.gives_preferences:
        return None
    values = brain.state_values(opening_states(brain.world))
    if brain.agent.keeps == "nothing":
        values = np.full_like(values, np.nan)
    return value_rows(brain.world, values)


def _weights(brain: Brain) -> dict[str, float] | None:
    """Those of its best move from the start, as a network has other weights for other moves."""
    if not (isinstance(brain, FeatureBrain) and brain.has_weights):
        return None
    start = int(brain.world.starts[0])
    weights = brain.weights_for(brain.features(start))[brain.action_values(start).argmax()]
    return dict(zip(FEATURES, weights.tolist(), strict=True))


def _weights_caption(brain: Brain) -> str:
    if "weights" not in brain.arrays:
        return "Weights that its network gives its first move (other moves get others)"
    meaning = "its preference for a move" if brain.agent.gives_preferences else "a move's value"
    return f"Weights ({meaning} is the sum of each feature times its weight)"


def _warnings(
    brain: Brain, solution: Solution | Unsolved, verdict: Verdict | SampledVerdict
) -> list[str]:
    """The level's faults, and then what else would help the agent."""
    warnings = [
        ("drowning is the best play here: " if problem.topic == "hole" else "") + problem.message
        for problem in learning_problems(solution)
    ]
    if isinstance(solution, Solution) and isinstance(verdict, Verdict):
        diagnosis = diagnose(brain, solution, verdict, is_over=True)
        if diagnosis and diagnosis.cause != "level":
            warnings.append(diagnosis.sentence)
    return warnings
