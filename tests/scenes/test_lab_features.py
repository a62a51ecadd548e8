"""The lab with agents that keep weights, and on levels that are too large for a table."""

import csv
import re

import numpy as np
import pytest

from game.learn.features.moves import FEATURES
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.learn.training.feature_brain import FeatureBrain
from game.scenes.lab.watch import WatchScreen
from game.store import brains
from game.world import compile as compiling
from game.world.compile import open_world
from game.world.level import Level
from game.world.table import Table

MAZE = Level(
    name="Maze",
    grid=("S.TTTTTT", ".#T##T#T", "TTTTTTTT", "T#T##.#.", "TTT....E"),
    patrols=(((4, 4), (5, 4)),),
)
OTHER = Level(name="Other", grid=("TTTT.S", "T##T#T", "TTTTTT", "E.#TTT"))
WITH_WEIGHTS = ("linear-q", "reinforce", "dqn")
NUMBER = r"-?[\d.]+"


@pytest.fixture(autouse=True)
def no_numba(monkeypatch):
    monkeypatch.setenv("TRICK_OR_RETREAT_TURBO", "0")


def trained(game, level, agent=None, steps=1_500):
    screen = game.open("train", level, agent=agent and Settings(agent))
    game.press("p")
    screen.run.train(60, steps, None)
    game.until(lambda: getattr(screen.run.timeline.verdict, "steps", 0) >= steps)
    return screen


def point_at(game, screen, cell):
    game.move(screen.boards.pane.view.camera.centre_of(cell))


def sum_on_screen(game):
    """The rows of (feature, weight, term), and their total."""
    rows = re.findall(rf"({NUMBER}) × ({NUMBER}) = ({NUMBER}) ", game.text)[: len(FEATURES)]
    total = re.search(rf"another move \w+ ({NUMBER})", game.text)[1]
    return np.array(rows, float), float(total)


def saved(level, agent="linear-q", steps=3_000):
    trainer = Trainer(open_world(level), Settings(agent))
    trainer.advance(steps)
    return trainer.brain, brains.save_brain(trainer.brain)


def test_with_no_table_it_trains_weights_and_says_that_it_samples(game):
    screen = trained(game, MAZE)
    assert screen.run.trainer.agent.name == "linear-q"
    game.press("4", "t", "3", "c")
    text = game.text
    assert "in 20 sampled runs" in text
    assert "too large to solve" in text
    assert all(name in text for name in FEATURES)
    point_at(game, screen, (1, 0))
    assert not re.search("[Ee]xact|optimal|True|[Ll]earned|★", text + game.text)


def test_the_editor_opens_training_on_a_level_with_no_table(game):
    game.open("edit", MAZE)
    game.press("f6")
    game.until(lambda: "It keeps 6 weights" in game.text)


def test_the_picker_says_that_a_table_does_not_fit(game):
    screen = trained(game, MAZE, steps=60)
    game.press("g", "enter")
    assert "too many states for a table" in game.text
    game.click("does not fit")
    assert "needs a row for every state" in game.text
    assert screen.run.trainer.agent.name == "linear-q"


@pytest.mark.parametrize("agent", WITH_WEIGHTS)
@pytest.mark.parametrize("level", [MAZE, "gridworld"], ids=["no table", "table"])
def test_every_move_is_a_sum_that_adds_up(game, agent, level):
    screen = trained(game, level, agent)
    point_at(game, screen, screen.session.solution.world.cell_of(screen.run.trainer.loop.state))
    values = screen.run.trainer.brain.action_values(screen.boards.inspected)
    totals = []
    for _ in values:
        rows, total = sum_on_screen(game)
        assert rows[:, 0] * rows[:, 1] == pytest.approx(rows[:, 2], rel=2e-3, abs=2e-3)
        assert rows[:, 2].sum() == pytest.approx(total, abs=2e-3 * abs(rows).max())
        totals.append(total)
        game.press("x")
    assert sorted(totals) == pytest.approx(sorted(values), rel=1e-3, abs=1e-4)
    assert ("this move's weight" in game.text) == (agent == "dqn")
    assert ("True value" in game.text) == (level != MAZE and agent != "reinforce")


def test_a_step_of_linear_q_is_explained_with_its_own_numbers(game):
    screen = trained(game, MAZE)
    before = screen.run.trainer.brain.arrays["weights"].copy()
    game.press("space")
    rows, total = sum_on_screen(game)
    gain = float(re.search(rf"× error = ({NUMBER}),", game.text)[1])
    assert rows[:, 1] == pytest.approx(before, rel=1e-3, abs=1e-4)
    assert total == pytest.approx(screen.run.step.updates[0].old, rel=1e-3)
    change = screen.run.trainer.brain.arrays["weights"] - before
    assert change == pytest.approx(gain * rows[:, 0], rel=2e-3)


@pytest.mark.parametrize(("agent", "words"), [("dqn", "stored moves"), ("reinforce", "episode")])
def test_the_others_say_when_they_learn(game, agent, words):
    trained(game, MAZE, agent, 300)
    game.press("space")
    assert words in game.text


def test_pointing_at_a_bar_gives_its_meaning(game):
    trained(game, MAZE, steps=60)
    for name, meaning in FEATURES.items():
        game.move(name)
        assert meaning in game.text


@pytest.mark.parametrize("agent", WITH_WEIGHTS)
def test_the_arrows_are_the_brains_own_in_any_slice(game, agent):
    screen = trained(game, MAZE, agent)
    for key in ("space", "]", "[", ","):
        game.press(key)
        game.wait(1)
        part = screen.boards.pane.slice
        assert len(part.states) > 5
        assert np.array_equal(part.best, screen.view.shown.brain.greedy(part.states))


@pytest.mark.parametrize("mode", ["train", "watch"])
def test_weights_open_on_another_level_with_no_question(game, mode):
    brain, path = saved(MAZE)
    screen = game.open(mode, OTHER, brain=path)
    shown = screen.view.shown.brain
    assert shown.world.level.name == "Other"
    assert shown.arrays["weights"] == pytest.approx(brain.arrays["weights"])
    assert "trained on “Maze”" in game.text


def test_weights_are_listed_for_any_level_and_reach_its_exit(game):
    saved(MAZE)
    trained(game, "gridworld", steps=10)
    game.press("ctrl+o")
    game.settle()
    game.click("Maze: Linear Q (any level)")
    game.settle()
    game.press("f7")
    screen = game.settle()
    assert isinstance(screen, WatchScreen)
    assert "trained on “Maze”" in game.text
    screen.watching.set_speed(1_000)
    game.until(lambda: screen.watching.tally.exits)


def test_the_race_is_handed_the_weights(game):
    trained(game, MAZE)
    game.press("f5")
    game.settle()
    assert "Linear Q" in game.text
    assert not hasattr(game.scene, "session")


def test_the_export_has_weights_and_calls_no_sample_exact(game):
    screen = trained(game, MAZE)
    game.press("ctrl+e")
    game.settle()
    sheets = {
        path.stem.rpartition("-")[2]: list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        for path in (game.context.folder / "exports").iterdir()
    }
    weights = [float(row["weight"]) for row in sheets["weights"]]
    assert weights == pytest.approx(screen.run.trainer.brain.arrays["weights"])
    assert not any(row["greedy_value"] or row["optimal_value"] for row in sheets["curve"])
    assert "20" in {row["sampled_runs"] for row in sheets["curve"]}


@pytest.mark.parametrize("agent", ["linear-q", "q-learning"])
def test_an_edit_past_the_table_and_back(game, monkeypatch, agent):
    monkeypatch.setattr(compiling, "TABLE_STATES", 10)
    screen = trained(game, Level(grid=("S..#TT", "..E#TT")), agent, 200)
    session = screen.session
    game.press("e")
    for has_table in (False, True)[: 1 + (agent == "linear-q")]:
        game.click(screen.boards.pane.view.camera.centre_of((3, 0)))
        game.until(lambda: session.level is session.solution.world.level)
        if agent == "q-learning":
            assert "too large for Q-learning's table" in game.text
        else:
            assert isinstance(session.solution.world, Table) == has_table
            assert screen.run.trainer.brain.arrays["weights"].any()
        game.press("space")


def test_beside_a_table_the_weights_stay_in_view(game):
    screen = trained(game, "gridworld", steps=10)
    game.press("b")
    game.until(lambda: "Linear Q" in game.text or game.press("down"))
    game.click("Linear Q")
    game.settle()
    game.wait(1)
    game.press("p")
    assert isinstance(screen.session.runs[1].trainer.brain, FeatureBrain)
    assert "B: Linear Q" in game.text
    game.move("ghost ahead")
    assert FEATURES["ghost ahead"] in game.text


def test_it_is_told_that_its_features_cannot_see_the_timer(game):
    trained(game, "dog", "linear-q")
    assert "features cannot see the timer" in game.text


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_weights_that_run_away_are_shown_and_explained(game):
    screen = game.open("train", MAZE, agent=Settings("linear-q"))
    screen.run.trainer.brain.arrays["weights"][:] = 1e200
    game.press("p", "space", "c", "space", "right", "1")
    game.move((0, 0))
    screen.session.set_speed(100)
    game.until(lambda: "run away" in game.text)
