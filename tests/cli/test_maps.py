"""Mazes as people keep them open correctly, or get one message with a fix that works."""

import json
import random
import re
from textwrap import indent

import pytest

from game.world.files.writing import level_text
from game.world.level import LevelError
from game.world.reading import parse_level

DOTTED = ("#######", "#S..#.#", "#.#...#", "#...#E#", "#######")
SPACED = [row.replace(".", " ") for row in DOTTED]
LAKE = ["SFFH", "FHFF", "FFFG"]
SILENT = ["S  .  ", " .   .", ".    E"]
FLOOR = {" ": {"tile": "floor"}}


def lines(rows, between="", end="\n"):
    return "".join(between.join(row) + end for row in rows)


def grid_of(content):
    return parse_level((content if isinstance(content, str) else json.dumps(content)).encode()).grid


FORMS = {
    "plain": lines,
    "no last line break": "\n".join,
    "crlf": lambda rows: lines(rows, end="\r\n"),
    "cr": lambda rows: lines(rows, end="\r"),
    "byte-order mark": lambda rows: "\ufeff" + lines(rows),
    "lower case": lambda rows: lines(rows).lower(),
    "trailing spaces": lambda rows: "".join(f"{r}{' ' * n}\n" for n, r in enumerate(rows)),
    "indented": lambda rows: indent(lines(rows), "    "),
    "indented by a tab": lambda rows: indent(lines(rows), "\t"),
    "empty lines": lambda rows: "\n" + lines(rows, end="\n\n"),
    "spaces between": lambda rows: lines(rows, " "),
    "no-break spaces": lambda rows: lines(rows).replace(" ", "\u00a0"),
    "commas": lambda rows: lines(rows, ","),
    "commas and spaces": lambda rows: lines(rows, ", "),
    "semicolons": lambda rows: lines(rows, ";"),
    "tabs": lambda rows: lines(rows, "\t").replace(" ", ""),
    "a sheet with margins": lambda rows: ",,,\n" + indent(lines(rows, ",", ",,\n"), ","),
    "quoted cells": lambda rows: lines([[f'"{c}"' for c in row] for row in rows], ","),
    "quoted rows": lambda rows: "".join(f'    "{row}",\n' for row in rows),
    "single-quoted rows": lambda rows: "".join(f"    '{row}',\n" for row in rows),
    "triple quotes": lambda rows: f'MAZE = """\n{lines(rows)}"""\n',
    "markdown": lambda rows: f"```text\n{lines(rows)}```\n",
    "json list": lambda rows: json.dumps(rows, indent=2),
    "python list": lambda rows: "maze = [  # mine\n" + "".join(f"  {r!r},\n" for r in rows) + "]",
    "python tuple": lambda rows: repr(tuple(rows)),
    "python tuples": lambda rows: repr(tuple(map(tuple, rows))),
    "python lists": lambda rows: repr([list(row) for row in rows]),
    "numpy bytes": lambda rows: repr([[c.encode() for c in row] for row in rows]).replace(",", ""),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("rows", "value"), [(DOTTED, 14.1188), (SPACED, 14.1188), (LAKE, 0.801398)], ids=[".", "_", "F"]
)
def test_a_map_solves_alike_however_it_is_kept(cli, level_file, rows, value, form):
    _, out, err = cli("solve", level_file(FORMS[form](rows), "maze.txt"), "--json")
    assert err == ""
    assert json.loads(out)["start_value"] == pytest.approx(value, rel=1e-5)


READ_AS = [
    ({"grid": SPACED}, DOTTED),
    ({"grid": SPACED, "legend": FLOOR}, DOTTED),
    ({"grid": [f" {row} " for row in SPACED]}, DOTTED),
    ({"grid": [list(row) for row in SPACED]}, DOTTED),
    ({"grid": [["S", ".", "#"], [".", ".", "E"]]}, ("S.#", "..E")),
    ({"grid": [["S", " ", "E"]]}, ("S.E",)),
    ({"grid": [["S", 0, "E"]], "legend": {"0": {}}}, ("S0E",)),
    ({"grid": SILENT, "legend": FLOOR}, ("S.....", "......", ".....E")),
    ({"grid": ["S #", "   ", "##E"]}, ("S.#", "...", "##E")),
    ({"grid": ["S T E"]}, ("STE",)),
    ({"grid": ["S . .", ".  . E"]}, ("S..", "..E")),
    ({"grid": ["S . # ", ".  . E"]}, ("S.#", "..E")),
    ({"grid": [" S.#", "..E "]}, ("S.#", "..E")),
    ({"grid": ["S. .#", ".. .E"]}, ("S..#", "...E")),
    ("S #\n ##\nE\n", ("S.#", ".##", "E..")),
    ("+--+-+\n|S   |\n+--+E+", ("######", "#S...#", "####E#")),
    ("┌───┐\n│S E│\n└───┘", ("#####", "#S.E#", "#####")),
    ("█████\n█S E█\n█████", ("#####", "#S.E#", "#####")),
    ("S...\n.XXE", ("S...", ".XXE")),
]


@pytest.mark.parametrize(("content", "grid"), READ_AS)
def test_rows_are_read_as_drawn(content, grid):
    assert grid_of(content) == grid


@pytest.mark.parametrize(
    ("legend", "kinds"),
    [({" ": {"tile": "pit"}}, "floor pit"), ({".": {"tile": "treat"}} | FLOOR, "treat floor")],
)
def test_a_space_and_a_dot_may_differ_and_stay_so_when_saved(legend, kinds):
    level = parse_level(json.dumps({"grid": ["S. E"], "legend": legend}).encode())
    assert [level.tile_at((x, 0)).tile for x in (1, 2)] == kinds.split()
    assert parse_level(level_text(level).encode()) == level


REFUSED = [
    (
        {"grid": SILENT},
        "its spaces could be floor or could only separate the tiles (6 columns or 2)",
    ),
    (lines(row.rstrip() for row in SILENT), "spaces could be floor"),
    ("S    E", "spaces could be floor"),
    ("S # #\n  #\n#   E", "spaces could be floor"),
    ({"grid": ["S #  ", " ##E "]}, "spaces could be floor"),
    ("S  #\n\n## E", "row 2: it is empty"),
    ("#####\n#S #\n#  E#\n#####", "row 2: it has 4 tiles where others have 5"),
    ("S . .\n. .\n. . E", "row 2: it has 2 tiles where others have 3"),
    ("S..\n..\n..E", "row 2: it has 2 tiles where others have 3"),
    ("My maze\nS..\n..E", 'line 1: "My maze" is not a row'),
    ("S..\n..E\n# drawn on Monday", 'line 3: "# drawn on Monday" is not a row'),
    ("XXXXX\nXS EX\nXXXXX", 'replace "X" with "#"'),
    ("S X\nX  \nX E", 'replace "X" with "#"'),
    ("Sox\nooE", 'replace "X" with "#" and "O" with "."'),
    ("0,1,2\nS,.,E", "no header or index"),
    (" _ _\n|S E|\n|_|_|", "walls between cells"),
    ('```json\n{"grid": ["SE"]}\n```', "text comes before the first {"),
    ("SFF\nFHF", "add a G"),
    ("[S . .\n . . E]", "where its rows end"),
    ("S,10,E", 'row 1, column 2: found "10"'),
    ('["S..",\n"..E"', "never closed"),
    ("[" * 100_000 + "]", "out of place"),
    ("S" + "." * 99 + "E", "limit of 100 x 100"),
    ("###\nS" + " " * 99 + "E", "limit of 100 x 100"),
    ({"grid": ["S.#.", "....", ".#.G"]}, "no exit (G is a ghost here, and E the exit)"),
    ({"grid": [["S", None, "E"]]}, "row 1, column 2: found null"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_doubtful_map_gets_one_line_that_names_the_cause(cli, level_file, content, cause):
    status, out, err = cli("solve", level_file(content, "maze.txt"))
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


FOREIGN = [
    (["SFFH", "FHFF", "FF#G"], "S..O .O.. ..#E"),
    (["11111", "12031", "11111"], "##### #S.E# #####"),
    (["#####", "#A B#", "#####"], "##### #S.E# #####"),
    (["+-+-+", "|S E|", "+-+-+"], "##### #S.E# #####"),
    (["🧱🧱🧱", "🐭🌱🧀", "🌱🧱🧱"], "### S.E .##"),
    (["S-#", "--F"], "S.# ..E"),
    (["WWWW", "W@_G", "W__W"], "#### #S.E #..#"),
]


@pytest.mark.parametrize(("rows", "meant"), FOREIGN)
def test_one_message_gives_the_legend_or_the_replacements_that_fix_every_letter(rows, meant):
    with pytest.raises(LevelError) as refusal:
        grid_of({"grid": rows})
    legend = json.loads(re.search(r'"legend": (\{.*\})', str(refusal.value))[1])
    fixed = parse_level(json.dumps({"grid": rows, "legend": legend}).encode())
    clean = parse_level(lines(meant.split()).encode())
    assert list(map(fixed.tile_at, fixed.cells())) == list(map(clean.tile_at, clean.cells()))

    try:
        swaps = {}
        grid_of(lines(rows))
    except LevelError as error:
        swaps = dict(re.findall(r'"(.)" with "(.)"', str(error)))
    assert grid_of(lines(rows).translate(str.maketrans(swaps))) == clean.grid


def test_a_maze_of_noughts_and_ones_is_also_told_of_its_start_and_exit():
    with pytest.raises(LevelError, match=r'"0" and "1" are not tiles.*an S at.*an E at'):
        grid_of("maze = [[0, 1, 0],\n        [0, 0, 0]]")


def random_rows(rng, tiles):
    width = rng.randint(2, 8)
    return [".".ljust(width, "#"), *("".join(rng.choices(tiles, k=width)) for _ in range(4))]


def test_separating_and_padding_never_change_a_grid():
    rng = random.Random(0)
    for _ in range(300):
        rows, between = random_rows(rng, "..#STE"), rng.choice(["", " ", "  ", "\t"])
        typed = [" " * rng.randrange(3) + between.join(r) + " " * rng.randrange(3) for r in rows]
        assert grid_of({"grid": typed}) == grid_of("\n".join(typed)) == tuple(rows)


def test_any_walled_maze_keeps_its_spaces_as_floor():
    rng = random.Random(0)
    for _ in range(300):
        inside = [f"#{row}#" for row in random_rows(rng, "...#TE")]
        rows = ["#" * len(inside[0]), *inside, "#" * len(inside[0])]
        typed = [row.replace(".", " ") for row in rows]
        assert grid_of({"grid": typed}) == grid_of("\n".join(typed)) == tuple(rows)


def test_no_text_does_worse_than_a_refusal():
    rng = random.Random(0)
    for _ in range(3000):
        alphabet = rng.sample([*"SE.#FGX0,;\t\"'[]()+-|\r\0é", '"""'], 4) + [" ", "\n"] * 2
        text = "".join(rng.choices(alphabet, k=rng.randint(1, 14)))
        try:
            level = parse_level(text.encode())
        except LevelError as error:
            assert "\n" not in str(error)
        else:
            assert parse_level(level_text(level).encode()) == level
