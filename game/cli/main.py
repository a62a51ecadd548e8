"""Picks the command, and turns every expected failure into one line and an exit status."""

import argparse
import os
import sys
from importlib import import_module

from game.cli.streams import safe_streams
from game.learn.own_agents.errors import AgentError
from game.world.level import LevelError

# Each is a module here with `configure(parser)` and `run(args)`, imported only when it is used.
COMMANDS = {
    "play": "open the game on a level",
    "levels": "list the built-in levels, and your medals",
    "check": "say whether levels are valid and can be won",
    "solve": "print a level's exact values and best moves",
    "train": "train an agent, and measure it against the optimum",
    "compare": "train several agents over many seeds, and chart them",
    "new-agent": "write an agent file of your own, to change and watch",
    "generate": "make a random level that can be won",
    "tictactoe": "learn tic-tac-toe by self-play, then try every reply",
    "four-in-a-row": "learn four in a row by self-play, or ask a saved brain for its moves",
    "shot": "save a screen as a picture, with no display",
}
_INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    # Our matrices are tiny, and idle BLAS threads spin and reserve memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    with safe_streams():
        return _run((sys.argv[1:] if argv is None else argv) or ["play"])


def _run(words: list[str]) -> int:
    try:
        try:
            args = _parser(words[0]).parse_args(words)
            status: int = args.run(args)
        finally:
            sys.stdout.flush()
    except (LevelError, AgentError) as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"{place}{error.strerror or error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="trick-or-retreat",
        description="Build mazes, watch an AI learn them, and race it. "
        "With no command, opens the game.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(f"game.cli.{name.replace('-', '_')}")
            module.configure(command)
            command.set_defaults(run=module.run, usage_error=command.error)
    return parser
