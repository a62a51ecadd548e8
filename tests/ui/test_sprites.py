from typing import get_args

import pygame
import pytest

from game.ui import palette
from game.ui.art.heroes import Pose, hero_sprite
from game.ui.art.sprites import FRAMES_A_SECOND, frames, grids, looped, played, sprite
from game.world.bundled import bundled
from game.world.level import THEMES
from game.world.table import DOWN, LEFT, RIGHT, UP, WAIT


def pixels(picture):
    return pygame.image.tobytes(picture, "RGBA")


def test_every_text_sprite_is_a_rectangle_of_known_letters():
    for name, rows in grids().items():
        assert len({len(row) for row in rows}) == 1, name
        assert sprite(name).size == (len(rows[0]), len(rows))


def test_no_name_is_defined_twice():
    files = (bundled("assets") / "sprites").glob("*.txt")
    assert sum(len(path.read_text().split("\n\n")) for path in files) == len(grids())


@pytest.mark.parametrize("name", ["logo", "title_backdrop"])
def test_title_art_keeps_to_the_palette(name):
    picture = sprite(name)
    solid = pygame.surfarray.array3d(picture)[pygame.surfarray.array_alpha(picture) > 0]
    assert set(map(tuple, solid.tolist())) <= set(palette.LETTERS.values())


def test_enlarging_keeps_pixels_hard():
    assert pixels(sprite("crown", 3)) == pixels(pygame.transform.scale_by(sprite("crown"), 3))


def test_a_translucent_figure_keeps_a_solid_outline():
    plain = sprite("kid_down")
    rival = sprite("kid_down", outline=palette.RIVAL, alpha=100)
    assert rival.size == (18, 18)
    assert rival.get_at((9, 9)) == (*plain.get_at((8, 8))[:3], 100)
    assert rival.get_at((9, 0)) == (*palette.RIVAL, 255)


def test_styles_leave_the_original_alone():
    before = pixels(sprite("ghost_0", 2))
    assert pixels(sprite("ghost_0", 2, tint=palette.RED, alpha=50)) != before
    sprite.cache_clear()
    assert pixels(sprite("ghost_0", 2)) == before


def test_animations_loop_or_stop_at_their_ends():
    assert [looped("ghost", clock / FRAMES_A_SECOND) for clock in (0, 3, 4)] == [
        "ghost_0",
        "ghost_3",
        "ghost_0",
    ]
    assert [played("puff", share) for share in (-1, 0.5, 1)] == ["puff_0", "puff_2", "puff_3"]
    assert frames("crown") == ("crown",)


def test_medals_differ_in_shape():
    medals = [sprite(f"medal_{metal}") for metal in ("bronze", "silver", "gold")]
    assert len({pygame.surfarray.array_alpha(medal).tobytes() for medal in medals}) == 3


@pytest.mark.parametrize("theme", THEMES)
def test_a_hero_faces_four_ways_walks_and_takes_every_pose(theme):
    ways = UP, RIGHT, DOWN, LEFT
    walks = {
        pixels(hero_sprite(theme, way, "walk", clock))
        for way in ways
        for clock in (0.05, 0.15, 0.25)
    }
    assert len(walks) == 12
    assert pixels(hero_sprite(theme, WAIT)) == pixels(hero_sprite(theme, DOWN))
    assert {hero_sprite(theme, pose=pose).size for pose in get_args(Pose)} == {(16, 16)}
