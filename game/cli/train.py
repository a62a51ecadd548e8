"""`train`: one agent on one level, measured against the optimum."""

import argparse
from pathlib import Path

import numpy as np

from game.cli.arrows import board_with_arrows, value_rows
from game.cli.brain_destination import BrainDestination
from game.cli.learner_options import AGENT_CHOICES, add_learner_options, chosen_agent, settings_from
from game.cli.loading import load_solved
from game.cli.options import add_json, add_level, add_seed
from game.cli.output import ctrl_c, plain, print_json, progress_bar
from game.learn.agents.registry import traits_of
from game.learn.exact.problems import learning_problems
from game.learn.exact.verdict import Verdict, percent
from game.learn.settings import Settings, with_agent
from game.learn.solver import Solution
from game.learn.trainer import Trainer
from game.learn.training.comparison import Length, Training
from game.learn.training.diagnosis import diagnose
from game.store import brains
from game.world.table import Floats, Table


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument(
        "--agent", type=chosen_agent, metavar="NAME", help=f"{AGENT_CHOICES} (default: q-learning)"
    )
    add_learner_options(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the brain")
    parser.add_argument("--brain", type=Path, metavar="FILE", help="train a saved brain further")
    parser.add_argument(
        "--adapt", action="store_true", help="let --brain keep what fits a level that has changed"
    )
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.adapt and not args.brain:
        args.usage_error("--adapt needs --brain")
    solution, _ = load_solved(args.level, args.seed)
    out = BrainDestination(args, args.save, solution.table.level) if args.save else None
    trainer = _trainer(args, solution.table)
    training = Training(trainer, Length(args.steps, args.episodes))
    with ctrl_c() as pressed:
        with progress_bar(training.total, training.unit[:-1]) as show:
            for amount in training.slices(training.total):
                show(amount)
                if pressed.is_set():
                    break
        trainer.advance(0)
        if out:
            out.save(trainer.brain)
    stopped = pressed.is_set()
    verdict = Verdict(solution, trainer.brain.greedy())
    (_print_for_scripts if args.json else _print_for_people)(training, solution, verdict, stopped)
    if out and not args.json:
        print(f"\nSaved the brain as {out}")
    return 0


def _trainer(args: argparse.Namespace, table: Table) -> Trainer:
    if not args.brain:
        (settings,) = settings_from(args, [args.agent or Settings()])
        return Trainer(table, settings, args.seed)
    try:
        trainer = Trainer.resume(brains.load_brain(args.brain, table), args.seed)
    except brains.ChangedLevelError as error:
        if not args.adapt:
            raise brains.BrainError(f"{error}, or add --adapt to keep what still fits") from None
        trainer = Trainer.resume(brains.load_brain(args.brain), args.seed)
        trainer.move_to(table)
    saved = trainer.settings
    chosen = args.agent or saved
    same_agent = traits_of(chosen).title == trainer.agent.title
    trainer.change(*settings_from(args, [with_agent(saved, chosen) if same_agent else chosen]))
    return trainer


def _warnings(trainer: Trainer, solution: Solution, verdict: Verdict) -> list[str]:
    """The level's faults, and then what else would help the agent."""
    warnings = [
        ("drowning is the best play here: " if problem.topic == "hole" else "") + problem.message
        for problem in learning_problems(solution)
    ]
    diagnosis = diagnose(trainer.brain, solution, verdict, is_over=True)
    if diagnosis and diagnosis.cause != "level":
        warnings.append(diagnosis.sentence)
    return warnings


def _learned_values(trainer: Trainer) -> Floats:
    values = trainer.brain.state_values()
    return np.full_like(values, np.nan) if trainer.agent.keeps == "nothing" else values


def _print_for_scripts(
    training: Training, solution: Solution, verdict: Verdict, stopped: bool
) -> None:
    trainer = training.trainer
    print_json(
        {
            "name": solution.table.level.name,
            "agent": trainer.agent.name,
            "seed": trainer.seed,
            "states": solution.table.n_states,
            "steps": trainer.steps,
            "episodes": trainer.episodes,
            "exits": trainer.loop.exits,
            "seconds": training.seconds,
            "greedy_value": verdict.value,
            "optimal_value": solution.start_value,
            "exit_rate": verdict.outcome.exit_rate,
            "mean_score": verdict.outcome.mean_score,
            "learned": verdict.learned,
            "why_not": verdict.why_not or None,
            "epsilon": trainer.task.epsilon,
            "discount": trainer.task.discount,
            "aids": trainer.aids,
            "values": value_rows(solution.table, _learned_values(trainer)),
            "engine": trainer.engine,
            "interrupted": stopped,
            "warnings": _warnings(trainer, solution, verdict),
        }
    )


def _print_for_people(
    training: Training, solution: Solution, verdict: Verdict, stopped: bool
) -> None:
    trainer, table, optimum = training.trainer, solution.table, solution.start_value
    brain, agent = trainer.brain, trainer.agent
    if stopped:
        print("Stopped early. This is what it had learned.")
    reads = " (reads the rules)" * agent.reads_rules
    print(f"{agent.title}{reads} on {plain(table.level.name)}, {table.n_states:,} states")
    rounds = "sweeps" if agent.planner else "episodes"
    counts = f"{trainer.steps:,} steps, {trainer.episodes:,} {rounds}"
    print(f"{counts}, {training.seconds:.2f} s ({trainer.engine})")
    if "aids" in agent.options:
        print(f"Discount {trainer.task.discount:g}. Aids: {', '.join(trainer.aids) or 'none'}")
    worth = "has no finite value" if verdict.value is None else f"is worth {verdict.value:.6g}"
    learned = "learned" if verdict.learned else f"not learned ({verdict.why_not})"
    print(f"Its greedy policy {worth}, and the optimum is {optimum:.6g}: {learned}")
    exit_rate, _, score = verdict.outcome
    exits = f"reaches the exit in {percent(exit_rate)} of runs, and " * (not table.level.is_shift)
    print(f"Within {table.level.step_limit:,} moves it {exits}scores {score:.6g} on average")
    if agent.keeps != "nothing":
        print(f"\n{board_with_arrows(table, brain.greedy(), brain.known())}")
    for warning in _warnings(trainer, solution, verdict):
        print(f"\nWarning: {warning}")
