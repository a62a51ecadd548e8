"""Choosing a saved brain, and opening it on a level that may have changed."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.learn.agents.registry import traits_of
from game.learn.engines import turbo
from game.learn.solver import Solution, Unsolved, solve_if_possible
from game.learn.trainer import Trainer
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.session import TrainingSession, prepared
from game.scenes.context import Context
from game.scenes.dialogs import Confirm, Message, Pick
from game.scenes.loading import Loading
from game.store import brains
from game.store.fitting import with_walls_of
from game.store.levels import LevelEntry, solve_entry
from game.store.recent_brains import recent_brains
from game.ui.scene import Action, Push, Scene, Transition
from game.ui.widgets.rows import Item
from game.world.jobs import stop_if_cancelled
from game.world.numerals import short

_LIST_WIDTH = 480


def solved(entry: LevelEntry, seed: int) -> Solution | Unsolved:
    turbo.load_if_ready()
    return prepared(solve_entry(entry, seed))


def resumed(
    brain: Brain, seed: int, solution: Solution | Unsolved | None = None
) -> TrainingSession:
    """On the solution's level, or else on the brain's own."""
    trainer = Trainer.resume(brain, seed)
    if solution and solution.world is not brain.world:
        trainer.move_to(solution.world)
    came_from = brain.came_from if isinstance(brain, FeatureBrain) else ""
    solution = solution or prepared(solve_if_possible(brain.world))
    return TrainingSession(solution, trainer, came_from=came_from)


def open_brain(
    context: Context,
    entry: LevelEntry,
    path: Path,
    then: Callable[[LevelEntry, TrainingSession], Scene | Transition],
) -> Scene:
    """If a table is of some other level, the user is told how it differs, and chooses."""
    seed = context.visit_seed()

    def load() -> TrainingSession | tuple[str, Solution | Unsolved]:
        level = with_walls_of(entry.level, brains.read_label(path).level)
        solution = solved(LevelEntry(level, entry.path), seed)
        try:
            return resumed(brains.load_brain(path, solution.world), seed, solution)
        except brains.ChangedLevelError as error:
            return error.difference, solution

    def load_onto(solution: Solution | Unsolved | None) -> Transition:
        def show(session: TrainingSession) -> Scene | Transition:
            return then(entry if solution else LevelEntry(session.level), session)

        return Push(
            Loading(
                context, path.name, lambda: resumed(brains.load_brain(path), seed, solution), show
            )
        )

    def go_on(found: TrainingSession | tuple[str, Solution | Unsolved]) -> Scene | Transition:
        if isinstance(found, TrainingSession):
            return then(entry, found)
        difference, solution = found
        text = f"{path.name}: {difference}. It can be opened on the level that it learned"
        choices: dict[str, Action | None] = {"Open its own level": partial(load_onto, None)}
        if isinstance(solution, Solution):
            text += ", or be carried over to this one, keeping what it knows of the states that "
            text += "both share"
            choices["Carry it over"] = partial(load_onto, solution)
        text, choices["Cancel"] = f"{text}.", None
        return Confirm(context, "The level has changed", text, choices)

    return Loading(context, path.name, load, go_on)


def pick_brain(
    context: Context, entry: LevelEntry, then: Callable[[Path], Transition]
) -> Transition:
    """This level's brains, and those that play any level, come first. Then the newest do."""

    def list_them() -> list[Item]:
        recent = recent_brains()
        found = []
        for path in brains.saved_brains() + recent:
            stop_if_cancelled()
            try:
                label, made = brains.read_label(path), path.stat().st_mtime
            except OSError as error:
                item = Item(path.name, partial(then, path), detail="damaged", help=str(error))
                found.append((2, 0.0, item))
                continue
            kept = "kept" if path in recent else "saved"
            when = time.strftime("%d %b %H:%M", time.localtime(made))
            agent = traits_of(label.settings)
            plays_any = agent.keeps == "weights"
            item = Item(
                f"{label.level.name or 'Untitled'}: {agent.title}" + " (any level)" * plays_any,
                partial(then, path),
                detail=f"{short(label.progress.steps)} steps, {kept} {when}",
                help=str(path),
            )
            found.append((int(not plays_any and label.level.name != entry.level.name), -made, item))
        return [item for *_, item in sorted(found, key=lambda each: each[:2])]

    def show(items: list[Item]) -> Transition:
        if not items:
            text = f"There are none yet. Those that you save go in {brains.brains_folder()}"
            return Push(Message(context, "Load a brain", text))
        return Push(Pick(context, "Load a brain", items, width=_LIST_WIDTH))

    return Push(Loading(context, "Brains", list_them, show))
