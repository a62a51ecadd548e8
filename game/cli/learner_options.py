"""The options that `train` and `compare` share."""

import argparse
import sys
from collections.abc import Sequence

from msgspec.structs import replace

from game.cli.options import real_number, whole_number
from game.learn.agents.registry import AGENTS
from game.learn.settings import MAX_PLANNING_STEPS, MAX_VALUE, SELECTIONS, Settings

_FIELDS = [name for name in Settings.__struct_fields__ if name != "agent"]
AGENT_NAMES = ", ".join(AGENTS)


def agent_name(text: str) -> str:
    name = text.strip().lower().replace("_", "-").replace("prioritised", "prioritized")
    if name not in AGENTS:
        raise argparse.ArgumentTypeError(f"there is no agent {text!r}; use one of {AGENT_NAMES}")
    return name


def add_learner_options(parser: argparse.ArgumentParser) -> None:
    length = parser.add_mutually_exclusive_group()
    for flag, what in (
        ("--steps", "moves, or a planner's backups (default: more for a larger level)"),
        ("--episodes", "episodes, or a planner's sweeps"),
    ):
        length.add_argument(flag, type=whole_number(0, 10**15), metavar="N", help=what)

    add = parser.add_argument_group("learning", "A value given is used exactly.").add_argument
    share = real_number(0, 1)
    add("--alpha", type=share, metavar="A", help="step size (default: falls from 1)")
    add("--epsilon", type=share, metavar="E", help="chance of a random move (default: falls)")
    add("--decay", type=share, metavar="D", help="multiplies epsilon or temperature each episode")
    add("--discount", type=share, metavar="G", help="the learner's own (default: the level's)")
    value = real_number(-MAX_VALUE, MAX_VALUE)
    add("--initial-value", type=value, metavar="V", help="the value of what it has not tried")
    add("--selection", choices=SELECTIONS, help="how it picks moves (default: epsilon-greedy)")
    positive = real_number(0, MAX_VALUE, above=True)
    add("--temperature", type=positive, metavar="T", help="of softmax, which it selects")
    add("--position-only", action="store_const", const=True, help="blind to treats, key and timer")
    add("--lambda", dest="trace_decay", type=share, metavar="L", help="of sarsa-lambda")
    planning = whole_number(0, MAX_PLANNING_STEPS)
    add("--planning-steps", type=planning, metavar="N", help="for each move, from a learned model")


def settings_from(args: argparse.Namespace, bases: Sequence[Settings]) -> list[Settings]:
    """Each base with the options given. Says so if one of them will have no effect."""
    given = {name: getattr(args, name) for name in _FIELDS if getattr(args, name) is not None}
    implied = {"selection": "softmax"} if "temperature" in given else {}
    chosen = [replace(base, **implied | given) for base in bases]
    for name in given:
        if not any(_uses(settings, name) for settings in chosen):
            flag = "lambda" if name == "trace_decay" else name.replace("_", "-")
            print(f"Note: --{flag} has no effect with this agent and selection", file=sys.stderr)
    return chosen


def _uses(settings: Settings, name: str) -> bool:
    needs = {"epsilon": "epsilon-greedy", "temperature": "softmax"}.get(name, settings.selection)
    return name in AGENTS[settings.agent].options and needs == settings.selection
