import csv
import re

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.learn.agents.registry import AGENTS
from game.learn.agents.traits import Traits
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.play.lab.explanation import explain, figure
from game.play.lab.session import TrainingSession
from game.scenes.lab import training
from game.scenes.lab.board import q_table_view
from game.scenes.lab.frame_budget import PaintCache
from game.scenes.lab.panels.curves import CurveChart
from game.scenes.lab.panels.side import DETAIL
from game.scenes.lab.training import TrainingScreen
from game.scenes.lab.watch import WatchScreen
from game.store import brains
from game.store.levels import open_entry
from game.store.recent_brains import recent_brains
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.overlays.arrows import SIZES, arrow_stamp
from game.ui.overlays.numbers import cell_number
from game.ui.overlays.scale import ramp
from game.world.compile import compile_level
from game.world.level import Level
from game.world.state import Situation
from game.world.table import DOWN, RIGHT
from game.world.tiles import TileKind


@pytest.fixture(autouse=True)
def no_numba(monkeypatch):
    monkeypatch.setenv("TRICK_OR_RETREAT_TURBO", "0")


def trained(game, level, steps, *, auto=True):
    """The training screen, paused after this many steps. By default every setting is on auto."""
    screen = game.open("train", level)
    if auto:
        screen.session.restart_with(Settings())
    screen.run.train(10, steps - screen.run.trainer.steps, None)
    game.press("p")
    return screen


def centre(screen, cell):
    return screen.boards.pane.view.camera.centre_of(cell)


def texts_in(drawn, rect):
    return [text for text, place in drawn if rect.contains(place)]


def choose_agent(game, title):
    game.press("g", "enter")
    game.until(lambda: title in game.text or game.press("down"))
    game.click(title)
    game.press("escape")


def saved_brain(level, steps=2_000, seed=0):
    trainer = Trainer(compile_level(open_entry(level).level, seed))
    trainer.advance(steps)
    return trainer.brain, brains.save_brain(trainer.brain)


def test_it_starts_learning_by_itself_and_says_when_it_has_learned(game):
    screen = game.open("train", "billy")
    game.wait(0.5)
    assert screen.run.trainer.steps > 0
    assert "Warmth" in game.text
    assert "Learned" not in game.text
    game.wait(7)
    assert "Learned" in game.text
    assert "Its arrows are worth 5; the best is 5" in game.text
    game.press("escape")
    assert not isinstance(game.scene, TrainingScreen)


def test_the_numbers_on_the_board_are_the_tables(game):
    screen = trained(game, "russell-norvig", 3_000)
    brain, camera = screen.run.trainer.brain, screen.boards.pane.view.camera
    game.press("c")
    values = game.drawn()
    game.press("1", "2")
    wedges = game.drawn()
    for state in range(brain.table.n_states):
        rect = camera.rect_of(brain.table.cell_of(state))
        assert texts_in(values, rect) == [cell_number(float(brain.state_values(state)), roomy=True)]
        expected = [
            *map(cell_number, brain.action_values(state)),
            cell_number(int(brain.visits(state))),
        ]
        assert texts_in(wedges, rect) == expected


def test_a_cells_colour_is_its_values_place_on_the_legends_scale(game):
    screen = trained(game, "billy", 3_000)
    game.press("c", "v")
    brain, pane = screen.run.trainer.brain, screen.boards.pane
    assert "≤5" in game.text
    assert "≥10" in game.text
    for state in set(range(brain.table.n_states)) - {screen.run.trainer.loop.state}:
        drawn = game.context.window.canvas.get_at(
            pane.view.camera.centre_of(brain.table.cell_of(state))
        )
        expected = ramp()[round(max(0, brain.state_values(state) - 5) / 5 * (len(ramp()) - 1))]
        assert np.abs(np.array(drawn[:3]) - expected).max() < 28


def test_arrows_point_along_the_greedy_moves(game):
    screen = trained(game, "billy", 3_000)
    brain, camera = screen.run.trainer.brain, screen.boards.pane.view.camera
    ranked = np.sort(brain.action_values(), axis=1)
    single = np.flatnonzero(ranked[:, -1] - ranked[:, -2] > 0.01)
    assert len(single) > 5
    for state in set(single.tolist()) - {screen.run.trainer.loop.state}:
        picture = game.context.window.canvas.subsurface(
            camera.rect_of(brain.table.cell_of(state)).inflate(-12, -12)
        )
        white = (pygame.surfarray.array3d(picture) == palette.WHITE).all(axis=2)
        x, y = np.nonzero(white)
        # The head is the heavy end, and the widest part lies just behind it.
        along = x if np.ptp(x) > np.ptp(y) else y
        counts = np.bincount(along - along.min())
        forwards = counts[-1] < counts[0]
        action = (RIGHT if forwards else 3) if along is x else (DOWN if forwards else 0)
        assert action == brain.greedy(state).argmax()


@pytest.mark.parametrize("size", [16, 20, 24, 32, 48, 80])
def test_tied_arrows_never_touch(size):
    for actions in range(1, 32):
        for grade in (0, SIZES - 1):
            stamp = arrow_stamp(size, actions, grade, palette.WHITE)
            bright = pygame.mask.from_threshold(stamp, palette.WHITE, (150, 150, 150))
            assert len(bright.connected_components()) == actions.bit_count()


def test_an_arrow_hides_neither_the_dogs_bed_nor_itself_under_the_dog(game):
    screen = trained(game, "dog", 5_000)
    pane, canvas = screen.boards.pane, game.context.window.canvas
    bed, dog = (0, 0), screen.view.shown.brain.table.cell_of(screen.run.trainer.loop.state)
    assert bed != dog

    def pixels(cell, margin):
        place = pane.view.camera.rect_of(cell).inflate(-margin, -margin)
        return pygame.image.tobytes(canvas.subsurface(place), "RGB")

    game.frames(1, 0)
    middles, wholes = [pixels(c, 50) for c in (bed, dog)], [pixels(c, 0) for c in (bed, dog)]
    screen.boards.show("arrows", False)
    game.frames(1, 0)
    assert middles == [pixels(cell, 50) for cell in (bed, dog)]
    assert all(whole != pixels(cell, 0) for whole, cell in zip(wholes, (bed, dog), strict=True))


def test_blue_ice_that_was_never_tried_does_not_look_like_a_value(game):
    screen = trained(game, "billy", 0)
    game.press("c", "v")
    drawn = game.context.window.canvas.get_at(centre(screen, (2, 2)))
    assert np.abs(np.array(drawn[:3]) - palette.PANEL_LIGHT).max() < 28


def test_a_campaign_board_fills_the_width_and_z_comes_back_to_it(game):
    screen = trained(game, Level(grid=("S" + "." * 19, *["." * 20] * 7, "." * 19 + "E")), 0)
    camera, sizes = screen.boards.pane.view.camera, []
    for _ in range(5):
        sizes.append(camera.cell_size)
        game.press("z")
    assert sizes == [20, 32, 48, 64, 20]


def test_two_campaign_boards_both_show_whole(game):
    screen = trained(game, "mansion-05", 0)
    game.press("b", "enter")
    cameras = [pane.view.camera for pane in screen.boards.panes]
    assert [(camera.cell_size, camera.scrolls) for camera in cameras] == [(12, False)] * 2


def test_visit_counts_wait_for_room_beside_the_action_values(game):
    screen = trained(game, "mansion", 500)
    game.press("1", "2")
    assert screen.boards.pane.view.camera.cell_size == 48
    assert "Z zooms in for visits" in game.text


@pytest.mark.parametrize(
    "agent", [name for name, agent in AGENTS.items() if agent.traits.next_value]
)
def test_every_sum_that_is_shown_comes_out_on_paper(agent):
    solution = solve_level(open_entry("russell-norvig").level)
    session, checked = TrainingSession(solution, Trainer(solution.table, Settings(agent))), 0
    for _ in range(80):
        session.step()
        for each in explain(session.runs[0].now()).sums:
            if each.result.startswith("="):
                terms = [abs(float(n)) for n in re.findall(r"[\d.]+(?:e-\d+)?", each.numbers)]
                value = eval(each.numbers.replace("×", "*").replace("−", "-"))
                assert value == pytest.approx(float(each.result[2:]), abs=2e-3 * max(terms))
                checked += 1
    assert checked > 20
    assert figure(0.00032) == "0.00032"


def test_a_poor_score_beside_learned_is_put_down_to_exploring(game):
    screen = trained(game, "billy", 3_000)
    share = round(100 * screen.run.trainer.task.epsilon)
    assert "✓ Learned, still exploring" in game.text
    assert "Practice score" in game.text
    assert f"still makes {share}% of its moves by chance" in game.text
    screen.session.change(screen.run, Settings(epsilon=0))
    game.frames()
    assert "✓ Learned" in game.text
    assert not re.search("still exploring|Practice|by chance", game.text)


def test_a_scouting_move_is_not_called_a_move_by_chance(game):
    screen = trained(game, "billy", 0)
    while not screen.run.trainer.loop.scout.active:
        screen.run.take_step()
    game.press("space")
    assert "Scouting!" in game.text
    assert "Explored: scouting" in game.text


def test_a_whole_run_that_falls_short_always_gets_a_sentence(game, monkeypatch):
    monkeypatch.setattr(Traits, "default_steps", lambda agent, table: 50)
    screen = trained(game, "dog", 49)
    assert "A whole run" not in game.text
    game.press("space")
    assert "short of the best: start again with Prioritised sweeping" in game.text
    screen.session.change(screen.run, Settings("sarsa"))
    game.frames()
    assert "A whole run" not in game.text
    screen.run.train(10, 50, None)
    game.frames()
    assert "start again with Prioritised sweeping" in game.text


def test_the_tally_has_only_what_can_happen_and_explains_a_cut_off(game):
    game.open("watch", "dog", brain=saved_brain("dog")[1])
    game.press(*"+++++")
    game.until(lambda: game.scene.watching.tally.runs and game.scene.ready)
    assert "A run stops after 120 moves" in game.text
    game.open("watch", "mansion", brain=saved_brain("mansion")[1])
    assert "Reached the exit" in game.text
    assert "Fell in a hole" not in game.text


def test_a_loaded_brains_chart_begins_where_it_was_loaded(game):
    brain, path = saved_brain("billy")
    screen = game.open("train", "billy", brain=path)
    chart = CurveChart(screen.session, "score")
    chart.update(0, screen.progress.corner, by_steps=False, has_time=True)
    assert chart.plot.x.low == brain.progress.episodes > 0


def test_a_picture_kept_between_steps_is_the_one_that_would_be_painted(game):
    screen = game.open("train", "mansion")
    game.press("c", "3", "4")
    screen.session.set_speed(10)
    pane, canvas = screen.boards.pane, game.context.window.canvas
    for _ in range(40):
        game.frames()
        kept = pygame.image.tobytes(canvas.subsurface(pane.rect), "RGB")
        pane._board = PaintCache()
        game.frames(0)
        assert kept == pygame.image.tobytes(canvas.subsurface(pane.rect), "RGB")


def test_pointing_or_the_arrow_keys_inspect_a_cell(game):
    screen = trained(game, "billy", 0)
    game.press("right")
    assert "Cell (0,0)" in game.text
    assert game.text.count("0.25") == 4
    game.press("right", "down")
    assert "never updated" in game.text
    screen.run.train(10, 3_000, None)
    game.move(centre(screen, (2, 3)))
    brain = screen.run.trainer.brain
    state = brain.table.state_at((2, 3), Situation())
    shown = texts_in(game.drawn(), DETAIL.inflate(2, 2))
    row = shown[shown.index("→ right") :][:5]
    tries, chance = brain.tries(state)[RIGHT], brain.chances(state)[RIGHT]
    value = figure(brain.action_values(state)[RIGHT])
    assert row == ["→ right", value, "★10", str(tries), f"{chance:.2f}"]


def test_a_single_step_shows_the_rule_with_its_numbers(game):
    screen = trained(game, "billy", 0)
    screen.session.change(screen.run, Settings(alpha=0.5, epsilon=0, initial_value=0))
    game.press("space")
    assert "Exploited" in game.text
    assert "= -1 + 1 × 0 = -1" in game.text
    assert "= 0 + 0.5 × (-1 − 0) = -0.5" in game.text
    screen.session.change(screen.run, Settings(epsilon=1))
    game.click("Step")
    assert "Explored" in game.text
    assert screen.run.trainer.steps == 2


def test_the_dogs_slice_follows_the_timer_or_the_users_pick(game):
    screen = trained(game, "dog", 0)
    assert "12 ticks to mess" in game.text
    game.press("space")
    game.wait(0.4)
    assert "11 ticks to mess (follows the hero)" in game.text
    assert "Mess in 11" in game.text
    assert "Action:" in game.text
    game.press("]", "]", "space")
    game.wait(0.4)
    assert "9 ticks to mess (your pick)" in game.text
    assert screen.boards.pane.slice.states == screen.session.solution.table.states_in(
        Situation(tick=3)
    )
    game.press("home")
    assert "10 ticks to mess" in game.text


def test_clicking_a_treat_shows_the_slice_in_which_it_is_held(game):
    screen = trained(game, "mansion", 0)
    game.click(centre(screen, (2, 0)))
    assert "1 candy held" in game.text


def test_the_table_shows_the_dogs_whole_q_table_with_the_update_lit(game, monkeypatch):
    screen = trained(game, "dog", 5_000)
    game.press("t", "space")
    card, brain, update = screen.boards.table, screen.run.trainer.brain, screen.run.step.updates[0]
    assert card.pages == 1
    assert texts_in(game.drawn(), card.rect) == [cell_number(update.new)]
    drawn = []
    monkeypatch.setattr(
        q_table_view,
        "draw_text",
        lambda *args, **style: drawn.append(args[1]) or draw_text(*args, **style),
    )
    game.press("page down")
    numbers = [cell_number(value) for value in brain.action_values().ravel()]
    assert [text for text in drawn if "," not in text][-len(numbers) - 1 : -1] == numbers


def test_every_agent_is_on_the_screen_and_those_that_read_the_rules_say_so(game):
    screen = trained(game, "billy", 0)
    game.press("1", "2", "3", "4", "5", "t")
    for agent in (each.traits for each in AGENTS.values()):
        choose_agent(game, agent.title)
        game.press("space", "space")
        assert screen.run.trainer.agent is agent
        assert ("(reads the rules)" in game.text) == agent.reads_rules


def test_settings_change_while_it_runs(game):
    screen = game.open("train", "mansion")
    screen.session.restart_with(Settings())
    game.press("g", "down", "right", "right")
    assert "Temperature" in game.text
    game.press("down", "enter")
    game.type("2")
    game.press("enter")
    assert "That will not do" in game.text
    game.type("0,37")
    game.press("enter")
    game.click("Sees position only")
    assert screen.run.trainer.settings == Settings(
        alpha=0.37, selection="softmax", position_only=True
    )
    steps = screen.run.trainer.steps
    game.wait(1)
    assert screen.run.trainer.steps > steps
    assert "it cannot see this" in game.text


def test_trouble_is_explained_in_a_sentence(game):
    screen = game.open("train", "cliff")
    screen.session.change(screen.run, Settings(discount=0))
    screen.run.train(10, 2_000, None)
    assert "A discount of 0 hides" in game.text


def test_the_timeline_shows_the_past_and_leaves_the_present_alone(game):
    screen = trained(game, "billy", 2_000)
    game.drag(game.find("now").move(-40, 0).center, game.find("Timeline").center)
    assert "The past, at step 0" in game.text
    assert not screen.view.shown.brain.known().any()
    game.click(screen.progress.corner.center)
    assert 500 < screen.session.past < 1_500
    game.press(",", "f7")
    assert game.settle().watching.brain.progress.steps == screen.session.past > 0
    game.press("escape", "p")
    assert screen.view.shown.brain.progress.steps >= 2_000


def test_a_wall_or_a_moved_exit_keeps_what_was_learned(game):
    screen = trained(game, "gridworld", 2_000)
    session = screen.session
    before = screen.view.shown.brain.action_values(0).copy()
    game.press("e")
    game.click(centre(screen, (1, 2)))
    game.drag(centre(screen, (3, 0)), centre(screen, (2, 0)))
    game.until(lambda: session.solution.table.level.find(TileKind.EXIT) == [(2, 0)])
    assert session.level.grid == ("..E.", ".#.O", "S#..")
    assert np.array_equal(screen.view.shown.brain.action_values(0), before)
    game.click(centre(screen, (1, 0)))
    game.until(lambda: "cannot be won" in game.text)
    assert session.level.grid[0] == "..E."


def test_a_huge_table_is_rebuilt_behind_a_screen_that_esc_cannot_close(game, monkeypatch):
    monkeypatch.setattr(training, "_QUICK_STATES", 0)
    screen = trained(game, "gridworld", 500)
    game.press("e")
    game.click(centre(screen, (1, 2)))
    game.until(lambda: game.scene is not screen)
    assert game.scene.back() is None
    assert game.settle() is screen
    assert screen.boards.pane.view.level.grid[2] == "S#.."


def test_it_learns_from_the_users_own_moves(game):
    screen = trained(game, "billy", 0)
    game.press("h", "down", "down", "right", "down", "right", "right")
    game.wait(2)
    trainer = screen.run.trainer
    assert (trainer.steps, trainer.loop.exits) == (6, 1)
    assert trainer.brain.action_values(trainer.world.state_at((2, 3), Situation()))[RIGHT] == 10
    assert "Your move" in game.text


def test_two_agents_start_level_and_the_cheater_teleports(game):
    screen = game.open("train", "billy")
    game.wait(1)
    game.press("b")
    game.click("Cheater")
    game.press("space", "space", "space")
    first, second = screen.session.runs
    assert first.trainer.steps == second.trainer.steps
    assert screen.boards.panes[1].hero.actor.position == second.trainer.world.cell_of(
        second.step.state
    )
    game.click(screen.boards.panes[1].header.center)
    assert "Teleported to" in game.text
    game.press("b")
    assert screen.session.runs == [second]


@pytest.mark.parametrize("way_out", ["escape", "r", "close"])
def test_unsaved_training_is_never_lost(game, way_out):
    screen = trained(game, "dog", 900)
    values = screen.view.shown.brain.action_values()
    game.close_window() if way_out == "close" else game.press(way_out)
    assert np.array_equal(brains.load_brain(recent_brains()[0]).action_values(), values)


def test_long_training_is_asked_about_and_a_kept_brain_loads_again(game):
    screen = game.open("train", "dog")
    game.press("-")
    game.frames(31, 1)
    game.press("escape")
    session = screen.session
    assert "This training is not saved" in game.text
    game.click("Go on")
    game.context.seed = 4
    game.open("train", "dog")
    game.press("ctrl+o")
    game.settle()
    game.press("enter")
    again = game.settle()
    assert again.run.trainer.steps == session.runs[0].trainer.steps
    assert again.session.level.grid == session.level.grid


def test_a_disk_that_refuses_is_reported_before_anything_is_lost(game, home):
    screen = trained(game, "billy", 100)
    home.mkdir(exist_ok=True)
    (home / "brains").write_text("in the way")
    game.press("escape")
    assert "Cannot save" in game.text
    game.press("enter")
    assert game.scene is screen


def test_a_brain_on_a_changed_level_says_so(game):
    brain, path = saved_brain("billy")
    changed = replace(brain.table.level, grid=("S...", ".O.O", "...O", "...E"))
    game.open("train", changed, brain=path)
    assert "differs from that in its grid" in game.text
    game.click("Carry it over")
    screen = game.settle()
    assert screen.session.level == changed
    assert np.array_equal(screen.view.shown.brain.action_values(0), brain.action_values(0))


@pytest.mark.parametrize("mode", ["train", "watch"])
def test_the_inspected_cell_does_not_follow_a_brain_to_a_smaller_level(game, mode):
    screen = game.open(mode, "cliff", brain=saved_brain("cliff")[1])
    game.move(centre(screen, (9, 1)))
    assert "(9,1)" in game.text
    game.drop(saved_brain("billy")[1])
    game.press("enter")
    assert game.settle().entry.level.width == 4
    assert "(9,1)" not in game.text


def test_a_damaged_brain_gets_one_line(game, tmp_path):
    screen = trained(game, "billy", 10)
    (tmp_path / "x.brain").write_text("junk")
    game.drop(tmp_path / "x.brain")
    game.settle()
    assert "not a brain file" in game.text
    game.press("enter")
    assert game.scene is screen


def test_exports_hold_the_real_numbers(game, home):
    screen = trained(game, "mansion", 3_000)
    screen.session.change(screen.run, Settings("sarsa"))
    game.press("space", "ctrl+e", "f12", "ctrl+s")
    brain, exports = screen.run.trainer.brain, home / "exports"

    def rows(pattern):
        return list(csv.DictReader(next(exports.glob(pattern)).read_text("utf-8-sig").splitlines()))

    table, curve = rows("*table.csv"), rows("*curve.csv")
    expected = np.where(brain.tried(), brain.action_values(), np.nan)[:, RIGHT]
    assert np.array_equal([float(row["q_right"] or "nan") for row in table], expected, True)
    assert [float(row["score"]) for row in curve if row["score"]] == list(
        screen.run.trainer.curve().scores
    )
    assert float(curve[-1]["greedy_value"]) == brain.greedy_value()
    assert pygame.image.load(next(exports.glob("*.png"))).size == (1280, 688)
    assert brains.read_label(brains.saved_brains()[0]).progress.steps == 3_001
    assert [row["agent"] for row in curve[-2:]] == ["q-learning", "sarsa"]


def test_watching_a_saved_brain_keeps_a_tally_and_leads_to_training(game):
    brain, path = saved_brain("billy")
    screen = game.open("watch", "billy", brain=path)
    game.press(*"++++")
    game.wait(1)
    runs = screen.watching.tally.runs
    assert runs > 20
    assert f"Reached the exit {runs} (100%)" in game.text
    assert "Mean score 5" in game.text
    game.press("f6")
    assert game.settle().run.trainer.steps == brain.progress.steps


def test_watching_with_no_brain_trains_one_first(game, monkeypatch):
    monkeypatch.setattr(Trainer, "default_steps", 20_000)
    game.open("watch", "billy")
    assert "learning the level first" in game.text
    game.until(lambda: isinstance(game.scene, WatchScreen) and game.scene.ready)
    assert "Learned" in game.text


def test_a_large_level_falls_back_from_arrows_to_colours(game):
    screen = game.open(
        "train", Level(grid=("S" + "." * 99, *["." * 100] * 98, "." * 99 + "E"), discount=0.5)
    )
    assert screen.boards.pane.view.camera.scrolls
    assert "Learned" not in game.text  # Though any policy is within 2% of the best here.
    game.press("z")
    assert "Z zooms in for arrows" in game.text
    game.press("t", "page down")
    assert screen.boards.table.pages > 10


def test_the_brain_on_show_can_be_raced_on_its_own_random_walls(game):
    screen = trained(game, "dog", 3_000)
    game.context.seed = 5
    game.press("f5")
    assert type(game.settle()).__module__.startswith("game.scenes.race")
    assert brains.read_label(recent_brains()[0]).fits(screen.session.level)


def test_a_brain_dropped_on_the_watch_screen_is_the_one_that_is_trained_further(game):
    brain, path = saved_brain("billy", 777)
    trained(game, "billy", 50)
    game.press("f7")
    game.settle()
    game.drop(path)
    game.press("f6")
    assert game.settle().run.trainer.steps == brain.progress.steps


def test_the_mouse_alone_reaches_the_overlays_and_the_speed(game):
    screen = game.open("train", "billy")
    game.click(screen.view.side.tabs.rect.move(20, 0).center)
    game.click("Wrong arrows")
    assert "wrong arrow at γ" in game.text
    game.click("Episode")
    game.until(lambda: not screen.session.is_running)
    assert screen.run.trainer.episodes == 1
    game.drag(screen.view.bar.speed.rect.center, game.find("Auto").center)
    assert "Flat out" in game.text
