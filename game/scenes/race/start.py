"""The ways into the race."""

from functools import partial
from pathlib import Path

from game.learn.settings import Settings
from game.learn.training.brain import Brain
from game.scenes.context import Context
from game.scenes.loading import Loading
from game.scenes.race.demo import Demo, prepare_demo
from game.scenes.race.flow import RaceFlow
from game.store.levels import LevelEntry
from game.ui.scene import Scene


def open_race(
    context: Context,
    entry: LevelEntry,
    brain: Brain | Path | None = None,
    agent: Settings | None = None,
) -> Scene:
    if agent:
        from game.scenes.lab.start import open_agent_race  # Other races need not wait for the lab.

        return open_agent_race(context, entry, agent)
    work = partial(RaceFlow.prepare, context, entry, context.visit_seed(), brain)
    return Loading(context, entry.title, work, RaceFlow.select)


def open_demo(context: Context) -> Scene:
    seed = context.visit_seed()
    return Loading(
        context, "", partial(prepare_demo, seed), lambda made: Demo(context, *made, seed)
    )
