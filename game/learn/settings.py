"""What a user may choose about an agent."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Selection = Literal["epsilon-greedy", "greedy", "softmax"]
SELECTIONS: tuple[Selection, ...] = ("epsilon-greedy", "greedy", "softmax")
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
