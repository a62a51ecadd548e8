import math
import random

import numpy as np
import pytest

from game.play.race import shift
from game.play.race.controllers import Paced, Replay, recording
from game.play.race.course import build_course
from game.play.race.race import Race
from game.play.race.racer import Racer, Source
from game.play.race.review import review
from game.play.race.verdict import verdict
from game.store.levels import open_entry
from game.world.compile import compile_level
from game.world.level import Level, LevelError, Rewards
from game.world.tiles import Tile, TileKind
from tests.perfect_player import Perfect
from tests.plain_rules import random_level


def course_of(*grid, seed=0, **fields):
    return build_course(compile_level(Level(grid=grid, **fields), seed), seed)


def run(course, moves, dice=0):
    return Racer(course, Replay(moves), dice).run()


def race(course, yours, theirs):
    return Race(course, Replay(yours), Replay(theirs)).run()


class Flailing:
    """Half perfect, and otherwise random or still."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose(self, racer):
        if self.rng.random() < 0.5:
            return Perfect().choose(racer)
        return self.rng.choice([None, *range(racer.course.table.n_actions)])


def random_courses(count):
    rng = random.Random(4)
    while count:
        try:
            course = build_course(compile_level(random_level(rng)), rng.randrange(9))
        except LevelError:
            continue
        count -= 1
        yield course


def test_the_clock_drains_every_beat_moving_or_not():
    course = course_of("S.T.E")
    assert (course.bonus, course.best) == (150, 150 - 4 + 10 + 20)
    assert run(course, "rrrr").score == course.best
    assert run(course, "r..rrr").score == course.best - 2


def test_free_and_paying_steps_still_cost_a_little():
    for step in (0, 3):
        course = course_of("S.T.E", rewards=Rewards(step=step))
        assert run(course, "rrrr").score - run(course, "rlrrrr").score == 2 * course.drain == 2


def test_ground_keeps_its_worth_against_the_plain_floor():
    legend = {"m": Tile(reward=-3), "f": Tile(reward=-0.5)}
    assert run(course_of("SmfE", legend=legend), "rrr").sums()[Source.GROUND] == -2 + 0.5


def test_a_pit_takes_back_the_treats_and_the_key_but_not_the_time():
    course = course_of("STKO", "...E")
    racer = run(course, "rrr" + "rdrr")
    assert racer.sums() == dict.fromkeys(Source, 0) | {
        Source.BONUS: 150,
        Source.CLOCK: -7,
        Source.TREATS: 10,
        Source.FALLS: -20,
        Source.EXIT: 20,
    }
    assert racer.log[3].state == course.start


def test_keys_of_different_worth_all_pay_the_same():
    racer = run(course_of("SKkE", legend={"k": Tile(TileKind.KEY, 3)}), "rrr")
    assert racer.sums()[Source.TREATS] == 3
    assert sum(racer.sums().values()) == racer.score


def test_a_trap_with_no_way_out_restarts_the_racer():
    course = course_of("E.S<T<", legend={"<": Tile(wind="right", strength=9)})
    racer = run(course, "rll")
    assert racer.restarted(0)
    assert racer.score == course.best - 1


def test_freezing_restarts_the_racer_without_its_treats():
    course = course_of("ST.E", max_steps=6)
    racer = run(course, "ruuuuu" + "rrr")
    assert [stride.froze for stride in racer.log].index(True) == 5
    assert racer.score == course.best - 6


def test_too_few_max_steps_never_make_the_race_impossible():
    course = course_of("S.......E", max_steps=2)
    assert run(course, "r" * 8).score == course.best


@pytest.mark.parametrize(
    ("grid", "fields", "loop"),
    [
        ("SB.E", {"rewards": Rewards(bed=5)}, "r" + "u" * 40 + "rr"),
        ("SM.E", {"mess_every": 4}, "r" + "u" * 40 + "rr"),
        ("SG.E", {"rewards": Rewards(ghost=10)}, "rl" * 20 + "rrr"),
        ("OS.E", {"rewards": Rewards(pit=50)}, "l" * 20 + "rr"),
        ("OTS.E", {"rewards": Rewards(pit=0)}, "ll" * 20 + "rr"),
        ("XS.E", {"rewards": Rewards(cliff=5)}, "l" * 20 + "rr"),
    ],
)
def test_nothing_can_be_farmed_on_the_way_to_an_exit(grid, fields, loop):
    course = course_of(grid, **fields)
    racer = run(course, loop)
    assert racer.finished
    assert racer.score < course.medals.bronze


def test_a_prize_that_no_loop_can_farm_is_kept():
    course = course_of("S...M.E", mess_every=4, rewards=Rewards(mess_ok=1))
    assert not course.scoring.pays_once
    assert run(course, "rrrrrr").sums()[Source.MESSES] == 1


def test_never_leaving_wins_nothing_even_where_leaving_costs_more():
    course = course_of("S.E", rewards=Rewards(exit=-1000))
    for theirs in ("rr", ""):
        result = race(course, "", theirs)
        assert (result.won, result.medal) == (False, 0)
    assert race(course, "rr", "").won


def test_a_tie_goes_to_the_player():
    result = race(course_of("S.E"), "rr", "rr")
    assert result.won
    assert "tie goes to you" in verdict(result, "Flit")


def test_first_out_can_lose_and_the_verdict_says_why():
    result = race(course_of("TS.E"), "rr", "lrrr")
    assert not result.won
    assert verdict(result, "Flit") == "You got out first, but Flit took more in treats (+10)."


def test_the_lead_counts_what_is_still_to_do():
    result = Race(course_of("S...E"), Replay("rr"), Replay("r."))
    result.next_beat(), result.next_beat()
    assert result.player.score == result.rival.score
    assert result.lead == 1


def test_the_nth_step_off_a_tile_slips_alike_whenever_it_is_taken():
    course = course_of(".....", "S~~~E", ".....", slip=0.5)
    slips = set()
    for dice in range(20):
        early, late = run(course, "rrrr", dice), run(course, "..r.r..rr", dice)
        assert [s.heading for s in early.log] == [s.heading for s in late.log]
        slips.add(tuple(s.heading for s in early.log))
    assert len(slips) > 5


def test_a_random_start_is_never_beside_the_exit():
    starts = {course_of("S.........E", random_start=True, seed=seed).par for seed in range(20)}
    assert min(starts) >= 7
    assert len(starts) > 1


def test_a_level_that_luck_alone_could_finish_is_refused_with_the_fix():
    for length in (14, 60):
        with pytest.raises(LevelError, match="too long to race"):
            course_of("O" * length, "S" + "." * (length - 2) + "E", "O" * length, slip=2 / 3)


def test_on_a_shift_neither_standing_nor_camping_earns_a_medal():
    course = build_course(compile_level(open_entry("dog").level))
    level = course.level
    camping = level.rewards.mess_ok * course.limit // level.mess_every
    assert run(course, "").score == 0 < camping < course.medals.bronze


def test_standing_still_is_no_escape_from_a_mess_timer_with_no_box():
    course = course_of("S..", mess_every=5)
    assert run(course, "").score < run(course, "r" * course.limit).score
    assert Racer(course, Perfect()).run().score == course.best


def test_a_large_shift_keeps_few_values_and_gives_the_same_ones(monkeypatch):
    whole = course_of("SB.M", mess_every=7, slip=0.2)
    monkeypatch.setattr(shift, "_VALUES_KEPT", 0)
    thinned = course_of("SB.M", mess_every=7, slip=0.2)
    for beats in (*range(whole.limit + 1), 3, 77):
        assert np.array_equal(whole.values_after(beats), thinned.values_after(beats))


def test_a_rival_keeps_its_pace_and_its_rate_of_mistakes():
    course = course_of("S" + "." * 98 + "E", *["." * 100] * 2)
    racer = Racer(course, Paced(course.solution.optimal, 0.6, 0.1, seed=3)).run()
    assert abs(len(racer.log) - 0.6 * racer.beat) <= 1
    assert abs(len(review(racer).mistakes) - 0.1 * len(racer.log)) <= 1


def test_a_mistake_is_never_a_leap_into_a_pit():
    course = course_of("OOOOOOOO", "S......E", "XXXXXXXX")
    for seed in range(10):
        racer = Racer(course, Paced(course.solution.optimal, 1, 0.3, seed)).run()
        assert racer.finished
        assert not racer.sums()[Source.FALLS]


def test_the_review_names_the_costliest_move_and_the_better_one():
    course = course_of("S.G.", "...E")
    found = review(run(course, "ur.rrd"))
    assert [(m.beat, m.made.action, m.better.action, m.cost) for m in found.mistakes] == [
        (4, 1, 2, 10),
        (1, 0, 1, 1),
    ]
    assert (found.idle_beats, found.idle_cost, found.luck) == (1, 1, 0)


def test_on_any_level_the_sums_the_review_and_a_replay_agree_with_the_score():
    for number, course in enumerate(random_courses(60)):
        racer = Racer(course, Flailing(number), dice=number).run()
        assert sum(racer.sums().values()) == pytest.approx(racer.score, abs=1e-6)
        assert run(course, recording(racer), number).log == racer.log
        found = review(racer)
        lost = sum(m.cost for m in found.mistakes) + found.idle_cost + found.freeze_cost
        assert course.best - lost + found.luck == pytest.approx(racer.prospect, abs=1e-3)
        assert found.idle_cost >= -1e-9


def test_on_any_level_perfect_play_earns_the_best_score_and_gold():
    for course in random_courses(60):
        assert (
            course.medals.bronze <= course.medals.silver <= course.medals.gold <= course.best + 1e-6
        )
        if not course.table.slip.any():
            result = Race(course, Perfect(), Flailing(0)).run()
            assert result.player.score == pytest.approx(course.best)
            assert (result.won, result.medal) == (True, 3)


def test_on_ice_the_best_score_is_the_mean_of_perfect_play():
    course = course_of("S~~T", ".~O~", ".~~E", slip=0.1)
    scores = [Racer(course, Perfect(), dice).run().score for dice in range(1500)]
    assert abs(np.mean(scores) - course.best) < 4 * np.std(scores) / math.sqrt(len(scores))
