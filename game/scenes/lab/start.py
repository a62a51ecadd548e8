"""The ways into the lab's screens, each with a saved brain or with an agent that knows nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.learn.agents.registry import default_settings
from game.learn.settings import Settings
from game.learn.solver import Unsolved
from game.learn.trainer import Trainer
from game.learn.training.brain import Brain
from game.play.lab.classics import carried_to, opening_settings
from game.play.lab.session import TrainingSession
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.lab.files.opening import open_brain, resumed, solved
from game.scenes.lab.training import TrainingScreen
from game.scenes.lab.warm_up import WarmUp
from game.scenes.lab.watch import watch_brain
from game.scenes.loading import Loading
from game.store.levels import LevelEntry
from game.ui.scene import Scene


def open_training(
    context: Context,
    entry: LevelEntry,
    brain: Brain | Path | None = None,
    agent: Settings | None = None,
) -> Scene:
    show = partial(TrainingScreen, context)
    if isinstance(brain, Brain):
        work = partial(resumed, brain, context.visit_seed())
        return Loading(context, entry.title, work, partial(show, entry))
    if brain:
        return open_brain(context, entry, brain, show)
    return _start(context, entry, agent, partial(show, entry))


def open_watch(
    context: Context, entry: LevelEntry, brain: Path | None = None, agent: Settings | None = None
) -> Scene:
    """With no brain, it trains one first."""

    def watch(entry: LevelEntry, session: TrainingSession) -> Scene:
        return watch_brain(context, entry, session.views()[0], session.seed)

    if brain:
        return open_brain(context, entry, brain, watch)
    return _start(context, entry, agent, partial(WarmUp, entry, "Watch", watch))


def open_agent_race(context: Context, entry: LevelEntry, agent: Settings) -> Scene:
    def race(entry: LevelEntry, session: TrainingSession) -> Scene:
        return routes.open_level(context, "race", entry, session.views()[0].brain)

    return _start(context, entry, agent, partial(WarmUp, entry, "Race", race))


def _start(
    context: Context,
    entry: LevelEntry,
    agent: Settings | None,
    then: Callable[[TrainingSession], Scene],
) -> Scene:
    seed = context.visit_seed()

    def prepare() -> TrainingSession:
        solution, usual = solved(entry, seed), opening_settings(entry.level)
        if isinstance(solution, Unsolved):
            usual = default_settings(solution.world)
        settings = carried_to(usual, agent or usual)
        return TrainingSession(solution, Trainer(solution.world, settings, seed))

    return Loading(context, entry.title, prepare, then)
