"""The options that `train` and `compare` share."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from game.cli.options import real_number, whole_number
from game.learn.agents.registry import AGENTS, is_file_name, traits_of
from game.learn.settings import (
    AIDS,
    MAX_PLANNING_STEPS,
    MAX_VALUE,
    SELECTIONS,
    Aid,
    OwnAgentSettings,
    Settings,
)

_FIELDS = [name for name in Settings.__struct_fields__ if name != "agent"]
AGENT_CHOICES = f"{', '.join(AGENTS)}, or your own FILE.py"


def chosen_agent(text: str) -> Settings:
    """This and the training screen's list are the only ways to choose an agent file."""
    text = text.strip()
    if is_file_name(text):
        file, _, class_name = (text, "", "") if text[-3:].lower() == ".py" else text.rpartition(":")
        return OwnAgentSettings(text, file=Path(file).expanduser(), class_name=class_name)
    name = text.lower().replace("_", "-").replace("prioritised", "prioritized")
    if name not in AGENTS:
        raise argparse.ArgumentTypeError(f"there is no agent {text!r}; use one of {AGENT_CHOICES}")
    return Settings(name)


def _aids(text: str) -> tuple[Aid, ...]:
    names = {name.strip().lower().replace("_", "-") for name in text.split(",")} - {""}
    if names - {*AIDS, "all", "none"} or ("none" in names and len(names) > 1):
        raise argparse.ArgumentTypeError(f"write all, none, or any of {','.join(AIDS)}")
    return tuple(aid for aid in AIDS if {aid, "all"} & names)


def add_learner_options(parser: argparse.ArgumentParser) -> None:
    length = parser.add_mutually_exclusive_group()
    for flag, what in (
        ("--steps", "moves, or a planner's backups (default: more for a larger level)"),
        ("--episodes", "episodes, or a planner's sweeps"),
    ):
        length.add_argument(flag, type=whole_number(0, 10**15), metavar="N", help=what)

    about = "A value given is used exactly. Giving alpha or epsilon turns every aid off."
    add = parser.add_argument_group("learning", about).add_argument
    share = real_number(0, 1)
    add("--alpha", type=share, metavar="A", help="step size (default: adapts to each value)")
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
    add("--aids", type=_aids, metavar="LIST", help=f"all, none, or any of {','.join(AIDS)}")


def settings_from(args: argparse.Namespace, bases: Sequence[Settings]) -> list[Settings]:
    """Each base with the options given. Says so if one of them will have no effect."""
    given = {name: getattr(args, name) for name in _FIELDS if getattr(args, name) is not None}
    implied: dict[str, object] = {"selection": "softmax"} if "temperature" in given else {}
    if given.keys() & {"alpha", "epsilon", "temperature"}:
        implied["aids"] = None  # Even those that a brain was saved with.
    chosen = [replace(base, **implied | given) for base in bases]
    for name in given:
        if not any(_uses(settings, name) for settings in chosen):
            flag = "lambda" if name == "trace_decay" else name.replace("_", "-")
            print(f"Note: --{flag} has no effect with this agent and selection", file=sys.stderr)
    return chosen


def _uses(settings: Settings, name: str) -> bool:
    needs = {"epsilon": "epsilon-greedy", "temperature": "softmax"}.get(name, settings.selection)
    traits = traits_of(settings)
    # A user's agent may be a copy of any of ours.
    may_use = name not in ("aids", "position_only") if traits.own else name in traits.options
    return may_use and needs == settings.selection
