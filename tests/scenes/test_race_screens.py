import re
from itertools import pairwise

import pytest

from game.learn.trainer import Trainer
from game.play.race.results import Result
from game.scenes.race.arena import BOARD
from game.scenes.race.demo import Demo
from game.scenes.race.pause import Pause
from game.scenes.race.scene import RaceScene
from game.store.brains import save_brain
from game.store.levels import built_in_entry, open_entry
from game.store.progress import campaign
from game.ui.layout import STAGE
from game.world.compile import compile_level
from game.world.level import Level, Rewards
from game.world.table import DOWN, RIGHT, UP, WAIT
from tests.driver import Driver
from tests.scenes.racing import KEYS, await_go, await_result, best_moves, play, start_race

FIELD = Level(grid=("S" + "." * 14 + "E", "..." + "#" * 13), name="Field")


def actions(scene):
    return [stride.action for stride in scene.race.player.log]


def under_way(game, level=FIELD):
    scene = start_race(game, level)
    game.wait(0.5)
    return scene


def win(game, level, *keys):
    play(game, best_moves(start_race(game, level, *keys)))
    return await_result(game)


@pytest.fixture
def heard(game, monkeypatch):
    sounds = []
    monkeypatch.setattr(game.context.sound, "play", sounds.append)
    return sounds


def test_a_key_starts_the_step_on_that_very_frame(game):
    scene = under_way(game)
    game.press("right")
    assert 0 < scene.arena.you.position[0] < 0.2


def test_quick_taps_are_all_kept_and_played_one_a_beat(game):
    scene = under_way(game)
    game.press("right", "d", "down", "pad right", "w")
    game.wait(1.5)
    assert actions(scene) == [RIGHT, RIGHT, DOWN, RIGHT, UP]
    assert [s.beat - scene.race.player.log[0].beat for s in scene.race.player.log] == [
        0,
        1,
        2,
        3,
        4,
    ]


def test_one_slow_tap_is_one_step_at_any_point_in_the_beat(game):
    scene = under_way(game)
    for taps in range(1, 13):
        game.hold("right", 0.15)
        game.frames(15)
        assert len(actions(scene)) == taps


@pytest.mark.parametrize("speed", [0.5, 1, 1.5])
def test_holding_from_the_countdown_loses_no_beat_and_never_jumps(game, speed):
    game.context.change_settings(speed=speed)
    game.open("race", FIELD)
    game.press("enter")
    scene, places = game.scene, []
    with game.holding("right"):
        while not scene.race.player.out:
            game.app.step(1 / 60)
            places.append(scene.arena.you.position[0])
    assert scene.race.player.score == scene.race.course.best
    assert max(b - a for a, b in pairwise(places)) < 0.15 * speed
    assert sum(place > 0 for place in places) / 60 == pytest.approx(14 / 5 / speed, abs=0.1)


def test_the_mouse_steers_towards_the_pointer(game):
    scene = under_way(game)
    game.click(scene.arena.view.camera.centre_of((1, 3)))
    game.wait(0.5)
    game.click(scene.arena.view.camera.centre_of((9, 0)))
    game.wait(0.5)
    assert actions(scene) == [DOWN, RIGHT]


def test_space_waits_only_where_the_level_allows_it(game):
    for level, expected in ((FIELD, []), ("dog", [WAIT])):
        scene = under_way(game, level)
        game.press("space")
        assert actions(scene) == expected


def test_turn_based_waits_for_the_player(game):
    game.context.change_settings(turn_based=True)
    scene = under_way(game)
    game.wait(2)
    assert scene.race.rival.beat == 0
    game.press("right", "right", "right")
    game.wait(2)
    assert (scene.race.player.beat, scene.race.rival.beat) == (3, 3)
    assert "Turns" in game.text


@pytest.mark.parametrize("stop", [Driver.lose_focus, lambda game: game.press("p")])
def test_a_pause_stops_the_clock_and_forgets_a_key_let_go_meanwhile(game, stop):
    scene = under_way(game)
    game.key_down("right")
    stop(game)
    game.key_up("right")
    beat = scene.race.player.beat
    game.wait(1)
    assert isinstance(game.scene, Pause)
    assert scene.race.player.beat == beat
    game.press("p")
    game.wait(1.5)
    assert scene.race.player.beat > beat
    assert len(actions(scene)) <= 1


def test_retry_is_one_key_and_under_a_second(game):
    first = under_way(game)
    game.press("r")
    game.wait(0.8)
    assert game.scene is not first
    assert game.scene.race.player.beat == 1
    assert game.scene.setup.rival is first.setup.rival


def test_only_the_first_race_teaches_the_controls(game):
    game.open("race", "billy")
    game.press("enter")
    assert "How to race" in game.text
    play(game, best_moves(await_go(game)))
    await_result(game)
    game.press("escape")
    game.open("race", "billy")
    game.press("enter")
    assert "How to race" not in game.text


def test_each_event_is_seen_and_heard(game, heard):
    level = Level(grid=("STGKD.OE", "#####..."), theme="lake")
    start_race(game, level)
    for moves, words, sound in (
        ("r", "+10", "treat"),
        ("r", "Boo!", "ghost"),
        ("r", "Key!", "key"),
        ("rrr", "Treats lost!", "splash"),
    ):
        play(game, moves)
        game.wait(0.25)
        assert words in game.text
        assert sound in heard


def test_the_dog_is_praised_or_disgraced_and_shows_its_timer(game, heard):
    start_race(game, Level(grid=("SMB",), theme="yard", wait=True, mess_every=2))
    for moves, words in (("rw", "Good dog!"), ("rw", "Bad dog!"), ("w", "Mess in 1")):
        play(game, moves)
        game.wait(0.25)
        assert words in game.text
    assert {"praise", "disgrace"} <= set(heard)
    assert "Action: wait" in game.text
    assert "-99" in game.text, "the bed's next +1 must not hide what the mess cost"


def test_billy_shows_his_warmth_and_freezes(game, heard):
    start_race(game, "billy")
    play(game, "u" * 29)
    assert "Warmth 1 " in game.text
    play(game, "u")
    game.wait(0.25)
    assert "Frozen!" in game.text
    assert "freeze" in heard


def test_a_change_of_lead_is_announced(game, heard):
    under_way(game)
    game.until(lambda: game.scene.race.lead < -1)
    game.wait(0.4)
    assert "BUMBLE LEADS" in game.text
    game.hold("right", 2.2)
    assert "YOU LEAD" in game.text
    assert "lead_gained" in heard


def test_v_shows_the_rivals_arrows(game):
    under_way(game)
    game.press("v")
    assert "what Bumble would do" in game.text


def test_a_win_is_saved_and_leads_on_to_the_next_level(game, home):
    result = win(game, "mansion-01")
    for words in ("YOU WIN!", "Gold medal", "New personal best!", "Next level unlocked!", "sooner"):
        assert words in game.text
    game.press("enter")
    game.settle()
    assert open_entry("mansion-02").title in game.text
    best = Driver(home).context.progress.best(open_entry("mansion-01").level)
    assert (best.medal, best.rival_beaten, best.run.score) == (3, 1, result.race.course.best)


def test_leaving_while_the_rival_finishes_still_keeps_the_result(game):
    play(game, best_moves(start_race(game, "billy")))
    game.press("escape")
    assert game.context.progress.best(open_entry("billy").level).medal == 3


def test_running_out_of_time_loses_and_saves_no_run(game):
    start_race(game, "gridworld")
    await_result(game)
    assert "The clock ran out" in game.text
    assert game.context.progress.best(open_entry("gridworld").level).run is None


def test_the_next_unbeaten_rival_is_the_first_choice(game):
    win(game, "billy")
    game.click("Rivals")
    game.press("enter")
    assert "FLIT" in game.text


def test_the_ghost_repeats_the_best_run_on_its_own_walls_and_ice(game):
    level = Level(grid=("S.....", "......", ".....E"), slip=0.3, random_walls=3)
    entry = game.context.levels.save(level)
    first = win(game, entry).race
    game.press("escape")
    game.context.seed = 5
    game.open("race", entry)
    game.click("Your ghost")
    ghost = await_go(game).race
    await_result(game)
    assert ghost.course.level == first.course.level
    assert ghost.rival.log == first.player.log


def test_a_saved_brain_races_on_the_walls_that_it_learned(game):
    trainer = Trainer(compile_level(open_entry("dog").level, seed=3))
    trainer.advance(2_000)
    path = save_brain(trainer.brain)
    for options in ({}, {"brain": path}):
        game.open("race", "dog", **options)
        game.click("Your brain")
        scene = await_go(game)
        assert scene.race.course.level.grid == trainer.world.level.grid
        assert scene.setup.rival.trained.steps == 2_000
        game.press("escape")


def test_a_brain_from_another_level_is_refused(game):
    path = save_brain(Trainer(compile_level(FIELD)).brain)
    game.open("race", "billy", brain=path)
    assert "this brain learned 'Field'" in game.text


def test_the_cards_show_the_training_and_then_its_figures(game):
    game.open("race", "billy")
    game.until(lambda: game.scene.ready)
    assert all(game.text.count(word) == 4 for word in ("Trained", "Pace", "Mistakes"))
    game.press("escape")
    game.open("race", Level(grid=("S" + "." * 99, *["." * 100] * 98, "." * 99 + "E")))
    game.frames()
    assert "follows the exact solver" in game.text


def test_the_review_marks_the_costliest_move(game):
    start_race(game, Level(grid=("S.G.", "...E")))
    play(game, "urrrd")
    await_result(game)
    game.click("Review")
    game.settle()
    assert "On beat 3, going right cost 10: going down was better." in game.text
    game.press("right", "right")
    assert "On beat 1, going up cost 1" in game.text
    game.press("r")
    assert isinstance(game.scene, RaceScene)


def test_no_words_leave_the_screen_with_extreme_scores_and_names(game):
    rewards = Rewards(step=-0.001, treat=123456.789, exit=1e9, ghost=-1e9)
    level = Level(grid=("STG.E",), rewards=rewards, name="N" * 300, hint="word " * 200)
    game.open("race", level)
    steps = (
        lambda: game.until(lambda: game.scene.ready),
        lambda: game.press("enter"),
        lambda: play(game, best_moves(await_go(game))),
        lambda: await_result(game),
    )
    for step in steps:
        step()
        assert all(STAGE.left <= r.left and r.right <= STAGE.right for _, r in game.drawn())


def test_the_demo_races_by_itself_and_any_key_ends_it(game):
    demo = game.open("demo")
    assert isinstance(demo, Demo)
    game.until(lambda: len(demo.race.player.log) > 3, dt=0.1)
    game.press("x")
    assert demo not in game.app.stack
    assert not game.context.progress.results


def test_the_first_card_waits_for_a_slow_reader(game):
    game.open("race", "mansion-01")
    game.press("enter")
    game.frames(300, dt=0.1)
    assert "How to race" in game.text
    game.click(BOARD.center)
    assert "How to race" not in game.text


def test_the_lead_is_explained_while_the_scores_are_equal(game):
    race = under_way(game).race
    game.wait(2)
    ahead = len(race.rival.log)
    assert race.player.score == race.rival.score
    assert "BUMBLE LEADS" in game.text
    yours, theirs = map(int, re.findall(r"CAN STILL GET (\d+)", game.text))
    assert yours == race.course.best - (race.player.beat - 1)
    assert 0 < theirs - yours <= ahead


def test_the_countdown_leaves_the_whole_board_in_view(game):
    start_race(game, "yard-05")
    assert game.find("Outscore Bumble").bottom < BOARD.top


def test_the_mess_timer_keeps_clear_of_the_players_tag_in_a_corner(game):
    start_race(game, Level(grid=("S" + "." * 18 + "M", *["." * 20] * 8), mess_every=16))
    tag = next(rect for text, rect in game.drawn() if text == "YOU" and rect.y > BOARD.top)
    assert not tag.inflate(6, 4).colliderect(game.find("16"))


def test_a_beaten_player_is_told_what_is_left_to_play_for(game):
    race = start_race(game, FIELD, "right", "right", "right").race
    game.until(lambda: race.rival.out, dt=0.1)
    assert "Go for a medal!" in game.text
    game.wait(4)
    assert "You have fallen behind." in game.text


def test_a_loss_says_what_opens_the_next_level(game):
    start_race(game, "yard-01")
    await_result(game)
    assert "Win or earn a medal to open the next level" in game.text
    assert "personal best" not in game.text


def test_the_last_level_of_a_world_is_celebrated(game):
    for level in campaign("mansion")[1:]:
        game.context.record(built_in_entry(level), Result(medal=1))
    win(game, "mansion-01")
    assert "World cleared!" in game.text


@pytest.mark.parametrize("unit", [1, 1e-6, 1e6])
def test_the_reviews_line_adds_up_at_any_scale_and_when_time_runs_out(game, unit):
    start_race(game, Level(grid=("S..E",), rewards=Rewards(step=-unit, exit=10 * unit)))
    play(game, "u")
    await_result(game)
    game.click("Review")
    game.settle()
    line = next(text for text, _ in game.drawn() if text.startswith("Perfect play"))
    *parts, score = (float(part.split()[-1]) for part in line.split(" · "))
    assert "1 mistake" in line
    assert sum(parts) == pytest.approx(score, abs=unit / 100)


def test_huge_scores_keep_the_digits_that_decide_the_race(game):
    result = win(game, Level(grid=("S...E",), rewards=Rewards(exit=1e9)))
    assert f"{result.race.player.score:.0f}" in game.text


def test_a_gamepad_alone_gets_from_the_title_to_the_next_level(game):
    game.press("pad a", "pad a")
    game.settle()
    game.press("pad a", "pad a")
    scene = game.scene
    assert "Select Help B Back" in game.text
    game.until(lambda: not scene.countdown.running, dt=0.05)
    game.press(*(f"pad {KEYS[move]}" for move in best_moves(scene)))
    await_result(game)
    game.press("pad a")
    game.settle()
    assert open_entry("mansion-02").title in game.text
