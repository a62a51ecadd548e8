import random
import re

import numpy as np
import pytest

from game.learn.solver import Unsolved
from game.world.compile import build_table
from game.world.rules import Rules
from tests import plain_rules

gymnasium = pytest.importorskip("gymnasium")


def make(level, **options):
    return gymnasium.make("game.gym:TrickOrRetreat-v0", level=level, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("level", ["mansion", "billy", "dog", "frozen-lake-4x4"])
def test_a_level_passes_gymnasiums_own_checks(level):
    from gymnasium.utils.env_checker import check_env

    env = make(level, render_mode="rgb_array").unwrapped
    check_env(env)
    assert env.observation_space.n == env.table.n_states + 1


def test_a_hole_terminates_and_freezing_truncates():
    env = make("billy")
    env.reset(seed=0)
    assert [env.step(action)[1:4] for action in (1, 2)] == [(-1, False, False), (-10, True, False)]
    env.reset()
    assert [env.step(0)[2:4] for _ in range(30)] == [(False, False)] * 29 + [(False, True)]


def test_the_best_policy_earns_the_solvers_value():
    env = make("russell-norvig")
    best, total = env.unwrapped.solution.policy.argmax(axis=1), 0
    for episode in range(2000):
        (state, _), ended = env.reset(seed=episode), False
        while not ended:
            state, reward, ended, _, _ = env.step(best[state])
            total += reward
    assert total / 2000 == pytest.approx(0.7453, abs=0.02)


def test_the_picture_changes_where_the_hero_moves():
    env = make("billy", render_mode="rgb_array")
    env.reset(seed=0)
    before = env.render()
    env.step(1)
    rows, columns, _ = np.nonzero(env.render() != before)
    assert before.shape == (256, 256, 3)
    assert rows.max() < 64 <= columns.max() < 128


def test_an_action_out_of_range_is_refused():
    env = make("billy").unwrapped
    env.reset()
    with pytest.raises(ValueError, match="0 to 3"):
        env.step(-1)


def values_of(model, discount=0.99):
    """Value iteration as a course on FrozenLake writes it, giving Q by (state, action)."""
    chance = np.zeros((len(model), len(model[0]), len(model)))
    pay = np.zeros(chance.shape[:2])
    for state, actions in model.items():
        for action, outcomes in actions.items():
            assert sum(outcome[0] for outcome in outcomes) == pytest.approx(1)
            for p, after, reward, terminated in outcomes:
                chance[state, action, after] += p * (not terminated)
                pay[state, action] += p * reward
    q = pay
    for _ in range(2500):
        q = pay + discount * chance @ q.max(axis=1)
    return q


@pytest.mark.parametrize("seed", range(6))
def test_a_frozen_lake_map_has_the_values_of_gymnasiums_own(seed, tmp_path):
    from gymnasium.envs.toy_text.frozen_lake import MAPS, generate_random_map

    rows = [*MAPS.values()][seed] if seed < 2 else generate_random_map(3 + seed, seed=seed)
    theirs = gymnasium.make("FrozenLake-v1", desc=rows).unwrapped
    (tmp_path / "lake.txt").write_text("\n".join(rows))
    ours = make(tmp_path / "lake.txt").unwrapped
    assert ours.P == make(rows).unwrapped.P == make(theirs.desc).unwrapped.P

    cells = [y * len(rows) + x for x, y in map(ours.table.cell_of, range(ours.table.end))]
    expected = values_of(theirs.P)[cells, ::-1]
    assert values_of(ours.P)[:-1] == pytest.approx(expected, abs=1e-9)
    assert ours.solution.start_value == pytest.approx(expected[0].max(), abs=1e-8)


def test_the_model_holds_every_move_and_gives_the_solvers_value():
    level = {"grid": ["S~T", ">OE"], "wait": True, "patrols": [[[1, 0], [2, 0]]], "discount": 0.9}
    env = make(level).unwrapped
    assert "P" not in vars(env)
    assert len(env.P) == env.observation_space.n
    state, _ = env.reset(seed=0)
    assert values_of(env.P, 0.9)[state].max() == pytest.approx(env.solution.start_value)
    for action in np.random.default_rng(0).integers(5, size=500):
        outcome = env.step(action)[:3]
        assert outcome in [listed[1:] for listed in env.P[state][action]]
        state = env.reset()[0] if outcome[2] else outcome[0]


@pytest.mark.parametrize("limit", [3, 500])
def test_max_steps_lowers_or_raises_the_limit(limit):
    env = make("billy", max_steps=limit)
    env.reset()
    assert [env.step(0)[3] for _ in range(limit)] == [False] * (limit - 1) + [True]


@pytest.mark.parametrize("limit", [0, -1, "many"])
def test_a_limit_that_is_no_count_is_refused(limit):
    with pytest.raises(ValueError, match="max_steps"):
        make("billy", max_steps=limit)


def test_the_text_shows_the_last_action_the_hero_and_what_is_left():
    env = make({"grid": ["STE", "..."], "patrols": [[[0, 1], [1, 1]]]}, render_mode="ansi")
    env.reset()
    frames = [env.render()]
    for _ in range(2):
        env.step(1)
        frames.append(env.render())
    plain = [re.sub(r"\x1b\[\d+m", "", frame) for frame in frames]
    assert plain == ["\n@TE\nG..\n", "  (Right)\nS@E\n.G.\n", "  (Right)\nS.@\nG..\n"]


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_rendering_before_a_reset_says_what_to_do(mode):
    with pytest.raises(gymnasium.error.ResetNeeded, match=r"call reset\(\)"):
        make("billy", render_mode=mode).unwrapped.render()


TRAIL = {"grid": ["S" + "T" * 33 + "E"]}
LARGEST = {
    "grid": ["S" + "." * 99, *["T" * 100] * 10, *["." * 100] * 88, "." * 99 + "E"],
    "patrols": [[[x, n] for x in range(n)] for n in (53, 59, 61, 67, 71, 73, 79, 83, 89, 97)],
    "slip": 0.1,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["cell", "grid", "features"])
@pytest.mark.parametrize("level", ["dog", LARGEST], ids=["dog", "largest"])
def test_every_observation_passes_the_checks_with_a_table_or_without(level, observation):
    from gymnasium.utils.env_checker import check_env

    check_env(make(level, observation=observation, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("observation", ["cell", "grid", "features"])
def test_the_rules_give_the_same_episodes_as_the_table(observation, monkeypatch):
    from game import gym

    rng = random.Random(0)
    for _ in range(30):
        table = build_table(plain_rules.random_level(rng))
        films, actions = [], [rng.randrange(table.n_actions) for _ in range(40)]
        for world in (table, Rules(table.level)):
            monkeypatch.setattr(gym, "_loaded", lambda *_, world=world: Unsolved(world))
            env = gym.TrickOrRetreatEnv(observation=observation, render_mode="ansi")
            films.append(film := [env.reset(seed=0)])
            for action in actions:
                step = env.step(action)
                assert step[0] in env.observation_space
                film.append((step, env.render(), step[2] and env.reset()))
        np.testing.assert_equal(*films)


def test_a_cell_is_numbered_as_in_frozen_lake_and_so_is_the_last():
    env = make({"grid": ["S..", ".OE"]}, observation="cell")
    assert (env.observation_space.n, env.reset()[0]) == (6, 0)
    assert [env.step(action)[0] for action in (1, 1, 2)] == [1, 2, 5]


def test_the_grid_shows_what_is_where_now():
    from game.gym_observations import LAYERS

    level = {"grid": ["STKDE", "T~<#M"], "patrols": [[[0, 1], [1, 1]]], "mess_every": 4}
    env = make(level, observation="grid")

    def marked(grid):
        cells = {name: np.flatnonzero(grid[n]).tolist() for n, name in enumerate(LAYERS)}
        return {name: found for name, found in cells.items() if found and name != "timer"}

    fixed = {"wall": [8], "exit": [4], "mess": [9], "slip": [6], "wind left": [7]}
    moving = {"hero": [0], "patrol": [5], "patrol next": [6]}
    assert marked(env.reset()[0]) == fixed | moving | {"treat": [1, 5], "key": [2], "door": [3]}
    grids = [env.step(1)[0] for _ in range(4)]
    assert marked(grids[2]) == fixed | {
        "hero": [3],
        "patrol": [6],
        "patrol next": [5],
        "treat": [5],
    }
    assert marked(grids[3])["hero"] == [4]
    assert [grid[LAYERS.index("timer")].mean() for grid in grids] == [0.25, 0.5, 0.75, 0]


def test_the_features_are_those_of_each_action_in_turn():
    env = make(TRAIL, observation="features")
    far_from_candy = env.reset()[0].reshape(4, 6)[:, 2]
    assert far_from_candy.tolist() == [0.25, 0, 0.25, 0.25]


def test_with_no_table_the_grid_is_the_default_and_the_model_says_why_it_is_missing():
    env = make(TRAIL, render_mode="rgb_array")
    assert env.reset()[0].shape[1:] == (1, 35)
    start, steps = env.render(), [env.step(1) for _ in range(34)]
    assert (sum(step[1] for step in steps), *steps[-1][2:]) == (350, True, False, {"is_success": 1})
    assert (env.render() != start).any()
    for name in ("P", "solution", "table"):
        with pytest.raises(AttributeError, match="too large for a table"):
            getattr(env.unwrapped, name)
    with pytest.raises(ValueError, match=r'too large for a table.*"grid"'):
        make(TRAIL, observation="state")
    with pytest.raises(ValueError, match="'pixels' is unknown"):
        make(TRAIL, observation="pixels")
