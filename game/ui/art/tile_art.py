"""Which sprites make up a tile: the ground, which never moves, and the items that stand on it."""

from enum import IntFlag
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from game.ui.art.sprites import TILE, frames, resized, sprite
from game.world.level import Level, Theme
from game.world.tiles import Tile, TileKind, Wind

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
        if self.kind in (TileKind.WALL, TileKind.CLIFF):
            return self.kind
        return "slick" if self.footing == "slip" else None


def look_of(level: Level, tile: Tile) -> Look:
    if tile.tile is TileKind.WALL:
        return Look(TileKind.WALL, "firm", None, 0, "usual", 0)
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
    if look.kind is TileKind.WALL:
        front = [f"{theme}_wall_front_{variant % 2}"] if Side.SOUTH in sides else []
        edges = [f"edge_{end}" for end in ends]
        rim = [f"{theme}_wall_rim"] if Side.NORTH in sides else []
        return (f"{theme}_wall_top", *rim, *front, *edges)
    if look.kind is TileKind.CLIFF:
        face = [f"{theme}_cliff_face"] if Side.NORTH in sides else []
        return (f"{theme}_cliff", *face, *(f"edge_{end}" for end in ends))
    stack = [f"{theme}_floor_{variant}"]
    if look.footing != "firm":
        stack.append(f"{theme}_{look.footing}")
    border = f"{theme}_slip" if look.footing == "slip" else "shadow"
    stack += [f"{border}_{end}" for end in ends]
    if look.kind is TileKind.START:
        stack.append(f"{theme}_start")
    elif look.kind is TileKind.BED:
        stack.append("bed")
    elif look.kind is TileKind.MESS:
        stack.append("mess_box")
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
    names = []
    gone = (look.kind is TileKind.TREAT and taken) or (look.kind is TileKind.KEY and has_key)
    item = None if gone else _item(theme, look, has_key, locked)
    if item:
        names.append(item)
    if look.kind is TileKind.EXIT and locked:
        names.append("exit_lock")
    if look.wind:
        crowded = item or look.kind in (TileKind.BED, TileKind.MESS)
        names.append(f"{'vane' if crowded else 'wind'}_{look.wind}")
        if look.gusts > 1:
            names.append(f"gusts_x{look.gusts}")
    sized = look.kind is TileKind.TREAT and look.sign > 0
    if look.worth != "usual" and not sized and not gone:
        # A plus or a minus is true both of the reward's sign and of how it compares.
        marks = {("more", 1): "mark_plus", ("less", -1): "mark_minus"}
        names.append(marks.get((look.worth, look.sign), "mark_other"))
    return tuple(frames(name)[frame % len(frames(name))] for name in names)


def _item(theme: Theme, look: Look, has_key: bool, locked: bool) -> str | None:
    match look.kind:
        case TileKind.TREAT:
            sizes = {"more": "_big", "less": "_small"} if look.sign > 0 else {}
            return f"{theme}_treat" + sizes.get(look.worth, "")
        case TileKind.EXIT:
            return f"{theme}_exit_shut" if locked else f"{theme}_exit"
        case TileKind.PIT:
            return f"{theme}_pit"
        case TileKind.DOOR:
            return "door_open" if has_key else "door_shut"
        case TileKind.GHOST:
            return "ghost"
        case TileKind.KEY:
            return "key"
    return None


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
