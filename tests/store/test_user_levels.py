import random
import re

import pytest

from game.store.files import SaveError, safe_stem
from game.store.levels import BrokenLevel, UserLevels, open_entry
from game.world.level import Level

AWKWARD = [
    "../x",
    "x",
    "X",
    "CON",
    "con.txt",
    "a/b",
    "a\\b",
    "",
    "...",
    "ß" * 500,
    "🎃",
    "𠮷" * 300,
]


@pytest.fixture
def levels(home):
    return UserLevels(home)


def named(name):
    return Level(name=name, grid=("S.E",))


def test_any_name_gets_its_own_file_inside_the_folder(levels, tmp_path):
    paths = [levels.save(named(name)).path for name in AWKWARD]
    assert {file for file in tmp_path.rglob("*") if file.is_file()} == set(paths)
    assert {path.parent for path in paths} == {levels.folder}
    assert len({path.name.casefold() for path in paths}) == len(AWKWARD)
    assert {entry.level.name for entry in levels.all()} >= set(AWKWARD) - {""}


def test_file_names_suit_every_system():
    dice = random.Random(0)
    noise = ["".join(chr(dice.randrange(top)) for _ in range(80)) for top in [128, 0x30000] * 200]
    for name in [*AWKWARD, "nul", "ＣＯＭ１", "lpt²", *noise]:
        stem = safe_stem(name)
        assert 0 < len(stem.encode()) <= 200
        assert not re.search(r'[<>:"/\\|?*. \x00-\x1f]|^(con|nul|com1|lpt2)$', stem)


def test_one_bad_level_does_not_hide_the_others(levels):
    levels.save(named("Good"))
    (levels.folder / "bad.json").write_text('{"grid": ["S.Q"]}')
    (levels.folder / "link.json").symlink_to("nowhere")
    good, bad, link = levels.all()
    assert good.level == named("Good")
    assert isinstance(link, BrokenLevel)
    assert "bad.json" in bad.problem and "column 3" in bad.problem


def test_deleting_and_restoring_overwrite_nothing(levels):
    for grid in ("SE", "S.E"):
        levels.delete(levels.save(Level(name="Same", grid=(grid,))).path)
    levels.save(Level(name="Same", grid=("S..E",)))
    for entry in levels.deleted():
        levels.restore(entry.path)
    assert sorted(entry.level.width for entry in levels.all()) == [2, 3, 4]
    assert levels.deleted() == []


def put(levels, name, text):
    path = levels.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_levels_in_subfolders_are_listed_by_folder(levels):
    for name in (
        "week 2/a.txt",
        "Week 1/hard/b.TXT",
        "Week 1/z.csv",
        "z.txt",
        ".git/c.txt",
        "d.png",
    ):
        put(levels, name, "S,.,E")
    put(levels, "Week 1/a.json", "{")
    (levels.folder / "week 2" / "loop").symlink_to(levels.folder)
    assert [(entry.folder, entry.title) for entry in levels.all()] == [
        ("", "z"),
        ("Week 1", "z"),
        ("Week 1", "a.json"),
        ("Week 1/hard", "b"),
        ("week 2", "a"),
    ]


def test_a_deleted_map_comes_back_to_its_folder_with_its_suffix(levels):
    path = put(levels, "week 1/maze.txt", "S.E")
    assert levels.owns(path)
    deleted = levels.delete(path)
    put(levels, "week 1/maze.txt", "S..E")
    assert levels.restore(deleted) == path.with_name("maze-2.txt")
    assert sorted(entry.level.width for entry in levels.all()) == [3, 4]


@pytest.mark.parametrize("name", ["maze.txt", "maze.json"])
def test_a_text_map_is_renamed_by_its_file_and_never_written_to(levels, name):
    path = put(levels, name, "S . E\n")
    with pytest.raises(SaveError, match="text map"):
        levels.save(named("Other"), path)
    renamed = levels.rename(path, "hall")
    assert (renamed.title, renamed.path.suffix) == ("hall", path.suffix)
    assert [file.read_text() for file in levels.folder.iterdir()] == ["S . E\n"]


def test_an_entry_knows_where_it_came_from(levels):
    assert (open_entry("billy").built_in, open_entry("billy").pack) == ("billy", "classics")
    own = open_entry(levels.save(named("billy")).path)
    assert own.built_in is None
    assert levels.owns(own.path)
