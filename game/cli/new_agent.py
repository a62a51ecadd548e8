"""`new-agent`: a commented agent file to start from."""

import argparse
from pathlib import Path

from game.cli.destination import Destination, same_as
from game.store.agent_files import agents_folder, starter_agent
from game.store.files import free_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE.py",
        help="a new file (default: one in your agents folder, which the training screen lists)",
    )


def run(args: argparse.Namespace) -> int:
    path: Path = args.file or free_path(agents_folder(), "my_agent", ".py")
    if path.suffix.lower() != ".py":
        args.usage_error(f"an agent's file name ends in .py, as in {path.stem or 'mine'}.py")
    starter = starter_agent()
    destination = Destination(args, path, same_as(starter, "the unchanged starter agent"))
    destination.write(starter)
    quoted = f'"{destination}"' if " " in str(destination) else destination
    print(f"Wrote {destination}\nOpen it in a text editor, and watch it learn with:\n")
    print(f"  trick-or-retreat play cliff --agent {quoted}")
    return 0
