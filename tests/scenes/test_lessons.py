"""Every built-in lesson is taken to its end, and what each page says is held to what happened."""

import random
from collections import defaultdict

import numpy as np
import pytest
from pytest import approx

from game.learn.exact.problems import find_problems
from game.learn.exact.verdict import Verdict
from game.learn.training.diagnosis import diagnose
from game.learn.training.sampling import play
from game.play.lab.route import greedy_route
from game.play.lab.slices import home_state
from game.scenes.lessons.glossary import GLOSSARY
from game.scenes.lessons.start import LessonList
from game.scenes.lessons.strip import with_keys
from game.world.state import Situation
from game.world.table import DOWN, RIGHT, UP
from game.world.tiles import MoveEvent
from tests.scenes.pupil import do_page, page_on_screen, turn_page


class Agent:
    """One of the agents on screen, read as a pupil would read it."""

    def __init__(self, run):
        self.run, self.trainer, self.solution = run, run.trainer, run.solution
        self.brain, self.table = run.trainer.brain, run.trainer.world
        self.scores = run.trainer.curve().scores

    @property
    def route(self):
        return [move.landing for move in greedy_route(self.brain)]

    @property
    def worth(self):
        return self.brain.greedy_value()

    @property
    def start(self):
        return home_state(self.table)

    @property
    def trouble(self):
        found = diagnose(self.brain, self.solution, Verdict(self.solution, self.brain.greedy()))
        return found and found.cause

    def treats_in_a_run(self):
        """And whether it then left."""
        moves = list(play(self.table, self.brain.greedy, random.Random(0)))
        treats = sum(MoveEvent.TREAT in move.events for move in moves)
        return treats, MoveEvent.EXIT in moves[-1].events

    def state(self, x, y, tick=0):
        return self.table.state_at((x, y), Situation(tick=tick))

    def value(self, x, y):
        return float(self.brain.state_values(self.state(x, y)))

    def arrow(self, x, y, tick=0):
        return int(self.brain.greedy(self.state(x, y, tick)).argmax())

    @property
    def late_score(self):
        return self.scores[len(self.scores) * 3 // 4 :].mean()


def values(page):
    (you,) = page()
    assert you.trainer.loop.last_score == you.solution.start_value == 14
    (random,) = page()
    assert np.median(random.scores) < -40
    assert random.trainer.loop.exits < 20
    (learner,) = page()
    assert [learner.value(*cell) for cell in [(0, 0), *learner.route[:-1]]] == [*range(14, 21)]
    assert learner.late_score == approx(14, abs=1.5)
    (learner,) = page()
    q = learner.brain.action_values(learner.state(2, 0))
    assert (learner.arrow(2, 0), q[DOWN]) == (DOWN, 16)
    assert q[RIGHT] < 10


def spreading(page):
    (cheater,) = page()
    learned = cheater.brain.state_values()[cheater.brain.known()]
    assert 0 < np.count_nonzero(learned) < len(learned) / 2
    (cheater,) = page()
    assert cheater.brain.state_values() == approx(cheater.solution.values[:-1])
    (cheater,) = page()
    assert [cheater.value(*cell) for cell in [(6, 1), (6, 2), (5, 2)]] == approx([100, 90, 81])
    (cheater,) = page()
    assert [cheater.value(*cell) for cell in [(6, 1), (6, 2), (5, 2)]] == [100, 50, 25]
    assert round(cheater.value(0, 2), 2) == 0.05
    assert cheater.run.learned


def exploring(page):
    (greedy,) = page()
    assert set(greedy.scores) == {1}
    assert greedy.trouble == "stopped-exploring"
    (curious,) = page()
    assert curious.route[-1] == (7, 0)
    assert 3 < curious.scores.mean() < 4
    (settling,) = page()
    assert settling.late_score > 9.5
    (settled,) = page()
    assert 0.95 < settled.brain.chances(settled.start)[RIGHT] < 1


def when_to_learn(page):
    at_the_end, each_step = page()
    walked_back = [at_the_end.value(x, 0) for x in range(6)]
    assert walked_back == approx([63.1441, 69.049, 75.61, 82.9, 91, 100])
    assert [each_step.value(x, 0) for x in range(6)] == [1] * 5 + [100]
    (robot,) = page()
    assert (robot.value(2, 0), robot.value(1, 0)) == approx((0.2, 0.04))
    (robot,) = page()
    settings = robot.trainer.settings
    assert (settings.agent, settings.alpha, settings.epsilon) == ("td-value", 0.2, 0.3)
    assert robot.trainer.episodes == 50
    assert min(robot.value(*cell) for cell in [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0)]) > 0.8
    assert robot.worth == approx(1)
    assert [robot.brain.known(robot.state(x, 2)) for x in range(4)] == [True, True, False, False]


def cliff(page):
    (bold,) = page()
    assert bold.route == [(x, 2) for x in range(12)] + [(11, 3)]
    assert bold.late_score == approx(-50, abs=5)
    bold, careful = page()
    assert len(careful.route) == 17
    assert (careful.late_score, bold.late_score) == approx((-25, -50), abs=5)
    bold, careful = page()
    assert (bold.worth, careful.worth) == approx((-13, -17))
    for agent in page():
        assert agent.late_score == -13
        assert len(agent.route) == 13


def ice(page):
    (planner,) = page()
    assert planner.route == [(x, 2) for x in range(1, 6)]
    assert planner.value(0, 2) == 16
    (you,) = page()
    assert you.table.level.slip == 0.4
    (planner,) = page()
    assert (3, 0) in planner.route
    assert round(planner.value(0, 2), 2) == 2.77
    assert [planner.arrow(x, 2) for x in range(1, 5)] == [UP] * 4
    (planner,) = page()
    q = planner.brain.action_values(planner.state(4, 2)).round(2)
    assert (q[UP], q[RIGHT]) == (7.35, 3.27)
    hasty, steady = page()
    assert steady.worth == approx(steady.solution.start_value)
    late = [moment.learned for moment in hasty.run.timeline.moments[-20:]]
    assert sum(late) <= 2


def state(page):
    (blind,) = page()
    assert (round(blind.worth, 1), round(blind.solution.start_value)) == (78.8, 107)
    assert set(blind.route[3:]) == {(3, 2)}
    assert (blind.trouble, blind.brain.size) == ("blind", 50)
    (dog,) = page()
    assert dog.worth == approx(dog.solution.start_value)
    (dog,) = page()
    ticks = {dog.table.situation_of(move.state).tick: move for move in greedy_route(dog.brain)}
    assert [MoveEvent.BED in ticks[tick].events for tick in (6, 7)] == [True, False]
    assert ticks[11].landing == (3, 2)
    (dog,) = page()
    assert dog.brain.size == 600


def rewards(page):
    (farmer,) = page()
    assert set(farmer.route[2:]) == {(3, 0)}
    assert farmer.value(3, 0) == approx(40, abs=0.05)
    assert (farmer.trouble, farmer.run.learned) == ("level", True)
    assert [problem.topic for problem in find_problems(farmer.solution)] == ["loop"]
    (walker,) = page()
    assert walker.route == [(x, 0) for x in range(1, 7)]
    (diver,) = page()
    assert (diver.route[-1], diver.worth, diver.trouble) == ((1, 1), approx(-6), "level")
    assert [problem.topic for problem in find_problems(diver.solution)] == ["hole"]
    (walker,) = page()
    assert (walker.route[-1], walker.worth) == ((7, 0), approx(-10))


def weights(page):
    (table,) = page()
    assert (table.worth, table.brain.size) == (approx(table.solution.start_value), 544)
    table, linear = page()
    assert (table.brain.size, linear.brain.size) == (57_556, 6)
    assert table.brain.known().mean() < 1 / 20
    assert linear.treats_in_a_run() == (10, True)
    assert table.treats_in_a_run()[0] < 10
    (linear,) = page()
    assert linear.treats_in_a_run() == (79, True)
    _, left, from_candy, from_door, _, _ = linear.brain.arrays["weights"]
    assert left > 0 > max(from_candy, from_door)


def what_features_miss(page):
    table, linear = page()
    assert (table.treats_in_a_run(), linear.treats_in_a_run()) == ((1, True), (2, True))
    assert linear.worth < table.worth == approx(table.solution.start_value)
    table, linear = page()
    assert linear.worth < table.worth == approx(table.solution.start_value)
    assert linear.brain.arrays["weights"][3] > 0, "far from the bed is good"
    moves = defaultdict(set)
    for state in range(linear.table.n_states):
        moves[linear.table.cell_of(state)].add(linear.brain.greedy(state).tobytes())
    assert {len(each) for each in moves.values()} == {1}


CLAIMS = [values, spreading, exploring, when_to_learn, cliff, ice, state, rewards]
CLAIMS += [weights, what_features_miss]


def assert_nothing_is_cut_short(game, *texts):
    lesson_text = [text for text, rect in game.drawn() if game.scene.strip.contains(rect)]
    shown = "".join("".join(lesson_text).split())
    for words in texts:
        assert "".join(with_keys(game.context, words).replace("*", "").split()) in shown


@pytest.mark.parametrize("claims", CLAIMS)
def test_a_lesson_can_be_finished_and_all_that_it_says_is_true(game, claims):
    number = CLAIMS.index(claims)
    game.open("lessons")
    game.press(*["down"] * number)
    pages_done = []

    def page():
        screen = turn_page(game)
        game.wait(0.2)
        assert screen.attempt.finished == 0
        assert {run.trainer.aids for run in screen.session.runs} == {()}
        assert_nothing_is_cut_short(game, screen.attempt.page.text, screen.attempt.task.say)
        do_page(game)
        assert_nothing_is_cut_short(game, screen.attempt.page.result)
        assert {run.trainer.aids for run in screen.session.runs} == {()}
        pages_done.append(screen.place.number)
        return [Agent(run) for run in screen.session.runs]

    claims(page)
    assert pages_done == list(range(len(game.scene.place.lesson.pages)))
    game.press("enter")
    assert "Lesson complete" in game.text
    if claims is not CLAIMS[-1]:
        game.click("Next lesson")
        assert page_on_screen(game).place.number == 0
        game.press("escape")
    else:
        game.click("All lessons")
    assert isinstance(game.scene, LessonList)
    assert "1 of 10 done" in game.text
    assert game.find("✓ Done").y == game.find(f"{number + 1}. ").y


def test_the_fields_words_are_all_explained(game):
    lessons = [entry.lesson for entry in game.open("lessons").entries]
    words = ["agent", "environment", "state", "action", "reward", "value", "discount", "policy"]
    assert {*words, "episode"} <= {term for lesson in lessons for term in lesson.terms}
    turn_page(game)
    game.press("k")
    inside = {text for text, rect in game.drawn() if game.scene.rect.contains(rect)}
    assert inside >= {*GLOSSARY, *GLOSSARY.values()}
