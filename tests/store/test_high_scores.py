import pytest

from game.store.high_scores import FILE_NAME, PLACES, HighScore, HighScores
from game.store.records import Stored


def table_in(home, warn=pytest.fail):
    return Stored(home / FILE_NAME, HighScores, warn)


def save(table, run, points, initials=""):
    table.change(lambda old: old.with_score(HighScore(run, initials, points, 1)))


def test_two_copies_of_the_game_lose_no_score(home):
    one, other = table_in(home), table_in(home)
    save(one, "a", 100)
    save(other, "b", 300)
    save(one, "a", 500, "ONE")
    save(other, "b", 300, "TWO")
    rows = table_in(home).value.rows
    assert [(row.initials, row.points) for row in rows] == [("ONE", 500), ("TWO", 300)]


def test_a_tie_takes_no_place_from_an_older_score(home):
    table = table_in(home)
    for run in range(PLACES + 1):
        save(table, str(run), 100)
    assert [table.value.place_of(run) for run in ("0", "9", "10")] == [1, PLACES, None]
    save(table, "10", 101)
    assert [table.value.place_of(run) for run in ("0", "9", "10")] == [2, None, 1]


def test_a_damaged_table_is_kept_aside(home):
    home.mkdir()
    (home / FILE_NAME).write_text('{"rows": [{"initials": "TOO LONG"}]}')
    warnings = []
    assert table_in(home, warnings.append).value.rows == ()
    assert "damaged" in warnings[0]
    assert "TOO LONG" in next(home.glob("*.bak")).read_text()
