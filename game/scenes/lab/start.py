"""The ways into the training and watch screens."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.learn.engines import turbo
from game.learn.settings import Settings
from game.learn.solver import Solution
from game.learn.trainer import Trainer
from game.play.lab.session import TrainingSession, prepared
from game.scenes.context import Context
from game.scenes.lab.files.opening import open_brain
from game.scenes.lab.training import TrainingScreen, train_further
from game.scenes.lab.warm_up import WarmUp
from game.scenes.lab.watch import watch_brain
from game.scenes.loading import Loading
from game.store.levels import LevelEntry, solve_entry
from game.ui.scene import Push, Scene, Transition


def open_session(
    context: Context,
    entry: LevelEntry,
    then: Callable[[TrainingSession], Scene],
    *agents: Settings,
    seed: int | None = None,
) -> Scene:
    """Solves the level behind a loading screen, and starts one agent on it, or two."""
    visit = context.visit_seed() if seed is None else seed

    def prepare() -> TrainingSession:
        solution = _solve(entry, visit)
        return TrainingSession(solution, *(Trainer(solution.table, each, visit) for each in agents))

    return Loading(context, entry.title, prepare, then)


def open_training(context: Context, entry: LevelEntry, brain: Path | None = None) -> Scene:
    def resume(entry: LevelEntry, trainer: Trainer, solution: Solution) -> Transition:
        return Push(TrainingScreen(context, entry, TrainingSession(solution, trainer)))

    if brain:
        return open_brain(context, entry, brain, resume)
    return open_session(
        context, entry, lambda session: TrainingScreen(context, entry, session), Settings()
    )


def open_watch(context: Context, entry: LevelEntry, brain: Path | None = None) -> Scene:
    """With no brain, it trains one first."""
    seed = context.visit_seed()
    train = partial(train_further, context, seed)

    def watch(entry: LevelEntry, trainer: Trainer, solution: Solution) -> Scene:
        return watch_brain(context, entry, trainer.brain, solution, trainer.seed, train)

    def prepare() -> tuple[Trainer, Solution]:
        solution = _solve(entry, seed)
        return Trainer(solution.table, seed=seed), solution

    if brain:
        return open_brain(context, entry, brain, lambda *opened: Push(watch(*opened)))
    return Loading(
        context,
        entry.title,
        prepare,
        lambda found: WarmUp(entry.title, *found, lambda: watch(entry, *found)),
    )


def _solve(entry: LevelEntry, seed: int) -> Solution:
    turbo.load_if_ready()
    return prepared(solve_entry(entry, seed))
