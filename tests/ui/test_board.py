import itertools
import random

import pygame
import pytest
from msgspec.structs import replace

from game.ui import palette
from game.ui.art.tile_art import tile_picture
from game.ui.board.thumbnails import thumbnail
from game.ui.board.view import BoardView
from game.world.level import THEMES, Level
from game.world.tiles import BUILT_IN_TILES, Tile, TileKind

AREA = pygame.Rect(10, 20, 320, 160)
UNTOUCHED = (255, 0, 255)
HUGE = Level(grid=("S" + "." * 99, *["." * 100] * 98, "." * 99 + "E"))


def pixels(picture):
    return pygame.image.tobytes(picture, "RGB")


def drawn(view, move=0, **state):
    surface = pygame.Surface((340, 200), 0, 32)
    surface.fill(UNTOUCHED)
    view.draw_terrain(surface)
    view.draw_items(surface, **state)
    view.draw_patrols(surface, move)
    view.draw_minimap(surface)
    return surface


def changed_cells(view, **state):
    before, after = drawn(view), drawn(view, **state)
    rects = {cell: view.camera.rect_of(cell) for cell in view.level.cells()}
    return [
        cell
        for cell, rect in rects.items()
        if pixels(before.subsurface(rect)) != pixels(after.subsurface(rect))
    ]


@pytest.mark.parametrize("level", [Level(grid=("SE",)), HUGE])
def test_drawing_covers_the_area_and_nothing_else(level):
    view = BoardView(level, AREA)
    view.camera.pan(-5, -5)
    surface = drawn(view)
    view.draw_hero(surface, (-0.5, -0.5), outline=palette.YOU)
    view.draw_sprite(surface, "crown", (0, -0.5))
    touched = pygame.mask.from_threshold(surface, UNTOUCHED, (1, 1, 1))
    touched.invert()
    assert touched.get_bounding_rects() == [AREA]
    assert touched.count() == AREA.width * AREA.height
    assert surface.get_clip() == surface.get_rect()


@pytest.mark.parametrize("theme", THEMES)
def test_items_show_the_state(theme):
    view = BoardView(Level(grid=("STTKDE",), theme=theme, treats_needed=2), AREA)
    assert changed_cells(view, taken=[(1, 0)]) == [(1, 0)]
    assert changed_cells(view, taken=[(1, 0), (2, 0)]) == [(1, 0), (2, 0), (5, 0)]
    assert changed_cells(view, has_key=True) == [(3, 0), (4, 0)]


def test_a_taken_treat_leaves_bare_floor():
    with_treat = drawn(BoardView(Level(grid=("ST",)), AREA), taken=[(1, 0)])
    assert pixels(with_treat) == pixels(drawn(BoardView(Level(grid=("S.",)), AREA)))


def test_the_clock_moves_ghosts_and_wind():
    assert changed_cells(BoardView(Level(grid=("SG.>#",)), AREA), clock=0.5) == [(1, 0), (3, 0)]


def test_a_patrol_glides_round_its_route():
    view = BoardView(Level(grid=("S...",), patrols=(((1, 0), (2, 0)),)), AREA)
    assert changed_cells(view, move=2) == []
    assert len({pixels(drawn(view, move)) for move in (0, 0.5, 1, 1.5)}) == 4


def test_an_unfinished_level_draws():
    unfinished = Level(grid=("?.", ".."), patrols=(((2, 0), (-3, 0)),))
    blank = Level(grid=("..", ".."))
    assert pixels(drawn(BoardView(unfinished, AREA))) == pixels(drawn(BoardView(blank, AREA)))


def test_any_run_of_edits_looks_like_a_fresh_view():
    dice = random.Random(0)
    letters = list(BUILT_IN_TILES)
    level = Level(grid=tuple("".join(dice.choices(letters, k=30)) for _ in range(20)))
    view = BoardView(level, AREA)
    for _ in range(40):
        grid = [list(row) for row in level.grid]
        for _ in range(20):
            dice.choice(grid)[dice.randrange(level.width)] = dice.choice(letters)
        if dice.random() < 0.2:
            grid = [row[1:] for row in grid[1:]]
        level = replace(level, grid=tuple(map("".join, grid)))
        if dice.random() < 0.3:
            level = replace(level, theme=dice.choice(THEMES), slip=dice.choice((0, 0.1)))
        view.set_level(level)
        view.camera.zoom(dice.choice((-1, 0, 0, 1)))
        view.camera.pan(dice.randint(-40, 40), dice.randint(-40, 40))
        fresh = BoardView(level, AREA)
        vars(fresh.camera).update(vars(view.camera))
        clock = dice.random()
        assert pixels(drawn(view, clock=clock)) == pixels(drawn(fresh, clock=clock))


@pytest.mark.parametrize("theme", THEMES)
def test_every_kind_shows_its_slip_wind_and_reward(theme):
    level = Level(grid=("S",), theme=theme)
    tiles = [Tile(TileKind.WALL)]
    for kind in set(TileKind) - {TileKind.WALL}:
        tiles += [Tile(kind), Tile(kind, reward=500), Tile(kind, reward=-500)]
        tiles += [Tile(kind, wind=wind) for wind in ("up", "right", "down", "left")]
        tiles += [Tile(kind, wind="up", strength=strength) for strength in (2, 3, 9, 1000)]
        # Nobody ever steps off a cliff, so its slip means nothing.
        tiles += [Tile(kind, slip=0.5)] if kind is not TileKind.CLIFF else []
    seen = {}
    for tile in tiles:
        assert seen.setdefault(pixels(tile_picture(level, tile)), tile) == tile


def test_a_treat_grows_with_its_reward():
    def cover(reward):
        level = Level(grid=("S",))
        treat, floor = (
            tile_picture(level, Tile(TileKind.TREAT, reward)),
            tile_picture(level, Tile()),
        )
        return (pygame.surfarray.array3d(treat) != pygame.surfarray.array3d(floor)).any(2).sum()

    assert cover(3) < cover(10) < cover(30)


@pytest.mark.parametrize("theme", THEMES)
def test_a_slippery_level_shows_it_and_its_firm_tiles(theme):
    firm, icy = (Level(grid=("S",), theme=theme, slip=slip) for slip in (0, 0.2))
    cases = (firm, Tile()), (icy, Tile()), (icy, Tile(slip=0)), (icy, Tile(slip=0.6))
    assert len({pixels(tile_picture(level, tile)) for level, tile in cases}) == 4


@pytest.mark.parametrize("area", [AREA, pygame.Rect(0, 0, 640, 288)])
@pytest.mark.parametrize("size", [(100, 100), (100, 5), (5, 100), (41, 19), (40, 100)])
def test_the_minimap_never_hides_the_cell_followed(area, size):
    view = BoardView(Level(grid=("." * size[0],) * size[1]), area)
    for cell in itertools.product(range(0, size[0], 2), range(0, size[1], 2)):
        view.camera.centre_on(cell)
        assert view.minimap_cell_at(view.camera.centre_of(cell)) is None, cell


def test_the_minimap_maps_pixels_to_cells():
    view = BoardView(HUGE, AREA)
    assert view.minimap_cell_at((AREA.right - 7, AREA.top + 6)) == (99, 0)
    view.camera.show_all()
    assert view.minimap_cell_at((AREA.right - 7, AREA.top + 6)) is None


@pytest.mark.parametrize("size", [(96, 54), (200, 120)])
@pytest.mark.parametrize("level", [Level(grid=("S.E",)), HUGE])
def test_a_thumbnail_shows_the_far_corner(level, size):
    walled = replace(level, grid=(*level.grid[:-1], level.grid[-1][:-1] + "#"))
    assert thumbnail(level, size).size == size
    assert pixels(thumbnail(level, size)) != pixels(thumbnail(walled, size))
