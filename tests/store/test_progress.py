from pathlib import Path

from msgspec.structs import replace

from game.play.race.results import Result, SavedRun
from game.store.levels import LevelEntry, open_entry
from game.store.preferences import Preferences
from game.store.progress import CampaignProgress
from game.store.records import Stored
from game.world.level import Level, Rewards

LEVEL = Level(name="Sprint", grid=("S.E",))
FIXTURES = Path(__file__).parent.parent / "fixtures"


def in_campaign(name):
    return LevelEntry(LEVEL, Path(f"{name}.json"), name, "campaign")


def test_each_best_is_kept_from_whichever_race_set_it():
    progress = CampaignProgress()
    for result in (
        Result(3, 1, SavedRun(18, 7, "11")),
        Result(1, 4, SavedRun(12, 8, "0011")),
        Result(),
    ):
        progress = progress.with_result(LevelEntry(LEVEL), result)
    assert progress.best(LEVEL) == Result(3, 4, SavedRun(18, 7, "11"))


def test_a_result_follows_the_rules_and_not_the_name():
    level = replace(LEVEL, rewards=Rewards(exit=5))
    progress = CampaignProgress().with_result(LevelEntry(level), Result(medal=3))
    assert (
        progress.best(replace(level, schema="s.json", name="New", hint="Run", theme="lake")).medal
        == 3
    )
    assert progress.best(replace(level, rewards=Rewards(exit=5.0))).medal == 3
    for change in ({"grid": ("S..E",)}, {"slip": 0.1}, {"rewards": Rewards(exit=6)}):
        assert progress.best(replace(level, **change)) == Result()


def test_a_medal_or_a_win_opens_the_next_level_of_that_world():
    def open_levels(progress):
        names = ["lake-01", "lake-02", "lake-03", "yard-01", "yard-02"]
        return [name for name in names if progress.is_open(in_campaign(name))]

    lost = CampaignProgress().with_result(in_campaign("lake-01"), Result(run=SavedRun(-5, 0, "")))
    assert open_levels(lost) == ["lake-01", "yard-01"]
    for earned in (Result(medal=1), Result(rival_beaten=1)):
        progress = lost.with_result(in_campaign("lake-01"), earned)
        assert open_levels(progress) == ["lake-01", "lake-02", "yard-01"]


def test_the_files_of_format_1_open(tmp_path):
    def load(name, kind):
        (tmp_path / name).write_bytes((FIXTURES / name).read_bytes())
        return Stored(tmp_path / name, kind, print).value

    progress, settings = (
        load("progress-1.json", CampaignProgress),
        load("settings-1.json", Preferences),
    )
    assert progress.best(LEVEL) == Result(3, 2, SavedRun(18, 7, "11"))
    assert progress.cleared == ("lake-01",)
    assert settings == Preferences(speed=0.8, keys={"retry": "t"}, buttons={"wait": "pad ls"})


def test_a_level_that_shows_a_medal_is_open_and_so_is_the_next():
    lake = [open_entry(f"lake-0{number}") for number in (4, 5, 6, 7)]
    copy = LevelEntry(replace(lake[1].level, name="My copy"), Path("copy.json"))
    for raced in (lake[1], copy):
        progress = CampaignProgress().with_result(raced, Result(medal=2))
        assert progress.best(lake[1].level).medal == 2
        assert [progress.is_open(entry) for entry in lake] == [False, True, True, False]
