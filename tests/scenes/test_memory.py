"""A closed screen's tables are freed at once, with no help from the cycle collector."""

import gc
import weakref

import pytest

from game.learn.solver import solve_level
from game.ui.scene import Pop
from game.world.jobs import Job
from game.world.level import Level
from game.world.table import Table
from tests.monkey import DEEP_IN
from tests.scenes.racing import start_race

UNPLAYABLE = Level(grid=("SB.E",), discount=1, wait=True)


@pytest.fixture
def tables(monkeypatch):
    """A weak reference to each table that is made from now on."""
    made, make = [], Table.__init__

    def record(table, *args, **fields):
        make(table, *args, **fields)
        made.append(weakref.ref(table))

    monkeypatch.setattr(Table, "__init__", record)
    gc.disable()
    yield made
    gc.enable()


def screen(name, level, *keys):
    def reach(game):
        game.open(name, level)
        for key in (None, *keys):
            game.press(*[key] * bool(key))
            game.settle()
            game.wait(0.5)

    return reach


def paused_race(game):
    start_race(game, "billy")
    game.press("p")


WAYS = {
    "rivals": screen("race", "dog"),
    "paused race": paused_race,
    "demo": screen("demo", None),
    "endless": screen("endless", None, "enter"),
    "editor": screen("edit", "billy"),
    "editor's settings": screen("edit", "billy", "f3"),
    "editor's tile form": screen("edit", "billy", "t"),
    "editor's generator": screen("edit", "billy", "f4"),
    "editor's help": screen("edit", "billy", "f1"),
    "playtest": screen("edit", "billy", "f5"),
    "refusal": screen("race", UNPLAYABLE),
    "training": screen("train", "billy"),
    "training's tabs": screen("train", "billy", "g", "o", "t", "e"),
    "side by side": screen("train", "billy", "b", "enter", "f7", "o"),
    "watch": screen("watch", "billy"),
    "lesson": screen("lessons", None, "enter"),
    **{way.__name__: lambda game, way=way: way(game, "billy") for way in DEEP_IN},
}


# These leave `RivalTraining` on a cycle with its generator.
ON_A_CYCLE = {"rivals", "paused race", "demo", "endless", "playtest"}
ON_A_CYCLE |= {way.__name__ for way in DEEP_IN}


@pytest.mark.parametrize("way", WAYS)
def test_closing_a_screen_frees_its_tables(game, tables, way):
    if way in ON_A_CYCLE:
        pytest.xfail("a known cycle")
    WAYS[way](game)
    game.until(lambda: tables)
    while len(game.app.stack) > 1:
        game.app.apply(Pop())
    # A cancelled job lets go of its table a moment later.
    game.until(lambda: not any(table() for table in tables), timeout=10, dt=0)


def test_a_job_that_fails_unheard_frees_its_work(game, tables):
    job = Job(lambda: solve_level(UNPLAYABLE))
    game.until(lambda job=job: job.done)
    del job
    assert tables
    game.until(lambda: not any(table() for table in tables), timeout=10)
