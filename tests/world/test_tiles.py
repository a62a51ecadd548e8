"""Every kind of tile is fully declared, and behaves as it declares."""

import itertools

import pytest

from game.learn.features.moves import Features
from game.learn.solver import solve_level
from game.play.editor.legend import describe_tile
from game.ui import palette
from game.ui.art.sprites import grids
from game.ui.art.tile_art import FLOOR_VARIANTS, Side, ground_stack, item_stack, look_of
from game.world.compile import build_table, compile_level
from game.world.episode import Episode
from game.world.level import THEMES, Level, Rewards
from game.world.table import LEFT, RIGHT
from game.world.tiles import BUILT_IN_TILES, MoveEvent, Tile, TileEffect, TileKind

ROOM = Level(grid=("SE",))
every_kind = pytest.mark.parametrize("kind", TileKind)


@every_kind
def test_a_kind_is_fully_declared(kind):
    facts = kind.facts
    assert len(facts.char) == 1 and BUILT_IN_TILES[facts.char] == Tile(kind)
    assert [other.facts.name for other in TileKind].count(facts.name) == 1
    assert kind is TileKind.FLOOR or (facts.help and facts.sprite)
    assert describe_tile(ROOM, facts.char).startswith(f"{facts.name}: {facts.help}")
    assert len(facts.effect) <= 1
    assert facts.event or facts.effect in (TileEffect.NONE, TileEffect.BLOCKS)
    assert not isinstance(facts.reward, str) or facts.reward in Rewards.__struct_fields__
    assert len(getattr(palette, facts.dot)) == 3


@every_kind
def test_a_kind_has_every_sprite_that_it_can_be_drawn_with(kind):
    names = set()
    for theme, reward in itertools.product(THEMES, (None, -1e6, 1e-6, 1e6)):
        look = look_of(ROOM, Tile(kind, reward))
        # The floor is shaded only by walls to its north and west.
        sides = Side.ALL if look.expanse else Side.NORTH | Side.WEST
        for variant in range(FLOOR_VARIANTS):
            names.update(ground_stack(theme, look, sides, variant))
        for flag in (False, True):
            names.update(item_stack(theme, look, taken=flag, has_key=flag, locked=flag))
    assert names <= grids().keys()


@every_kind
def test_a_kind_does_what_it_declares(kind):
    facts = kind.facts
    table = build_table(Level(grid=(f"S.{facts.char}", "E##")))
    episode = Episode(table, int(table.starts[0]))
    episode.step(RIGHT, 0.5)
    move = episode.step(RIGHT, 0.5)
    if kind.is_any(TileEffect.BLOCKS | TileEffect.NEEDS_KEY):
        assert move.landing == (1, 0)
        return
    assert move.events & ~MoveEvent.PAID_STEP == facts.event
    assert move.reward == table.level.reward_of(Tile(kind))
    assert episode.ended == kind.is_any(TileEffect.ENDS)
    assert episode.cell == ((0, 0) if kind.is_any(TileEffect.SENDS_BACK) else (2, 0))
    if not kind.is_any(TileEffect.NO_STANDING):
        episode.step(LEFT, 0.5)
        assert (episode.step(RIGHT, 0.5).events != move.events) == kind.is_any(
            TileEffect.TAKEN_ONCE
        )


@every_kind
def test_a_level_with_a_kind_is_solved_and_has_features(kind):
    level = Level(grid=(f"S.{kind.facts.char}", "...", "..E"), random_walls=1, discount=0.5)
    assert solve_level(level).route()
    assert Features(compile_level(level).level).of(0).shape[0] == 4


def test_a_table_has_room_for_every_event():
    assert max(MoveEvent).bit_length() <= 8 * compile_level(ROOM).events.itemsize
