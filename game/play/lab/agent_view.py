"""What a board shows, whether the agent is learning, being watched, or remembered."""

from typing import NamedTuple

from game.learn.agents.parts.log import Update
from game.learn.solver import Solution, Unsolved
from game.learn.training.brain import Brain
from game.learn.training.runner import Step


class AgentView(NamedTuple):
    brain: Brain
    solution: Solution | Unsolved
    edition: object
    """Differs whenever the brain's numbers may."""
    state: int | None
    """Where the hero stands. A moment of the past has no hero."""
    moves: int = 0
    score: float = 0.0
    step: Step | None = None
    """The latest step, unless steps are going by too fast to report."""
    update: Update | None = None
    """The update to explain."""
    walked_back: int = 0
    """How many of the step's updates a walk back has shown."""
    walking_back: bool = False
    """Whether it has more to show."""
    explores: bool = False
    """Whether some of its moves are left to chance, so that the score is not its best."""
    scouted: bool = False
    """Whether `step` is of an episode that heads for the moves tried least."""
    watched: bool = False
    """Whether it follows its greedy policy, rather than choosing as it does in training."""
