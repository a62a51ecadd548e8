"""Which sprites make up a tile: the ground, which never moves, and the items that stand on it."""

from enum import IntFlag
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from game.ui.art.sprites import TILE, frames, resized, sprite
from game.world.level import Level, Theme
from game.world.tiles import BARE_KINDS, Tile, TileEffect, TileKind, Wind

Stack = tuple[str, ...]
Footing = Literal["firm", "sheen", "slip", "grip"]
Worth = Literal["usual", "more", "less"]

FLOOR_VARIANTS = 4
# A wind this strong or stronger is labelled "9+".
_MAX_GUSTS = 10


class Side(IntFlag):
    """The sides on which a wall, cliff or slick ends, or on which a wall shades the floor."""

    NONE = 0
    NORTH = 1
    EAST = 2
    SOUTH = 4
    WEST = 8
    ALL = 15


class Look(NamedTuple):
    """All that shows of a tile. However many tiles a legend has, they have few looks."""

    kind: TileKind
    footing: Footing
    wind: Wind | None
    gusts: int
    worth: Worth
    sign: int
    """Of its reward."""

    @property
    def expanse(self) -> str | None:
        """Neighbours of the same expanse are drawn joined, with a border only around the whole."""
        if self.kind.facts.drawn == "expanse":
            return self.kind
        return "slick" if self.footing == "slip" else None

    @property
    def is_wall(self) -> bool:
        return self.kind.facts.drawn == "expanse" and self.kind.is_any(TileEffect.BLOCKS)


def look_of(level: Level, tile: Tile) -> Look:
    if tile.tile.is_any(TileEffect.BLOCKS):
        return Look(tile.tile, "firm", None, 0, "usual", 0)
    gusts = min(tile.strength, _MAX_GUSTS) if tile.wind else 0
    wind, reward = tile.wind if gusts else None, level.reward_of(tile)
    sign = (reward > 0) - (reward < 0)
    return Look(tile.tile, _footing(level, tile), wind, gusts, _worth(level, tile), sign)


def _footing(level: Level, tile: Tile) -> Footing:
    slip = level.slip_of(tile)
    if slip > level.slip:
        return "slip"
    if slip:
        return "sheen"
    return "grip" if level.slip else "firm"


def _worth(level: Level, tile: Tile) -> Worth:
    reward, usual = level.reward_of(tile), level.reward_of(Tile(tile.tile))
    if reward == usual:
        return "usual"
    return "more" if reward > usual else "less"


@lru_cache(maxsize=2048)
def ground_stack(theme: Theme, look: Look, sides: Side, variant: int) -> Stack:
    """The sprites of the ground, from the bottom up."""
    ends = [str(side.name).lower() for side in sides]
    name, drawn = look.kind.facts.sprite.format(theme=theme), look.kind.facts.drawn
    if look.is_wall:
        front = [f"{name}_front_{variant % 2}"] if Side.SOUTH in sides else []
        edges = [f"edge_{end}" for end in ends]
        rim = [f"{name}_rim"] if Side.NORTH in sides else []
        return (f"{name}_top", *rim, *front, *edges)
    if drawn == "expanse":
        face = [f"{name}_face"] if Side.NORTH in sides else []
        return (name, *face, *(f"edge_{end}" for end in ends))
    stack = [f"{theme}_floor_{variant}"]
    if look.footing != "firm":
        stack.append(f"{theme}_{look.footing}")
    border = f"{theme}_slip" if look.footing == "slip" else "shadow"
    stack += [f"{border}_{end}" for end in ends]
    if drawn == "flat":
        stack.append(name)
    return tuple(stack)


def item_stack(
    theme: Theme,
    look: Look,
    frame: int = 0,
    *,
    taken: bool = False,
    has_key: bool = False,
    locked: bool = False,
) -> Stack:
    """The sprites of what stands on the ground, from the bottom up."""
    names, effect = [], look.kind.facts.effect
    gone = (effect is TileEffect.GIVES_TREAT and taken) or (
        effect is TileEffect.GIVES_KEY and has_key
    )
    item = None if gone else _item(theme, look, has_key, locked)
    if item:
        names.append(item)
    if effect is TileEffect.WINS and locked:
        names.append("exit_lock")
    if look.wind:
        crowded = item or (look.kind.facts.drawn == "flat" and look.kind not in BARE_KINDS)
        names.append(f"{'vane' if crowded else 'wind'}_{look.wind}")
        if look.gusts > 1:
            names.append(f"gusts_x{look.gusts}")
    sized = effect is TileEffect.GIVES_TREAT and look.sign > 0
    if look.worth != "usual" and not sized and not gone:
        # A plus or a minus is true both of the reward's sign and of how it compares.
        marks = {("more", 1): "mark_plus", ("less", -1): "mark_minus"}
        names.append(marks.get((look.worth, look.sign), "mark_other"))
    return tuple(frames(name)[frame % len(frames(name))] for name in names)


def _item(theme: Theme, look: Look, has_key: bool, locked: bool) -> str | None:
    facts = look.kind.facts
    if facts.drawn != "item" or not facts.sprite:
        return None
    name = facts.sprite.format(theme=theme)
    match facts.effect:
        case TileEffect.GIVES_TREAT if look.sign > 0:
            return name + {"more": "_big", "less": "_small", "usual": ""}[look.worth]
        case TileEffect.WINS if locked:
            return f"{name}_shut"
        case TileEffect.NEEDS_KEY:
            return f"{name}_open" if has_key else f"{name}_shut"
    return name


@lru_cache(maxsize=2048)
def stack_picture(stack: Stack, size: int) -> pygame.Surface:
    picture = pygame.Surface((TILE, TILE), pygame.SRCALPHA)
    picture.fblits([(sprite(name), (0, 0)) for name in stack])
    return resized(picture, size / TILE)


def tile_picture(level: Level, tile: Tile, size: int = TILE) -> pygame.Surface:
    """One tile on its own as this level would show it, for palettes and legends."""
    look = look_of(level, tile)
    sides = Side.ALL if look.expanse else Side.NONE
    ground = ground_stack(level.theme, look, sides, 0)
    return stack_picture(ground + item_stack(level.theme, look), size)
