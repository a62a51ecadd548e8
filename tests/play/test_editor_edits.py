"""The editor's edits as ASCII boards, and what holds for any sequence of them."""

import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.play.editor import edits, legend
from game.play.editor.document import STARTER, Document
from game.play.editor.shapes import Box, line
from game.play.editor.tool_state import Tool, ToolState
from game.world.files.share import level_from_code, share_code
from game.world.files.writing import level_text
from game.world.level import Level, free_char
from game.world.reading import parse_level
from game.world.tiles import Tile, TileKind


def bench_on(*grid, tool=Tool.BRUSH, **fields):
    level = Level(name="Test", grid=grid, **fields)
    tools = ToolState(Document(level, None, level))
    tools.take_tool(tool)
    return tools


def stroke(tools, first, *others, **how):
    tools.move_to(first)
    tools.press(**how)
    for cell in others:
        tools.move_to(cell)
    tools.release()
    return tools.document.level


def test_a_line_joins_its_ends_side_to_side_by_a_shortest_way():
    rng = random.Random(0)
    for _ in range(300):
        start, end = [(rng.randint(-9, 9), rng.randint(-9, 9)) for _ in range(2)]
        cells = line(start, end)
        assert (cells[0], cells[-1]) == (start, end)
        assert len(cells) == abs(start[0] - end[0]) + abs(start[1] - end[1]) + 1
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(cells))


def test_a_drag_that_leaves_the_grid_paints_nothing_along_its_edge():
    level = stroke(bench_on("....", "...."), (0, 0), (0, -1), (3, -1), (3, 0))
    assert level.grid == ("#..#", "....")


def test_fill_stops_at_other_tiles_and_at_corners():
    tools = bench_on("..G.", ".G..", "G...", tool=Tool.FILL)
    assert stroke(tools, (0, 0)).grid == ("##G.", "#G..", "G...")


def test_a_rectangle_keeps_only_its_last_size_and_can_be_hollow():
    tools = bench_on("....", "....", "....", tool=Tool.RECTANGLE)
    assert stroke(tools, (0, 0), (3, 2), (1, 1)).grid == ("##..", "##..", "....")
    tools.undo()
    assert stroke(tools, (3, 2), (1, -5), shift=True).grid == (".###", ".#.#", ".###")


def test_a_move_takes_its_patrols_along_and_never_pushes_cells_off():
    inside, crossing = ((0, 0), (1, 0)), ((1, 0), (1, 1))
    tools = bench_on("ST..", "...E", tool=Tool.SELECT, patrols=(inside, crossing))
    stroke(tools, (0, 0), (1, 0))
    level = stroke(tools, (0, 0), (9, 0))
    assert level.grid == ("..ST", "...E")
    assert level.patrols == (crossing, ((2, 0), (3, 0)))
    assert tools.selection == Box(2, 0, 2, 1)


def test_a_piece_keeps_its_meaning_in_a_level_that_uses_its_letter_otherwise():
    prize = Tile(TileKind.TREAT, reward=99)
    tools = bench_on("a~", legend={"a": prize})
    tools.select_all()
    tools.copy()
    other = Level(grid=("a..",), legend={"a": Tile(TileKind.PIT), "~": Tile(slip=0.9)})
    tools.open(Document(other, None, other))
    tools.paste()
    level = stroke(tools, (1, 0))
    assert [level.tile_at((x, 0)) for x in range(3)] == [Tile(TileKind.PIT), prize, Tile(slip=0.3)]


@pytest.mark.parametrize(
    ("edge", "change", "grid", "patrols"),
    [
        ("left", 1, (".ST", ".#E"), (((1, 0), (2, 0)),)),
        ("top", 1, ("..", "ST", "#E"), (((0, 1), (1, 1)),)),
        ("right", 1, ("ST.", "#E."), (((0, 0), (1, 0)),)),
        ("bottom", -1, ("ST",), (((0, 0), (1, 0)),)),
        ("left", -5, ("T", "E"), (((0, 0),),)),
        ("top", -1, ("#E",), ()),
    ],
)
def test_resizing_moves_patrols_with_the_cells(edge, change, grid, patrols):
    level = edits.resized(Level(grid=("ST", "#E"), patrols=(((0, 0), (1, 0)),)), edge, change)
    assert (level.grid, level.patrols) == (grid, patrols)


def test_resizing_stops_at_the_limit():
    assert edits.resized(Level(grid=("S",)), "left", 500).grid == ("." * 99 + "S",)


def test_a_patrol_goes_there_and_back_unless_it_ends_on_its_start():
    tools = bench_on("....", "....", tool=Tool.PATROL)
    assert stroke(tools, (0, 0), (3, 0), (2, 0)).patrols == (((0, 0), (1, 0), (2, 0), (1, 0)),)
    loop = ((0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1))
    assert stroke(tools, (2, 0), (2, 1), (0, 1), (0, 0)).patrols == (loop,)
    assert stroke(tools, (3, 1), shift=True).patrols == ((*loop, (3, 1)),)
    assert stroke(tools, (1, 1), erase=True).patrols == ()


def test_a_stroke_that_changes_nothing_keeps_the_redo():
    tools = bench_on("..")
    stroke(tools, (0, 0))
    tools.undo()
    stroke(tools, (1, 0), erase=True)
    tools.redo()
    assert tools.document.level.grid == ("#.",)


def random_action(tools, rng):
    level = tools.document.level
    tile = Tile(
        rng.choice(list(TileKind)), rng.choice([None, 0.1, -3.0]), rng.choice([None, 0.0, 0.5])
    )
    letter = rng.choice('ae"\\é字V.#🎃')

    def respell():
        if legend.is_free(level, letter) and tools.char.isalpha() and tools.char in "abcf":
            tools.apply(legend.respelled(level, tools.char, letter), "letter")

    def press():
        if not tools.stroke or tools.pasting:
            tools.press(erase=rng.random() < 0.2, shift=rng.random() < 0.2)

    def move():
        tools.move_to((rng.randint(-2, level.width + 1), rng.randint(-2, level.height + 1)))

    actions = [
        *[press, move, move, tools.release] * 4,
        *(tools.undo, tools.redo, tools.copy, tools.paste, tools.delete, tools.cancel, respell),
        lambda: tools.take_tool(rng.choice(list(Tool))),
        lambda: tools.take_tool(rng.choice([Tool.SELECT, Tool.PATROL])),
        lambda: tools.take_tile(rng.choice(list(level.tiles))),
        lambda: tools.resize(rng.choice(edits.EDGES), rng.randint(-4, 4)),
        lambda: tools.apply(legend.with_tile(level, letter, tile), "tile"),
        lambda: tools.apply(legend.with_tile(level, free_char(level), tile), "tile"),
        lambda: tools.apply(legend.without_tile(level, tools.char), "tile"),
        lambda: tools.apply(replace(level, slip=rng.random(), hint=letter), "field"),
    ]
    rng.choice(actions)()


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_can_be_saved_shared_undone_and_redone(seed):
    rng = random.Random(seed)
    document = Document(STARTER, None, STARTER)
    tools = ToolState(document)
    for _ in range(300):
        random_action(tools, rng)
    tools.put_down()
    while document.redo_label:
        document.redo()
    seen = [document.level]
    while document.undo_label:
        document.undo()
        seen.append(document.level)
    assert len(seen) > 20
    assert seen[-1] == STARTER
    for level in reversed(seen):
        assert document.level == level == parse_level(level_text(level).encode())
        assert all(level.contains(cell) for route in level.patrols for cell in route)
        document.redo()
    assert level_from_code(share_code(seen[0])) == seen[0]
