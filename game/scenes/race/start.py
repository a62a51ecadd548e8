"""The ways into the race."""

from functools import partial
from pathlib import Path

from game.learn.training.brain import Brain
from game.scenes.context import Context
from game.scenes.loading import Loading
from game.scenes.race.demo import Demo, prepare_demo
from game.scenes.race.flow import RaceFlow
from game.store.levels import LevelEntry
from game.ui.scene import Scene


def open_race(context: Context, entry: LevelEntry, brain: Brain | Path | None = None) -> Scene:
    work = partial(RaceFlow.prepare, context, entry, context.visit_seed(), brain)
    return Loading(context, entry.title, work, RaceFlow.select)


def open_demo(context: Context) -> Scene:
    seed = context.visit_seed()
    return Loading(
        context, "", partial(prepare_demo, seed), lambda made: Demo(context, *made, seed)
    )
