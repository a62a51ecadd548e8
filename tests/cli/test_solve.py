import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent.parent / "fixtures"
REFERENCE = json.loads((FIXTURES / "reference-values.json").read_bytes())
GAME = [sys.executable, "-m", "game"]


@pytest.mark.parametrize("name", REFERENCE)
def test_solve_reproduces_the_reference_figures(cli, name):
    status, out, _ = cli("solve", FIXTURES / "reference" / f"{name}.json", "--json")
    result, expected = json.loads(out), REFERENCE[name]
    assert (status, result["states"]) == (0, expected["states"])
    assert result["start_value"] == pytest.approx(expected["start_value"], abs=1e-6)
    for ours, theirs in zip(result["values"], expected.get("values", []), strict=False):
        assert ours == pytest.approx(theirs, abs=1e-6)


def test_solve_prints_the_board_with_its_arrows(cli):
    _, out, _ = cli("solve", "russell-norvig")
    assert "→   →  →  E\n↑   #  ↑  O\nS↑  ←  ←  ←\n" in out


def test_every_listed_level_is_usable_by_name_and_has_no_warning_outside_the_lessons(cli):
    levels = json.loads(cli("levels", "--json")[1])["levels"]
    assert len({level["name"] for level in levels}) == len(levels)
    assert sum(level["pack"] == "classics" for level in levels) >= 10
    status, out, _ = cli("check", "--json", *(level["name"] for level in levels))
    assert status == 0
    for level, report in zip(levels, json.loads(out)["levels"], strict=True):
        assert level["pack"] == "lessons" or not report["warnings"], report


def test_the_seed_fixes_the_dogs_walls(cli):
    grids = [json.loads(cli("solve", "dog", "--json", "--seed", n)[1])["grid"] for n in (0, 0, 1)]
    assert grids[0] == grids[1] != grids[2]
    assert "".join(grids[0]).count("#") == 2


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"grid": ["DSE"]}, "row 1, column 1: a door with no key"),
        ({"grid": ["T#SE"]}, "row 1, column 1: an unreachable treat"),
        ({"grid": ["E#SE"]}, "row 1, column 1: a sealed exit"),
        ({"grid": ["BSE"]}, "row 1, column 1: a loop pays better than leaving"),
        ({"grid": ["OS.....E"], "rewards": {"pit": -1, "exit": 1}}, "a hole is cheaper"),
        ({"grid": ["SGE"], "rewards": {"step": 0, "exit": 1}}, "standing still beats leaving"),
        ({"grid": ["S.."], "mess_every": 3}, "no mess box"),
    ],
)
def test_check_warns_without_refusing(cli, level_file, fields, warning):
    status, out, err = cli("check", level_file(fields))
    assert (status, err, out.count("warning:")) == (0, "", 1)
    assert warning in out


def test_check_goes_on_past_a_bad_level(cli, level_file):
    status, out, err = cli("check", level_file("{"), "billy")
    assert (status, err.count("\n")) == (1, 1)
    assert "billy: ok" in out


@pytest.mark.parametrize("words", [["solve"], ["dance"], ["solve", "billy", "--seed", "-1"]])
def test_bad_usage_is_status_2(cli, words):
    assert cli(*words)[0] == 2


def test_a_misspelt_built_in_name_gets_a_suggestion(cli):
    assert cli("solve", "bily")[::2] == (
        1,
        'bily: no such level file or built-in level; did you mean "billy"?\n',
    )


def test_a_terminal_with_no_arrows_gets_plain_ones(level_file):
    path = level_file({"name": "南瓜", "grid": ["S.E"]})
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*GAME, "solve", path], capture_output=True, text=True, env=env)
    assert (done.returncode, done.stderr) == (0, "")
    assert "S>  >  E" in done.stdout


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*GAME, "levels"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
