"""`train`: one agent on one level, measured against the optimum where that is known."""

import argparse
import sys
from pathlib import Path

from game.cli.brain_destination import BrainDestination
from game.cli.learner_options import AGENT_CHOICES, add_learner_options, chosen_agent, settings_from
from game.cli.loading import load_level
from game.cli.options import add_json, add_level, add_seed
from game.cli.output import ctrl_c, progress_bar
from game.cli.train_report import print_for_people, print_for_scripts
from game.learn.agents.registry import default_settings, traits_of
from game.learn.settings import with_agent
from game.learn.trainer import Trainer
from game.learn.training.comparison import Length, Training
from game.store import brains
from game.world.world import World


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    choices = f"{AGENT_CHOICES} (default: q-learning, or linear-q if no table fits the level)"
    parser.add_argument("--agent", type=chosen_agent, metavar="NAME", help=choices)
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
    named = [args.agent, args.brain and brains.read_label(args.brain).settings]
    needs_table = any(traits_of(settings).needs_table for settings in named if settings)
    solution = load_level(args.level, args.seed, needs_table=needs_table)
    out = BrainDestination(args, args.save, solution.world.level) if args.save else None
    trainer = _trainer(args, solution.world)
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
    (print_for_scripts if args.json else print_for_people)(training, solution, pressed.is_set())
    if out and not args.json:
        print(f"\nSaved the brain as {out}")
    return 0


def _trainer(args: argparse.Namespace, world: World) -> Trainer:
    if not args.brain:
        (settings,) = settings_from(args, [args.agent or default_settings(world)])
        return Trainer(world, settings, args.seed)
    try:
        trainer = Trainer.resume(brains.load_brain(args.brain, world), args.seed)
    except brains.ChangedLevelError as error:
        if not args.adapt:
            raise brains.BrainError(f"{error}, or add --adapt to keep what still fits") from None
        trainer = Trainer.resume(brains.load_brain(args.brain), args.seed)
        trainer.move_to(world)
    saved = trainer.settings
    chosen = args.agent or saved
    same_agent = traits_of(chosen).title == trainer.agent.title
    if not same_agent and "weights" in (traits_of(chosen).keeps, trainer.agent.keeps):
        note = f"{traits_of(chosen).title} cannot use what {trainer.agent.title} learned"
        print(f"Note: {note}, so it starts from nothing", file=sys.stderr)
    trainer.change(*settings_from(args, [with_agent(saved, chosen) if same_agent else chosen]))
    return trainer
