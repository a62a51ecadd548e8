import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from msgspec.structs import replace

from game.world.compile import build_table, compile_level, open_world
from game.world.episode import Episode
from game.world.graph import moves_to
from game.world.level import Level, LevelError
from game.world.reach import stuck_starts
from game.world.rules import Rules
from game.world.state import ENDED, Situation
from game.world.table import ACTION_NAMES, HEADINGS, LEFT, RIGHT, UP, outcome_chances, veer
from game.world.tiles import MoveEvent, TileKind
from tests import plain_rules


def identity(table, state):
    return None if state == table.end else (table.cell_of(state), *table.situation_of(state))


@pytest.mark.parametrize("seed", range(6))
def test_the_table_agrees_with_a_plain_reading_of_the_rules(seed):
    rng = random.Random(seed)
    for _ in range(25):
        level = plain_rules.random_level(rng)
        table, model = build_table(level), plain_rules.reachable(level)
        names = [identity(table, state) for state in range(table.end + 1)]
        assert Counter(names[:-1]) == Counter(list(model)), level
        assert [names[start] for start in table.starts] == plain_rules.starts(level)
        for state, name in enumerate(names[:-1]):
            assert table.state_at(name[0], table.situation_of(state)) == state
            chances = outcome_chances(table.slip[state]).tolist()
            for action in range(table.n_actions):
                ours = defaultdict(float)
                for heading, chance in zip(HEADINGS[action], chances, strict=True):
                    if chance > 0:
                        after = names[table.successor[state, heading]]
                        ours[after, table.reward[state, heading]] += chance
                plain = model[name][ACTION_NAMES[action]]
                assert ours.keys() == plain.keys(), (level, name, action)
                assert all(abs(ours[way] - plain[way]) < 1e-12 for way in plain)


@pytest.mark.parametrize("seed", range(4))
def test_stepping_the_rules_directly_gives_the_table(seed):
    rng = random.Random(seed)
    for _ in range(25):
        table = build_table(plain_rules.random_level(rng))
        rules, codes = Rules(table.level), [*table.codes.tolist(), ENDED]
        assert rules.starts.tolist() == [codes[start] for start in table.starts]
        for state in range(table.n_states):
            assert rules.slip_at(codes[state]) == table.slip_at(state)
            for heading in range(table.n_actions):
                after, *rest = table.outcome(state, heading)
                assert rules.outcome(codes[state], heading) == (codes[after], *rest)


@pytest.mark.parametrize("seed", range(4))
def test_the_rules_agree_with_the_plain_reading_where_no_table_could(seed):
    rng = random.Random(seed)
    for _ in range(10):
        level = plain_rules.random_level(rng)
        trail = ("T" * level.width,) * (80 // level.width)
        patrols = tuple(tuple(rng.choices(list(level.cells()), k=n)) for n in (7, 11, 13, 17))
        level = replace(level, grid=level.grid + trail, patrols=patrols)
        rules = Rules(level)
        cell = rng.choice([c for c in level.cells() if level.tile_at(c).tile in ("floor", "start")])
        taken = frozenset(rng.sample(rules.treat_cells, len(rules.treat_cells) // 2))
        state = rules.state_at(cell, Situation(taken, False, rng.randrange(level.period)))
        for _ in range(200):
            heading = rng.randrange(rules.n_actions)
            after, reward, _, _ = rules.outcome(state, heading)
            plain = plain_rules.move(level, identity(rules, state), ACTION_NAMES[heading])
            assert (identity(rules, after), reward) == plain, level
            state = state if after == rules.end else after


@pytest.mark.parametrize("seed", range(4))
def test_with_no_table_it_finds_the_same_starts_stuck(seed):
    rng, seen = random.Random(seed), Counter()
    for _ in range(150):
        level = plain_rules.random_level(rng)
        treats = len(level.find(TileKind.TREAT))
        table = build_table(replace(level, treats_needed=rng.randint(0, treats)))
        beside_exit = np.flatnonzero(table.has_event(MoveEvent.EXIT).any(axis=1))
        distance = moves_to(beside_exit, table.successor, table.successor != table.end)
        stuck = table.codes[table.starts[distance[table.starts] < 0]].tolist()
        assert stuck_starts(Rules(table.level)).tolist() == stuck, table.level
        seen[bool(stuck), bool(table.level.treats_needed)] += 1
    assert len(seen) == 4


@pytest.mark.parametrize(("needed", "wins"), [(40, True), (41, False)])
def test_one_way_wind_makes_the_hero_choose_between_two_trails(needed, wins):
    grid = (".>>." + "T" * 40 + ".", "S###" + "#" * 40 + "E", ".>>." + "T" * 40 + ".")
    level = Level(grid=grid, treats_needed=needed)
    if wins:
        assert isinstance(open_world(level), Rules)
    else:
        with pytest.raises(LevelError, match="no exit is reachable"):
            open_world(level)


def test_rolls_veer_as_often_as_the_chances_say():
    headings = Counter(veer(UP, 0.3, (roll + 0.5) / 100) for roll in range(100))
    assert headings == {UP: 70, LEFT: 15, RIGHT: 15}


def film(level, moves):
    table = compile_level(level)
    episode = Episode(table, int(table.starts[0]))
    steps = [episode.step(ACTION_NAMES.index(name), 0.99) for name in moves.split()]
    return [
        (move.landing, move.reward, move.events & ~MoveEvent.PAID_STEP) for move in steps
    ], episode


def test_a_key_opens_the_door_and_a_treat_opens_the_exit():
    frames, episode = film(
        Level(grid=("KSDT", "#E##"), treats_needed=1),
        "right down left right right right left left down",
    )
    assert frames == [
        ((1, 0), -1, MoveEvent.BUMPED),
        ((1, 0), -1, MoveEvent.BUMPED),
        ((0, 0), -1, MoveEvent.KEY),
        ((1, 0), -1, 0),
        ((2, 0), -1, MoveEvent.DOOR),
        ((3, 0), 10, MoveEvent.TREAT),
        ((2, 0), -1, MoveEvent.DOOR),
        ((1, 0), -1, 0),
        ((1, 1), 20, MoveEvent.EXIT),
    ]
    assert (episode.ended, episode.score, episode.cell) == (True, 23, (1, 1))


def test_wind_carries_the_hero_over_a_pit_and_a_cliff_sends_it_back():
    frames, episode = film(Level(grid=("S>OX", "E###")), "right right")
    assert frames[1] == ((3, 0), -20, MoveEvent.BLOWN | MoveEvent.CLIFF)
    assert (episode.ended, episode.cell) == (False, (0, 0))


def test_swapping_cells_with_a_patrol_is_a_meeting():
    frames, _ = film(Level(grid=("S.E",), patrols=(((1, 0), (0, 0)),)), "right")
    assert frames == [((1, 0), -11, MoveEvent.PATROL)]


def test_a_cut_off_is_not_an_ending():
    _, episode = film(Level(grid=("S.E",), max_steps=2), "left left")
    assert (episode.cut_off, episode.ended) == (True, False)
