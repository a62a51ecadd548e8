"""`play`: opens the game, on its menu or on a level."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.options import add_level, add_seed
from game.cli.process import make_way_for_jobs
from game.store.files import data_folder, remove_abandoned_saves
from game.store.levels import open_entry, solve_entry
from game.world.jobs import Job

if TYPE_CHECKING:
    from game.scenes.app import App


def configure(parser: argparse.ArgumentParser) -> None:
    add_scene_options(parser)
    add_seed(parser, default=None)


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    add_level(parser, nargs="?")
    parser.add_argument(
        "--mode",
        choices=("race", "train", "watch", "edit"),
        help="the screen to open the level on (default: race)",
    )
    parser.add_argument(
        "--brain", type=Path, metavar="FILE", help="a saved brain to race, train further or watch"
    )


def run(args: argparse.Namespace) -> int:
    make_way_for_jobs()
    app = open_app(args, headless=False)
    Job(_warm_up_turbo)
    Job(lambda: remove_abandoned_saves(data_folder(), depth=2))
    return app.run()


def _warm_up_turbo() -> None:
    from game.learn.engines import (
        turbo,  # It imports every learner, which the menu need not wait for.
    )

    turbo.warm_up()


def open_app(args: argparse.Namespace, *, headless: bool) -> "App":
    """A level or a brain that is refused stops it before any window opens."""
    if args.level is None and (args.mode or args.brain):
        args.usage_error("--mode and --brain need a LEVEL")
    if args.brain and args.mode == "edit":
        args.usage_error("--brain goes with --mode race, train or watch")
    entry = None if args.level is None else open_entry(args.level)
    if entry and args.mode != "edit":
        entry = replace(entry, solved=solve_entry(entry, args.seed or 0))
    if args.brain:
        from game.store.brains import read_label  # It imports every learner.

        read_label(args.brain)

    # The window comes first, to say so if this pygame is not the one that the scenes need.
    from game.ui.window import Window

    window = Window(headless=headless)

    from game.scenes.launch import start

    return start(window, args.seed, args.mode or "race", entry, args.brain)
