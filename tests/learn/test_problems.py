import random

from game.learn.exact.problems import find_problems, out_of_reach
from game.learn.solver import Unsolved
from game.world.compile import build_table, open_world
from game.world.level import Level
from game.world.rules import Rules
from tests import plain_rules


def test_what_is_out_of_reach_is_the_same_with_no_table():
    rng, topics = random.Random(0), set()
    for _ in range(200):
        level = plain_rules.random_level(rng)
        if not (level.treats_needed or level.mess_every):
            problems = out_of_reach(Rules(level))
            assert problems == out_of_reach(build_table(level)), level
            topics |= {problem.topic for problem in problems}
    assert topics == {"door", "key", "treat", "exit"}


def test_a_level_with_no_table_gets_the_warnings_that_need_no_solution():
    level = Level(grid=("S" + "T" * 40 + "E#T",), mess_every=500)
    problems = find_problems(Unsolved(open_world(level)))
    assert [(each.topic, each.cells) for each in problems] == [
        ("treat", ((43, 0),)),
        ("box", ()),
        ("limit", ()),
    ]
