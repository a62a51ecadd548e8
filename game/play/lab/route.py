"""The way that a brain's arrows lead from the start."""

from functools import cached_property, partial
from itertools import takewhile

import numpy as np

from game.learn.solver import Solution
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.agent_view import AgentView
from game.play.lab.slices import home_state
from game.play.lab.timeline import is_instant
from game.world.episode import Episode, Move
from game.world.jobs import Job
from game.world.table import Bools

# A job idles this many times as long as it worked; work within the frame waits some seconds.
_REST, _LEAST_REST = 20, 0.1
_LONGEST_WALK = 2_000


class _Belief(Solution):
    """What the solution would be if the agent were right."""

    @cached_property
    def policy(self) -> Bools:
        return self.optimal


def greedy_route(brain: Brain) -> list[Move]:
    """It stops where it ends, repeats, or meets a state that the agent knows nothing about."""
    if brain.agent.keeps == "nothing":
        return []
    if isinstance(brain, FeatureBrain):
        return _walked_route(brain.apart())
    belief = _Belief(brain.table, np.append(brain.state_values(), 0), brain.greedy().astype(float))
    known = brain.known()
    return list(takewhile(lambda move: known[move.state], belief.route(home_state(brain.table))))


def _walked_route(brain: FeatureBrain) -> list[Move]:
    """With no slips, and only as far as the move limit."""
    episode = Episode(brain.world, home_state(brain.world))
    moves: dict[int, Move] = {}
    while not (episode.ended or episode.cut_off or episode.moves == _LONGEST_WALK):
        if (state := episode.state) in moves or not brain.known(state):
            break
        moves[state] = episode.step(int(brain.greedy(state).argmax()), roll=1)
    return list(moves.values())


class Route:
    """Follows a brain that keeps changing. On a large table it is found by a job, and lags."""

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self._edition: object = None
        self._job: Job[list[Move]] | None = None
        self._rest = 0.0

    def update(self, shown: AgentView, dt: float) -> None:
        if self._job:
            self._rest += _REST * dt
            if self._job.done:
                self.moves, self._job = self._job.result(), None
            return
        self._rest = max(0, self._rest - dt)
        if shown.edition == self._edition or (self._rest and shown.state is not None):
            return
        self._edition = shown.edition
        if is_instant(shown.brain):
            self.moves, self._rest = greedy_route(shown.brain), _LEAST_REST
        else:
            self._job = Job(partial(greedy_route, shown.brain))
