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
    from game.learn.settings import Settings
    from game.scenes.app import App


def configure(parser: argparse.ArgumentParser) -> None:
    add_scene_options(parser)
    add_seed(parser, default=None)


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    add_level(parser, nargs="?")
    parser.add_argument(
        "--mode",
        choices=("race", "train", "watch", "edit"),
        help="the screen to open the level on (default: race, or train with --agent)",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--brain", type=Path, metavar="FILE", help="a saved brain to race, train further or watch")
    add("--agent", type=_agent, help="one of ours, or FILE.py; to watch or race, it trains first")


def _agent(text: str) -> "Settings":
    from game.cli.learner_options import chosen_agent  # It imports every learner.

    return chosen_agent(text)


def _needs_table(agent: "Settings | None") -> bool:
    if agent is None:
        return False
    from game.learn.agents.registry import traits_of

    return traits_of(agent).needs_table


def run(args: argparse.Namespace) -> int:
    make_way_for_jobs()
    app = open_app(args, headless=False)
    Job(_warm_up_turbo)
    Job(lambda: remove_abandoned_saves(data_folder(), depth=2))
    return app.run()


def _warm_up_turbo() -> None:
    from game.learn.engines import turbo  # The menu need not wait for every learner.

    turbo.warm_up()


def open_app(args: argparse.Namespace, *, headless: bool) -> "App":
    """A level, a brain or an agent file that is refused stops it before any window opens."""
    if args.level is None and (args.mode or args.brain or args.agent):
        args.usage_error("--mode, --brain and --agent need a LEVEL")
    if (args.brain or args.agent) and args.mode == "edit":
        flag = "--brain" if args.brain else "--agent"
        args.usage_error(f"{flag} goes with --mode race, train or watch")
    if file := getattr(args.agent, "file", None):
        file.open("rb").close()
    entry = None if args.level is None else open_entry(args.level)
    if entry and args.mode != "edit":
        solved = solve_entry(entry, args.seed or 0, needs_table=_needs_table(args.agent))
        entry = replace(entry, solved=solved)
    if args.brain:
        from game.store.brains import read_label  # It imports every learner.

        read_label(args.brain)

    # The window comes first, to say so if this pygame is not the one that the scenes need.
    from game.ui.window import Window

    window = Window(headless=headless)

    from game.scenes.launch import start

    mode = args.mode or ("train" if args.agent else "race")
    return start(window, args.seed, mode, entry, args.brain, args.agent)
