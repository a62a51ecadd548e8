"""Files as format 1 wrote them. Every later release must open them: never write them afresh."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.learn.trainer import Trainer
from game.store.brains import load_brain
from game.store.drafts import Draft, left_behind
from game.store.high_scores import HighScore, HighScores
from game.store.lessons import Lessons
from game.store.records import Stored
from game.world.files.share import level_from_code
from game.world.level import Level, Rewards
from game.world.reading import read_level
from game.world.tiles import Tile, TileKind

FIXTURES = Path(__file__).parent.parent / "fixtures"
EVERY_FIELD = Level(
    schema="level.schema.json",
    name="Fête 🎃",
    author="Trick or ReTreat",
    hint="Mind the ice.",
    theme="lake",
    grid=("S.~T.a", ".KD>GE", "BM.OX."),
    legend={"a": Tile(TileKind.TREAT, reward=2.5, slip=0.25, wind="left", strength=2)},
    rewards=Rewards(-2, 30, -25, -15, 5, -7, 0.5, 4, -9),
    discount=0.9,
    slip=0.1,
    wait=True,
    random_start=True,
    treats_needed=1,
    patrols=(((1, 0), (2, 0)),),
    mess_every=4,
    random_walls=1,
    max_steps=80,
    rival_paces=(0.4, 0.5, 0.6, 0.7),
)


def test_a_level_opens():
    assert read_level(FIXTURES / "level-1.json") == EVERY_FIELD


def test_a_share_code_opens():
    assert level_from_code((FIXTURES / "share-code-1.txt").read_text()) == EVERY_FIELD


def test_a_draft_opens(home):
    (home / "drafts").mkdir(parents=True)
    shutil.copy(FIXTURES / "draft-1.json", home / "drafts")
    draft = Draft(EVERY_FIELD, Path("levels/fête.json"), replace(EVERY_FIELD, slip=0))
    assert list(left_behind(home, pytest.fail)) == [("draft-1", draft)]


def test_high_scores_open(tmp_path):
    path = Path(shutil.copy(FIXTURES / "high-scores-1.json", tmp_path))
    rows = (HighScore("b", "ELF", 1200, 4, assisted=True), HighScore("a", "", 300, 1))
    assert Stored(path, HighScores, pytest.fail).value == HighScores(rows=rows, initials="ELF")


def test_a_brain_opens_and_trains_further():
    brain = load_brain(FIXTURES / "brain-1.brain")
    assert (brain.agent.name, brain.progress.steps) == ("dyna-q", 2_000)
    assert brain.greedy_value() == 5
    trainer = Trainer.resume(brain)
    trainer.advance(100)
    assert trainer.brain.greedy_value() == 5


def test_a_teachers_lesson_and_its_tick_open(home):
    (home / "lessons").mkdir(parents=True)
    shutil.copy(FIXTURES / "lesson-1.json", home / "lessons")
    shutil.copy(FIXTURES / "completed-lessons-1.json", home / "completed-lessons.json")
    lessons = Lessons(home, pytest.fail)
    (done,) = filter(lessons.is_completed, lessons.all())
    assert (done.lesson.title, len(done.lesson.pages)) == ("Thinking it over", 2)
