import random

import pygame
import pytest

from game.ui.board.camera import Camera

AREA = pygame.Rect(0, 40, 640, 288)


@pytest.mark.parametrize(
    ("columns", "rows", "size", "scrolls"),
    [(4, 3, 96, False), (20, 9, 32, False), (21, 9, 16, False), (100, 100, 16, True)],
)
def test_the_largest_whole_scale_that_fits(columns, rows, size, scrolls):
    camera = Camera(columns, rows, AREA)
    assert (camera.cell_size, camera.scrolls) == (size, scrolls)


@pytest.mark.parametrize("pixel", [(-5, 100), (200, -5), (127.5, 100), (512, 100), (200, 328)])
def test_no_cell_lies_off_the_board(pixel):
    assert Camera(4, 3, AREA).cell_at(pixel) is None


def test_a_position_between_cells():
    assert Camera(4, 3, AREA).rect_of((0.5, 1)) == (176, 136, 96, 96)


def test_cells_and_pixels_agree_after_any_zoom_and_pan():
    dice = random.Random(0)
    for _ in range(300):
        area = pygame.Rect(7, 9, dice.randint(100, 633), dice.randint(100, 351))
        camera = Camera(dice.randint(1, 100), dice.randint(1, 100), area)
        camera.zoom(dice.randint(-6, 3), (dice.randint(0, 640), dice.randint(0, 360)))
        camera.pan(dice.uniform(-900, 900), dice.uniform(-900, 900))
        columns, rows = camera.visible()
        shown = camera.board_rect.clip(area)
        assert shown.width == min(area.width, camera.board_rect.width)
        assert shown.height == min(area.height, camera.board_rect.height)
        assert camera.cell_at(shown.topleft) == (columns[0], rows[0])
        assert camera.cell_at((shown.right - 1, shown.bottom - 1)) == (columns[-1], rows[-1])
        assert camera.cell_at((shown.left - 1, shown.top)) is None
        cell = dice.randrange(camera.columns), dice.randrange(camera.rows)
        camera.reveal(cell)
        assert camera.cell_at(camera.centre_of(cell)) == cell


def test_zooming_keeps_the_cell_under_the_pointer():
    camera = Camera(100, 100, AREA)
    camera.centre_on((50, 50))
    pointer = camera.centre_of((40, 45))
    camera.zoom(2, pointer)
    assert (camera.cell_size, camera.cell_at(pointer)) == (48, (40, 45))


def test_zooming_out_stops_when_all_shows():
    camera = Camera(100, 100, pygame.Rect(0, 0, 500, 300))
    sizes = []
    for _ in range(4):
        camera.zoom(-1)
        sizes.append(camera.cell_size)
    assert sizes == [8, 4, 3, 3]
    assert not camera.scrolls


def test_following_glides_and_ignores_the_frame_rate():
    slow, fast = Camera(100, 100, AREA), Camera(100, 100, AREA)
    slow.follow((60, 60), 0.1)
    for _ in range(10):
        fast.follow((60, 60), 0.01)
    assert slow.board_rect == fast.board_rect
    assert slow.centre_of((60, 60)) != AREA.center
    slow.follow((60, 60), 5)
    assert slow.centre_of((60, 60)) == AREA.center


def test_a_board_that_outgrows_its_area_scrolls_at_the_size_of_the_art():
    camera = Camera(4, 3, AREA)
    camera.resize(20, 9, AREA)
    assert camera.cell_size == 32
    camera.resize(100, 100, AREA)
    assert camera.cell_size == 16
    camera.show_all()
    camera.resize(99, 100, AREA)
    assert not camera.scrolls
