import numpy as np
import pytest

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
