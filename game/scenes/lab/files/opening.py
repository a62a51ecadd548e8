"""Choosing a saved brain, and opening it on a level that may have changed."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.learn.agents.registry import traits_of
from game.learn.engines import turbo
from game.learn.solver import Solution, solve
from game.learn.trainer import Trainer
from game.play.lab.session import prepared
from game.scenes.context import Context
from game.scenes.dialogs import Confirm, Message, Pick
from game.scenes.loading import Loading
from game.store import brains
from game.store.fitting import with_walls_of
from game.store.levels import LevelEntry, solve_entry
from game.store.recent_brains import recent_brains
from game.ui.scene import Push, Scene, Transition
from game.ui.widgets.rows import Item
from game.world.jobs import stop_if_cancelled
from game.world.numerals import short

Opened = Callable[[LevelEntry, Trainer, Solution], Transition]
_LIST_WIDTH = 480


def open_brain(context: Context, entry: LevelEntry, path: Path, then: Opened) -> Scene:
    """If the brain learned some other level, the user is told how it differs, and chooses."""
    seed = context.visit_seed()

    def load() -> Callable[[], Transition]:
        turbo.load_if_ready()
        level = with_walls_of(entry.level, brains.read_label(path).level)
        solution = prepared(solve_entry(LevelEntry(level, entry.path), seed))
        try:
            brain = brains.load_brain(path, solution.table)
        except brains.ChangedLevelError as error:
            return partial(ask, str(error).removeprefix(f"{path}: ").partition(";")[0], solution)
        return partial(then, entry, Trainer.resume(brain, seed), solution)

    def on_its_own_level() -> Callable[[], Transition]:
        brain = brains.load_brain(path)
        own = LevelEntry(brain.table.level)
        return partial(then, own, Trainer.resume(brain, seed), prepared(solve(brain.table)))

    def carried_over(solution: Solution) -> Callable[[], Transition]:
        trainer = Trainer.resume(brains.load_brain(path), seed)
        trainer.move_to(solution.table)
        return partial(then, entry, trainer, solution)

    def chore(work: Callable[[], Callable[[], Transition]]) -> Scene:
        return Loading(context, path.name, work, lambda go_on: go_on())

    def ask(difference: str, solution: Solution) -> Transition:
        text = (
            f"{path.name}: {difference}. It can be opened on the level that it learned, or be "
            "carried over to this one, keeping what it knows of the states that both share."
        )
        choices = {
            "Open its own level": lambda: Push(chore(on_its_own_level)),
            "Carry it over": lambda: Push(chore(partial(carried_over, solution))),
            "Cancel": None,
        }
        return Push(Confirm(context, "The level has changed", text, choices))

    return chore(load)


def pick_brain(
    context: Context, entry: LevelEntry, then: Callable[[Path], Transition]
) -> Transition:
    """This level's brains come first, and the newest first among them."""

    def list_them() -> list[Item]:
        recent = recent_brains()
        found = []
        for path in brains.saved_brains() + recent:
            stop_if_cancelled()
            try:
                label, made = brains.read_label(path), path.stat().st_mtime
            except OSError as error:
                found.append(
                    (
                        2,
                        0.0,
                        Item(path.name, partial(then, path), detail="damaged", help=str(error)),
                    )
                )
                continue
            kept = "kept" if path in recent else "saved"
            when = time.strftime("%d %b %H:%M", time.localtime(made))
            item = Item(
                f"{label.level.name or 'Untitled'}: {traits_of(label.settings).title}",
                partial(then, path),
                detail=f"{short(label.progress.steps)} steps, {kept} {when}",
                help=str(path),
            )
            found.append((int(label.level.name != entry.level.name), -made, item))
        return [item for *_, item in sorted(found, key=lambda each: each[:2])]

    def show(items: list[Item]) -> Transition:
        if not items:
            text = f"There are none yet. Those that you save go in {brains.brains_folder()}"
            return Push(Message(context, "Load a brain", text))
        return Push(Pick(context, "Load a brain", items, width=_LIST_WIDTH))

    return Push(Loading(context, "Brains", list_them, show))
