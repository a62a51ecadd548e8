"""Saving, exporting and racing what a lab screen shows."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from game.learn.solver import Solution
from game.learn.training.brain import Brain
from game.play.lab import export_rows
from game.play.lab.agent_view import AgentView
from game.play.lab.terms import weighted
from game.play.lab.timeline import table_states
from game.play.lab.training_run import TrainingRun
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.scenes.loading import Loading
from game.store.brains import save_brain, short_name
from game.store.files import SaveError, free_path, write_atomic
from game.store.levels import LevelEntry
from game.store.recent_brains import keep_brain
from game.store.spreadsheets import write_csv
from game.ui.scene import Action, Push, Transition

T = TypeVar("T")
# The files of a table with no more states than this are written within a frame.
_QUICK_STATES = 1_000


def save(context: Context, *brains: Brain, then: Action) -> Transition:
    def done(paths: list[Path]) -> Transition:
        _report(context, *paths)
        return then()

    return _write(context, brains[0], lambda: [save_brain(brain) for brain in brains], done)


def keep(context: Context, brains: Sequence[Brain], then: Action) -> Transition:
    """Puts the brains among the recent ones before going on."""

    def done(paths: list[Path]) -> Transition:
        context.toast("Your earlier training is under More, Load a brain.")
        return then()

    return _write(context, brains[0], lambda: list(map(keep_brain, brains)), done, then)


def race(context: Context, brain: Brain) -> Transition:
    def keep_if_possible() -> None:
        with suppress(SaveError):  # The race needs no file, and the brain is still on show after.
            keep_brain(brain)

    def start(_: None) -> Transition:
        # The level as the brain knows it, with its random walls and any edits in place.
        return Push(routes.open_level(context, "race", LevelEntry(brain.world.level), brain))

    return _write(context, brain, keep_if_possible, start)


def export(context: Context, shown: AgentView, runs: Sequence[TrainingRun]) -> Transition:
    brain, solution = shown.brain, shown.solution
    sheets: dict[str, tuple[Sequence[str], Iterable[export_rows.Row]]] = {}
    if with_weights := weighted(brain):
        sheets["weights"] = export_rows.WEIGHTS_HEADER, export_rows.weight_rows(with_weights)
    elif isinstance(solution, Solution):
        header = export_rows.table_header(solution.table)
        sheets["table"] = header, export_rows.table_rows(brain, solution)
    else:
        context.toast("This level is too large for a table, so there is none to export.")
    if runs:
        sheets["curve"] = export_rows.curve_header(runs), export_rows.curve_rows(runs)

    def work() -> list[Path]:
        paths = [_export_path(context, brain, name, ".csv") for name in sheets]
        for path, sheet in zip(paths, sheets.values(), strict=True):
            write_csv(path, *sheet)
        return paths

    return _write(context, brain, work, lambda paths: _report(context, *paths)) if sheets else None


def export_picture(context: Context, brain: Brain, png: bytes) -> Transition:
    path = _export_path(context, brain, "view", ".png")
    return _write(context, brain, lambda: write_atomic(path, png), lambda _: _report(context, path))


def _export_path(context: Context, brain: Brain, what: str, suffix: str) -> Path:
    name = f"{brain.world.level.name[:20]} {short_name(brain)} {what}"
    return free_path(context.folder / "exports", name, suffix)


def _report(context: Context, *paths: Path) -> Transition:
    context.sound.play("save")
    context.toast(f"Saved {' and '.join(path.name for path in paths)} in {paths[0].parent}")
    return None


def _write(
    context: Context,
    brain: Brain,
    work: Callable[[], T],
    then: Callable[[T], Transition],
    regardless: Action | None = None,
) -> Transition:
    """If the disk refuses, it says why, and offers to do `regardless` all the same."""

    def attempt() -> T | SaveError:
        try:
            return work()
        except SaveError as error:
            return error

    def finish(result: T | SaveError) -> Transition:
        if not isinstance(result, SaveError):
            return then(result)
        context.sound.play("error")
        choices = {"Stay": None, "Lose it and go on": regardless} if regardless else {"OK": None}
        return Push(Confirm(context, "That could not be saved", str(result), choices))

    if 0 < table_states(brain.world) <= _QUICK_STATES:
        return finish(attempt())
    return Push(Loading(context, "Saving", attempt, finish))
