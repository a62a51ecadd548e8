"""What a user may choose about an agent."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

Selection = Literal["epsilon-greedy", "greedy", "softmax"]
SELECTIONS: tuple[Selection, ...] = get_args(Selection)
Aid = Literal["scouting", "optimism", "adaptive-steps", "stand-in-discount"]
AIDS: tuple[Aid, ...] = get_args(Aid)
MAX_PLANNING_STEPS = 500
MAX_VALUE = 1e12

_Share = Annotated[float, Meta(ge=0, le=1)]


class Settings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """None means our default. A value that is given is used exactly as given."""

    agent: str = "q-learning"
    alpha: _Share | None = None
    epsilon: _Share | None = None
    # Multiplies epsilon, or the temperature, after each episode.
    decay: _Share | None = None
    discount: _Share | None = None
    initial_value: Annotated[float, Meta(ge=-MAX_VALUE, le=MAX_VALUE)] | None = None
    selection: Selection = "epsilon-greedy"
    temperature: Annotated[float, Meta(gt=0, le=MAX_VALUE)] | None = None
    position_only: bool = False
    trace_decay: _Share | None = None  # The lambda of SARSA(lambda).
    planning_steps: Annotated[int, Meta(ge=0, le=MAX_PLANNING_STEPS)] | None = None
    # By default all that suit the agent, but none once alpha or epsilon is given.
    aids: tuple[Aid, ...] | None = None


class OwnAgentSettings(Settings, frozen=True, kw_only=True):
    """The user's choice to run an agent file. No stored file is ever read as this type."""

    file: Path
    class_name: str = ""


def with_agent(settings: Settings, chosen: Settings) -> Settings:
    """The settings, but for the agent, which is that of `chosen`: ours, or a file."""
    names = (name for name in Settings.__struct_fields__ if name != "agent")
    return replace(chosen, **{name: getattr(settings, name) for name in names})
