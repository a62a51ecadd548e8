"""The kinds of tile, and the grid characters that every level knows."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_REWARD = 1_000_000_000

Reward = Annotated[float, Meta(ge=-MAX_REWARD, le=MAX_REWARD)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Wind = Literal["up", "right", "down", "left"]


class TileKind(StrEnum):
    FLOOR = "floor"
    START = "start"
    WALL = "wall"
    EXIT = "exit"
    PIT = "pit"
    CLIFF = "cliff"
    TREAT = "treat"
    GHOST = "ghost"
    KEY = "key"
    DOOR = "door"
    BED = "bed"
    MESS = "mess"


class Tile(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a grid character means. With no `reward` or `slip`, the level's own applies."""

    tile: TileKind = TileKind.FLOOR
    reward: Reward | None = None
    slip: Chance | None = None
    wind: Wind | None = None
    strength: Annotated[int, Meta(ge=0, le=1_000_000)] = 1


BUILT_IN_TILES = {
    ".": Tile(),
    "S": Tile(TileKind.START),
    "#": Tile(TileKind.WALL),
    "E": Tile(TileKind.EXIT),
    "O": Tile(TileKind.PIT),
    "X": Tile(TileKind.CLIFF),
    "T": Tile(TileKind.TREAT),
    "G": Tile(TileKind.GHOST),
    "K": Tile(TileKind.KEY),
    "D": Tile(TileKind.DOOR),
    "B": Tile(TileKind.BED),
    "M": Tile(TileKind.MESS),
    "~": Tile(slip=0.3),
    "^": Tile(wind="up"),
    ">": Tile(wind="right"),
    "v": Tile(wind="down"),
    "<": Tile(wind="left"),
}
