import random
import time

import numpy as np
import pytest

from game.learn.agents.registry import AGENTS
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.play.lab import timeline
from game.play.lab.edits import with_exit_moved, with_wall_toggled
from game.play.lab.explanation import explain
from game.play.lab.pace import FLAT_OUT, SPEEDS, STROLL
from game.play.lab.route import greedy_route
from game.play.lab.session import TrainingSession
from game.play.lab.slices import Slice, caption_of
from game.play.lab.watching import Watching
from game.store.levels import open_entry
from game.world.level import Level, LevelError
from game.world.state import Situation
from game.world.tiles import Tile, TileKind

FRAME, AMPLE = 1 / 60, 10.0


def session_of(level, *agents, seed=0):
    solution = solve_level(open_entry(level).level if isinstance(level, str) else level, seed)
    return TrainingSession(
        solution, *(Trainer(solution.table, a, seed) for a in agents or [Settings()])
    )


def run_until(session, condition, frames=5_000, budget=AMPLE):
    for _ in range(frames):
        if condition():
            return
        session.update(FRAME, budget)
    raise AssertionError("it never happened")


def assert_same(brain, other):
    assert brain.progress == other.progress
    for name in brain.copy().arrays:
        assert np.array_equal(brain.arrays[name], other.arrays[name]), name


@pytest.mark.parametrize("agent", AGENTS)
def test_speed_and_slicing_never_change_a_result(agent):
    session = session_of("russell-norvig", Settings(agent), Settings("sarsa"), seed=3)
    dice = random.Random(agent)
    for _ in range(25):
        dice.choice(
            [
                session.step,
                session.finish_episode,
                lambda: session.scrub_by(-2),
                lambda: session.set_speed(dice.choice(SPEEDS)),
                lambda: session.set_speed(dice.choice(SPEEDS)),
            ]
        )()
        for _ in range(3):
            session.update(dice.random() / 10, dice.random() / 2_000)
    for run in session.runs:
        run.trainer.advance(0)
        straight = Trainer(session.solution.table, run.trainer.settings, 3)
        stop = run.timeline.stops[len(run.timeline.stops) // 2]
        straight.advance(stop.steps)
        assert_same(stop.kept[0], straight.brain)
        assert stop.value == straight.brain.greedy_value()
        straight.advance(run.trainer.steps - stop.steps)
        assert straight.steps > 0
        assert_same(run.trainer.brain, straight.brain)


def test_a_speed_is_that_many_steps_a_second_for_each_agent():
    session = session_of("cliff", Settings(), Settings("dyna-q"))
    session.set_speed(300)
    for _ in range(60):
        session.update(FRAME, AMPLE)
    assert [run.trainer.steps for run in session.runs] == [300, 300]


@pytest.mark.parametrize("name", ["billy", "gridworld", "mansion", "dog"])
def test_left_alone_it_learns_within_seconds_and_then_strolls(name):
    session = session_of(name)
    assert session.rate == STROLL
    run_until(session, lambda: session.rate == FLAT_OUT or session.is_done, frames=9 * 60)
    run_until(session, lambda: session.is_done, budget=0.012)
    assert session.rate == STROLL
    run = session.runs[0]
    assert run.learned
    assert run.timeline.verdict.value >= 0.98 * session.solution.start_value


def test_learned_is_not_claimed_for_an_agent_that_has_not():
    session = session_of("billy", Settings("random"))
    session.set_speed(3_000)
    run_until(session, lambda: session.runs[0].trainer.steps > 500)
    assert not any(moment.learned for moment in session.runs[0].timeline.moments)


@pytest.mark.parametrize("speed", [10, 1_000, FLAT_OUT])
def test_it_pauses_after_exactly_the_episodes_asked_for(speed):
    session = session_of("gridworld", Settings("td-value"), Settings())
    session.speed, session.pause_after = speed, 3
    run_until(session, lambda: session.paused)
    assert [run.trainer.episodes for run in session.runs] == [3, 3]
    session.finish_episode()
    run_until(session, lambda: not session.is_running)
    assert [run.trainer.episodes for run in session.runs] == [4, 4]


def test_a_walk_back_cannot_hold_up_a_run_that_has_become_too_fast_to_show_it():
    session = session_of("gridworld", Settings("td-value"), Settings(epsilon=0))
    walker, other = session.runs
    while not walker.walking_back:
        walker.take_step()
    session.speed, session.pause_after = 1_000, 1
    run_until(session, lambda: session.paused)
    assert other.trainer.episodes == 1


def test_the_timeline_stays_in_its_memory_and_keeps_both_ends(monkeypatch):
    session = session_of("billy")
    run = session.runs[0]
    monkeypatch.setattr(timeline, "MOST_BYTES", 10 * run.trainer.brain.copy().nbytes)
    monkeypatch.setattr(timeline, "MOST_MOMENTS", 40)
    run.train(AMPLE, 20_000, None)
    run.catch_up()
    steps = [stop.steps for stop in run.timeline.stops]
    assert (len(steps), steps[0], steps[-1]) == (10, 0, 20_000)
    assert len(run.timeline.moments) == 40


def test_the_timeline_of_a_campaign_level_takes_little_memory():
    run = session_of("mansion-05").runs[0]
    for _ in range(60):
        run.timeline.record(run.trainer.brain.copy(), run.solution)
    assert run.timeline.nbytes <= timeline.USUAL_BYTES
    assert 30 <= len(run.timeline.stops) < 70


def test_a_brain_too_large_for_the_timeline_is_kept_only_once(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_BYTES", 1)
    session = session_of("billy")
    run = session.runs[0]
    run.train(AMPLE, 500, None)
    session.scrub_by(-1)
    assert [stop.steps for stop in run.timeline.stops] == [500]
    assert session.shown(run)[0].brain.progress.steps == 500


def test_a_large_table_is_measured_by_a_job_to_the_same_value():
    session = session_of(Level(grid=("S" + "." * 19, *["." * 20] * 18, "." * 19 + "E")))
    run = session.runs[0]
    run.train(AMPLE, 120, None)
    assert run.timeline.verdict is None
    session.toggle_pause()
    while not all(moment.measured for moment in run.timeline.moments) or not run.timeline.is_free:
        session.update(FRAME, AMPLE)
        time.sleep(0.001)
    assert run.timeline.verdict.steps == 120
    assert run.timeline.verdict.value == run.trainer.brain.greedy_value()


@pytest.mark.parametrize("agent", ["td-value", "monte-carlo"])
def test_a_walk_back_shows_one_update_at_a_time(agent):
    session = session_of("billy", Settings(agent), seed=1)
    run = session.runs[0]
    while not run.walking_back:
        before = run.trainer.brain.arrays["v" if agent == "td-value" else "q"].copy()
        session.step()
    assert np.array_equal(run.now().brain.arrays["v" if agent == "td-value" else "q"], before)
    steps = run.trainer.steps
    for update in run.step.updates:
        session.step()
        brain = run.now().brain
        if update.action is None:
            assert brain.state_values(update.state) == update.new
        else:
            assert brain.action_values(update.state)[update.action] == update.new
        assert run.now().update == update
    assert (run.trainer.steps, run.walking_back) == (steps, False)


@pytest.mark.parametrize(
    "agent", [name for name, agent in AGENTS.items() if agent.traits.next_value]
)
def test_the_sums_of_an_explanation_add_up(agent):
    session = session_of("russell-norvig", Settings(agent))
    run, checked = session.runs[0], 0
    for _ in range(150):
        session.step()
        for each in explain(run.now()).sums:
            if each.result.startswith("="):
                value = eval(each.numbers.replace("×", "*").replace("−", "-"))
                assert value == pytest.approx(float(each.result[1:]), abs=0.01)
                checked += 1
    assert checked > 10


def test_an_arrow_is_wrong_only_if_it_loses_value():
    session = session_of("frozen-lake-8x8", Settings("value-iteration"))
    trainer, everything = session.runs[0].trainer, range(session.solution.table.n_states)
    trainer.advance(episodes=3)
    assert Slice(trainer.brain, session.solution, everything).wrong.any()
    trainer.advance(episodes=1_000)
    part = Slice(trainer.brain, session.solution, everything)
    assert not part.wrong.any()
    assert (part.best.sum(axis=1) > 1).any()


def test_the_greedy_route_is_the_agents_own():
    session = session_of("cliff")
    trainer = session.runs[0].trainer
    assert greedy_route(trainer.brain) == []
    trainer.advance(30_000)
    assert len(greedy_route(trainer.brain)) == 13


def test_a_caption_names_all_that_is_not_position():
    table = solve_level(Level(grid=("STKME",), mess_every=6, patrols=(((0, 0),) * 4,))).table
    assert caption_of(table, Situation(frozenset({(1, 0)}), False, 2)) == (
        "1 candy held, no key, 4 ticks to mess, patrol step 3 of 12"
    )


def test_edits_mean_the_same_whatever_the_legend_says():
    level = Level(grid=("S~#E",), legend={"#": Tile(TileKind.TREAT), ".": Tile(TileKind.PIT)})
    walled = with_wall_toggled(level, (1, 0), level)
    assert walled.tile_at((1, 0)).tile is TileKind.WALL
    assert with_wall_toggled(walled, (1, 0), level).grid == level.grid
    assert with_exit_moved(level, (3, 0), (1, 0)).grid == ("SE#~",)
    with pytest.raises(LevelError, match="plain floor"):
        with_wall_toggled(level, (0, 0), level)


def test_the_tally_agrees_with_the_exact_value_at_any_speed():
    session = session_of("russell-norvig", Settings("value-iteration"))
    trainer = session.runs[0].trainer
    trainer.advance(episodes=50)
    slow, fast = (Watching(trainer.brain, session.solution, 5) for _ in range(2))
    fast.set_speed(10_000)
    fast.update(1, AMPLE)
    for _ in range(10_000):
        slow.step()
    assert slow.tally == fast.tally
    assert fast.tally.exits + fast.tally.falls == fast.tally.runs > 1_000
    mean = fast.tally.discounted / fast.tally.runs
    assert mean == pytest.approx(trainer.brain.greedy_value(), abs=0.03)
