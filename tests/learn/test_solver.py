import json
import random
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import optimize, sparse

from game.learn.exact import chain
from game.learn.exact import sparse as sparse_solver
from game.learn.exact.evaluation import policy_value
from game.learn.solver import solve, solve_level
from game.world.compile import build_table, compile_level
from game.world.level import Level, LevelError, Rewards
from game.world.reading import read_level
from game.world.tiles import MoveEvent, Tile
from tests import plain_rules

FIXTURES = Path(__file__).parent.parent / "fixtures"
INFEASIBLE, UNBOUNDED = 2, 3


def linear_programme(level):
    """The best flow of visits from the starts: an answer that shares no code with the solver."""
    model, starts = plain_rules.reachable(level), plain_rules.starts(level)
    row = {state: number for number, state in enumerate(model)}
    pairs = [(state, ways) for state in model for ways in model[state].values()]
    flow, pay = sparse.dok_array((len(row), len(pairs))), np.zeros(len(pairs))
    for column, (state, ways) in enumerate(pairs):
        flow[row[state], column] += 1
        for (after, reward), chance in ways.items():
            pay[column] += chance * reward
            if after is not None:
                flow[row[after], column] -= level.discount * chance
    supply = [(state in starts) / len(starts) for state in model]
    return optimize.linprog(-pay, A_eq=flow, b_eq=supply)


@pytest.mark.parametrize("discounts", [(0.5, 0.9, 0.99, 0.9999), (1,)])
@pytest.mark.parametrize("seed", range(3))
def test_values_and_refusals_agree_with_a_linear_programme(seed, discounts):
    rng = random.Random(seed)
    for _ in range(25):
        level = plain_rules.random_level(rng, discounts)
        table, answer = build_table(level), linear_programme(level)
        if answer.status in (INFEASIBLE, UNBOUNDED):
            with pytest.raises(LevelError, match="finite"):
                solve(table)
            continue
        solution = solve(table)
        best = pytest.approx(-answer.fun, rel=1e-6, abs=1e-6)
        assert solution.start_value == best, level
        assert policy_value(table, solution.policy) == best, level


@pytest.mark.parametrize("name", ["every-mechanic", "russell-norvig", "corner-cases"])
@pytest.mark.parametrize("factor_states", [0, 30_000])
def test_the_sparse_solvers_give_the_same_policy_value(monkeypatch, name, factor_states):
    table = compile_level(read_level(FIXTURES / "reference" / f"{name}.json"))
    uniform = np.ones(table.successor.shape)
    expected = policy_value(table, uniform)
    monkeypatch.setattr(chain, "_DENSE_STATES", 0)
    monkeypatch.setattr(chain, "_MOST_SWEEPS", 0)
    monkeypatch.setattr(sparse_solver, "_BLOCK_STATES", 50)
    monkeypatch.setattr(sparse_solver, "_FACTOR_STATES", factor_states)
    assert policy_value(table, uniform) == pytest.approx(expected, abs=1e-7)


def test_a_random_walk_down_a_corridor_takes_the_textbook_time():
    # Two moves in four change cell, and a walk of n cells from a wall takes n (n + 1) of those.
    table = compile_level(Level(grid=("S" + "." * 98 + "E",), rewards=Rewards(exit=-1), discount=1))
    assert policy_value(table, np.ones((99, 4))) == pytest.approx(-2 * 99 * 100)


@pytest.mark.parametrize("rows", [1, 8])
def test_a_walk_against_the_ice_has_no_value_rather_than_a_wrong_one(rows):
    # Pushing left, the hero gains a cell only by a rare choice of "up" that then slips.
    table = compile_level(Level(grid=("S" + "." * 40 + "E",) * rows, slip=0.2, discount=1))
    assert policy_value(table, np.tile([0.1, 0, 0, 1], (table.n_states, 1))) is None


@pytest.mark.parametrize("slip", [1e-320, 1 - 1e-16])
def test_a_slip_at_the_edge_of_precision_is_solved(slip):
    rewards = Rewards(step=0, exit=-5)
    level = Level(grid=(".E", "S^"), rewards=rewards, slip=slip, wait=True, discount=0.5)
    assert solve_level(level).route()[-1].reward == 0
    assert solve_level(replace(level, discount=1)).start_value == pytest.approx(-5)


def test_a_policy_that_never_ends_has_no_undiscounted_value():
    table = compile_level(Level(grid=("S.E",), discount=1))
    assert policy_value(table, np.eye(4)[[0, 0]]) is None


@pytest.mark.parametrize("discount", [1, 0.9])
def test_the_policy_neither_idles_nor_drowns_when_every_value_ties(discount):
    rewards = Rewards(step=0, exit=0, pit=0)
    level = Level(grid=("S...", "O..E"), rewards=rewards, wait=True, discount=discount)
    route = solve_level(level).route()
    assert len(route) == 4
    assert MoveEvent.EXIT in route[-1].events


def test_a_loop_that_breaks_even_is_allowed_and_one_that_pays_a_little_is_not():
    def ring(bonus):
        # Every lap pays the bonus once, and two steps' cost.
        legend = {"a": Tile(reward=bonus, wind="left", strength=2), "b": Tile(reward=-0.2)}
        rewards = Rewards(step=-0.1, exit=1)
        return Level(grid=("Sba", "E##"), legend=legend, rewards=rewards, discount=1)

    assert solve_level(ring(0.1 + 0.2)).start_value == pytest.approx(1)
    with pytest.raises(LevelError, match="row 1, column 3: a loop here pays"):
        solve_level(ring(0.300001))


def test_a_state_that_cannot_end_has_no_value_and_is_avoided():
    level = Level(grid=("ES>>",), rewards=Rewards(step=0, exit=-5), discount=1)
    solution = solve_level(level)
    assert solution.start_value == -5
    assert np.isnan(solution.values[1:3]).all()


def test_a_discount_near_one_is_still_exact_on_a_large_shift():
    level = Level(grid=("B" + "." * 19,) + ("." * 20,) * 18 + ("." * 19 + "S",), discount=0.999999)
    assert solve_level(level).values[0] == pytest.approx(1 / (1 - 0.999999), rel=1e-9)


@pytest.mark.parametrize("name", json.loads((FIXTURES / "reference-values.json").read_bytes()))
def test_the_policy_earns_the_start_value_on_each_reference_level(name):
    solution = solve_level(read_level(FIXTURES / "reference" / f"{name}.json"))
    assert policy_value(solution.table, solution.policy) == pytest.approx(solution.start_value)
