"""Every built-in agent, by name, in the order in which a course would meet them."""

import re
from pathlib import PureWindowsPath
from typing import Any

from msgspec.structs import replace

from game.learn.agents.cheater import Cheater
from game.learn.agents.double_q import DoubleQ
from game.learn.agents.dqn import Dqn
from game.learn.agents.dyna_q import DynaQ
from game.learn.agents.expected_sarsa import ExpectedSarsa
from game.learn.agents.linear_q import LinearQ
from game.learn.agents.monte_carlo import MonteCarlo
from game.learn.agents.policy_iteration import PolicyIteration
from game.learn.agents.prioritized_sweeping import PrioritizedSweeping
from game.learn.agents.q_learning import QLearning
from game.learn.agents.random_moves import RandomMoves
from game.learn.agents.reinforce import Reinforce
from game.learn.agents.sarsa import Sarsa
from game.learn.agents.sarsa_lambda import SarsaLambda
from game.learn.agents.td_value import TdValue
from game.learn.agents.traits import Traits
from game.learn.agents.value_iteration import ValueIteration
from game.learn.settings import Settings
from game.world.table import Table
from game.world.world import World

_CLASSES: tuple[Any, ...] = (
    RandomMoves,
    ValueIteration,
    Cheater,
    PolicyIteration,
    TdValue,
    MonteCarlo,
    Sarsa,
    ExpectedSarsa,
    QLearning,
    DoubleQ,
    SarsaLambda,
    DynaQ,
    PrioritizedSweeping,
    LinearQ,
    Reinforce,
    Dqn,
)
AGENTS = {agent.traits.name: agent for agent in _CLASSES}


def default_settings(world: World) -> Settings:
    """Who learns when nobody says."""
    return Settings((QLearning if isinstance(world, Table) else LinearQ).traits.name)


def traits_of(settings: Settings) -> Traits:
    """A user's agent is named after its file. The name is only ever shown, and never opened."""
    name = settings.agent
    if not is_file_name(name):
        traits: Traits = AGENTS[name].traits
        return traits
    return Traits(
        name,
        title=PureWindowsPath(name).name,  # It splits at either kind of slash.
        summary="Your own agent. Save its file, and it starts again with your changes.",
        formula="",
        options=frozenset({"alpha", "epsilon", "discount"}),
        own=True,
        first_epsilon=0.1,
        most_steps=2_000_000,
    )


def is_file_name(name: str) -> bool:
    """FILE.py, or FILE.py:Class."""
    return re.search(r"\.py(:\w+)?$", name, re.IGNORECASE) is not None


def in_effect(settings: Settings, traits: Traits | None = None) -> Settings:
    """Without the settings that this agent has no use for."""
    unused = set(Settings.__struct_fields__) - (traits or traits_of(settings)).options - {"agent"}
    return replace(settings, **{name: getattr(Settings(), name) for name in unused})
