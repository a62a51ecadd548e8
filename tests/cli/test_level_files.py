import json
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.world.files.writing import level_text
from game.world.reading import parse_level
from tests.plain_rules import random_level

CLEAN = (Path(__file__).parent.parent / "fixtures/reference/every-mechanic.json").read_text("utf-8")


def with_grid(change):
    fields = json.loads(CLEAN)
    return fields | {"grid": change(fields["grid"])}


AS_PEOPLE_SAVE_IT = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "field case": CLEAN.replace('"grid"', '"Grid"').replace('"bed"', '"BED"'),
    "legend case": CLEAN.replace('"tile": "treat"', '"Tile": "Treat"').replace('"up"', '"UP"'),
    "theme case": json.loads(CLEAN) | {"theme": "Mansion"},
    "tile case": with_grid(lambda rows: [row.lower().replace("w", "W") for row in rows]),
    "spaced tiles": with_grid(lambda rows: [f"\t{' '.join(row)}\u00a0" for row in rows]),
    "empty rows": with_grid(lambda rows: ["", *rows[:2], "  ", *rows[2:], ""]),
    "quoted numbers": CLEAN.replace("0.97", '" .97"')
    .replace(": 40", ': "+40"')
    .replace("[1, 0]", '["1", "0"]')
    .replace('"format": 1', '"format": "1"'),
    "whole numbers with a point": CLEAN.replace(": 8", ": 8.0"),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_solves_like_the_clean_one(cli, level_file, form):
    result = json.loads(cli("solve", level_file(AS_PEOPLE_SAVE_IT[form]), "--json")[1])
    assert (result["states"], result["start_value"]) == (2072, pytest.approx(23.29225577))


def level(**fields):
    return {"grid": ["S.E"]} | fields


REFUSED = [
    ("", "the file is empty"),
    (CLEAN[:60], "stops too soon"),
    ('{"grid": ["S.E"],\n}', "last comma"),
    ("{'grid': []}", "line 1, column 2: JSON has only straight double quotes"),
    ('{"name": "é", "grid": ["SE"]}'.encode("cp1252"), "save it as UTF-8"),
    ('[{"grid": ["SE"]}]', "found a list"),
    ("{}", 'field "grid" is missing'),
    ('{"grid": ["SE"], "Grid": ["SE"]}', 'field "grid" is given twice'),
    ('{"grid": ["SE"], "legend": {"a": {}, "a": {}}}', 'field "a" in legend is given twice'),
    ('{"grid": ["SE"], "slip": NaN}', "field slip: found NaN; write a number from 0 to 1"),
    ('{"grid": ["SE"], "rewards": {"exit": 1e999}}', "field rewards.exit: found Infinity"),
    ('{"grid": ["SE"], "slip": 1' + "0" * 5000 + "}", "thousands of digits"),
    ('{"grid": ["SE"], "slip": 1' + "0" * 500 + "}", "field slip"),
    ('{"grid": ["SE"], "name": "\\ud800"}', "field name"),
    ('{"grid": ' + "[" * 100_000, "limit of nesting"),
    (" " * 2**20 + "{}", "limit of 1 MB"),
    (level(discout=1), 'did you mean "discount"?'),
    (level(rewards={"treats": 1}), 'field "treats" in rewards is unknown; did you mean "treat"?'),
    (level(theme="lakes"), 'did you mean "lake"?'),
    (level(discount=0), "above 0 and at most 1"),
    (level(discount="0,9"), 'found "0,9"'),
    (level(slip=True), "field slip: found true"),
    (level(wait="maybe"), "true or false"),
    (level(mess_every=1.5), "a whole number"),
    (level(format=2, portals=[]), "newer than this game's"),
    (level(legend={"ab": {}}), "use one character"),
    (level(legend={"a": {"wind": "north"}}), 'field legend."a".wind'),
    (level(patrols=[[]]), "field patrols[0]"),
    (level(patrols=[[0, 0], [1, 0]]), "field patrols[0][0]: found 0; write a list of 2 numbers"),
    (level(patrols=[[[0, 0], [3, 0]]]), "field patrols[0][1]: this cell is off the grid"),
    (level(patrols=[[[-1, 0]]]), "off the grid"),
    (level(grid="S.E"), "field grid"),
    (level(grid=["", " "]), "no rows"),
    (level(grid=["S..", "", "..", "..E"]), "grid row 3: it has 2 tiles where others have 3"),
    (level(grid=["S?E"]), 'grid row 1, column 2: "?" is not a tile'),
    (level(grid=["..E"]), "no start"),
    (level(grid=["S.."]), "no exit"),
    (level(grid=["S#E"]), "row 1, column 1: it cannot be won"),
    (level(grid=["SE#."], random_start=True), "row 1, column 4: it cannot be won"),
    (level(treats_needed=1), "needs 1 treats and the grid has 0"),
    (level(grid=["SBE"], discount=1), "a loop here pays"),
    (level(grid=["SM"], mess_every=2, discount=1, rewards={"mess_ok": 0}), "no finite value"),
    (level(grid=["S" + "." * 99 + "E"]), "limit of 100 x 100"),
    (level(grid=["STE".ljust(100, "."), *["T" * 100] * 10]), "1001 treats is over the limit"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_level_gets_one_line_with_the_file_the_cause_and_a_fix(
    cli, level_file, content, cause
):
    path = level_file(content)
    status, out, err = cli("solve", path, "--json")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"{path}: ")
    assert cause in err
    assert "; " in err


def test_the_name_defaults_to_the_files(cli, level_file):
    assert json.loads(cli("solve", level_file(level(), "café.json"), "--json")[1])["name"] == "café"


def test_any_level_written_reads_back_the_same_with_one_grid_row_a_line():
    rng = random.Random(0)
    for _ in range(100):
        original = replace(random_level(rng), name='a "naïve"\n名前')
        text = level_text(original)
        assert parse_level(text.encode()) == original
        assert set(original.grid) <= {line.strip(' ",') for line in text.splitlines()}
