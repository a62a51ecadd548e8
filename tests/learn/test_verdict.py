"""The verdict and its figures, held to simulated runs and to plain arithmetic."""

import random

import numpy as np
import pytest

from game.learn.exact import horizon
from game.learn.exact.evaluation import policy_outcome
from game.learn.exact.verdict import Verdict
from game.learn.solver import solve_level
from game.world.level import Level, Rewards
from game.world.table import HEADINGS, LEFT, RIGHT, UP
from game.world.tiles import MoveEvent

RUNS = 300


def simulated(table, policy, rng):
    """Whether each run reached the exit, and its score."""
    state = rng.choice(table.starts, RUNS)
    exited, score = np.zeros(RUNS, bool), np.zeros(RUNS)
    ladder, headings = (policy / policy.sum(1, keepdims=True)).cumsum(1), np.array(HEADINGS)
    for _ in range(table.level.step_limit):
        live = np.flatnonzero(state != table.end)
        if not live.size:
            break
        here, (pick, roll) = state[live], rng.random((2, live.size))
        action, slip = (ladder[here] > pick[:, None]).argmax(1), table.slip[here]
        move = here, headings[action, 1 * (roll < slip) + (roll < slip / 2)]
        exited[live] = table.events[move] & MoveEvent.EXIT.value != 0
        score[live] += table.reward[move]
        state[live] = table.successor[move]
    return exited, score


def long_route(rng):
    width, grid = rng.randint(30, 60), []
    for bend in range(rng.choice([1, 2, 3])):
        grid += [("#" * (width - 1) + ".")[:: 1 if bend % 2 else -1]] * bool(bend) + ["." * width]
    grid[0] = "S" + grid[0][1:]
    grid[-1] = "E" + grid[-1][1:] if len(grid) == 3 else grid[-1][:-1] + "E"
    return Level(
        grid=tuple(grid),
        discount=rng.choice([0.3, 0.6, 0.8, 0.9, 0.95, 1.0]),
        slip=rng.choice([0, 0, 0.2]),
        rewards=Rewards(step=rng.choice([-1, -1, 0])),
        max_steps=rng.choice([400, 600]),
    )


def always(solution, action):
    return np.eye(solution.table.n_actions)[[action] * solution.table.n_states]


@pytest.mark.parametrize("seed", range(16))
def test_on_long_routes_only_a_policy_that_really_leaves_has_learned(seed):
    solution, rng = solve_level(long_route(random.Random(seed))), np.random.default_rng(seed)
    table, best = solution.table, solution.policy
    stuck, lost = best.astype(float), best.astype(float)
    stuck[np.argsort(solution.values[:-1])[-8:]] = np.eye(4)[LEFT]
    lost[table.n_states // 2 :] = 1
    policies = [best, np.ones_like(best), always(solution, UP), stuck, lost, best + 0.002]
    verdicts = [Verdict(solution, policy) for policy in policies]
    for policy, verdict in zip(policies, verdicts, strict=True):
        exited, score = simulated(table, policy, rng)
        exit_rate, _, mean_score = verdict.outcome
        assert exit_rate == pytest.approx(exited.mean(), abs=0.1)
        assert mean_score == pytest.approx(score.mean(), abs=4 * score.std() / RUNS**0.5 + 2)
        assert exited.mean() > 0.9 or not verdict.learned
    assert [verdict.learned for verdict in verdicts[:3]] == [True, False, False]


@pytest.mark.parametrize("discount", [0.2, 0.9])
def test_random_moves_have_not_learned_even_with_all_the_time_they_need(discount):
    solution = solve_level(Level(grid=("S" + "." * 48 + "E",), discount=discount, max_steps=10**9))
    verdict = Verdict(solution, np.ones_like(solution.optimal))
    assert verdict.outcome == pytest.approx((1, 0, 21 - 2 * 49 * 50))
    assert verdict.why_not == "little better than random"


def test_random_moves_pass_where_there_is_nothing_to_learn():
    solution = solve_level(Level(grid=("#E#", "ESE", "#E#")))
    assert Verdict(solution, np.ones_like(solution.optimal)).learned


@pytest.mark.parametrize(
    "level",
    [
        Level(grid=("S.B...E",), rewards=Rewards(bed=2)),
        Level(grid=("OS.....E",), rewards=Rewards(pit=-1, exit=1)),
        Level(grid=("S..B",)),
        Level(grid=("S" + "." * 48 + "E",), discount=0.9, max_steps=5),
    ],
)
def test_the_best_play_has_learned_even_where_it_never_exits(level):
    solution = solve_level(level)
    assert Verdict(solution, solution.policy).outcome.exit_rate == 0
    assert Verdict(solution, solution.policy).learned
    assert not Verdict(solution, np.ones_like(solution.optimal)).learned


def test_a_shift_that_ends_in_a_far_hole_is_not_learned():
    solution = solve_level(Level(grid=("S" + "B" * 60 + "O",), discount=0.8))
    assert Verdict(solution, always(solution, RIGHT)).why_not == "lasts 0% of runs, not 100%"


@pytest.mark.parametrize("limit", [1, 7, 1_234, 10**5 + 1, 10**9])
@pytest.mark.parametrize(
    "level",
    [
        Level(grid=("S..T", ".O.~", "B..E"), slip=0.1, random_start=True),
        Level(grid=("SB.", "..M"), mess_every=3, slip=0.2),
        Level(grid=("S" + "." * 14 + "E",), slip=0.1),
    ],
)
def test_large_tables_are_worked_out_another_way_with_the_same_answer(monkeypatch, level, limit):
    table = solve_level(level).table
    policy = np.tile([0.2, 0.3, 0.2, 0.9], (table.n_states, 1))
    expected = policy_outcome(table, policy, limit)
    monkeypatch.setattr(horizon, "_DENSE_STATES", 0)
    monkeypatch.setattr(horizon, "_LONGEST_WALK", 2_000)
    assert policy_outcome(table, policy, limit) == pytest.approx(expected, rel=1e-5, abs=1e-9)
