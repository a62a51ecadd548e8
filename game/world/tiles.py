"""All that makes each kind of tile what it is, and the grid characters that every level knows."""

from enum import Flag, IntFlag, StrEnum, auto
from functools import cache
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta, Struct

MAX_REWARD = 1_000_000_000

Reward = Annotated[float, Meta(ge=-MAX_REWARD, le=MAX_REWARD)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Wind = Literal["up", "right", "down", "left"]


class MoveEvent(IntFlag):
    """What happened in a move, so that scenes animate it and never work the rules out again.

    A table has room for 32.
    """

    SLIPPED = auto()
    BUMPED = auto()
    BLOWN = auto()
    PAID_STEP = auto()  # The cell reached paid the level's `step`, not a reward of its own.
    TREAT = auto()
    KEY = auto()
    DOOR = auto()
    GHOST = auto()
    PATROL = auto()
    BED = auto()
    MESS_OK = auto()
    MESS_BAD = auto()
    CLIFF = auto()
    PIT = auto()
    EXIT = auto()


class TileEffect(Flag):
    """What a tile does besides paying. Other modules ask for an effect, and list no kinds."""

    NONE = 0
    BLOCKS = auto()
    NEEDS_KEY = auto()
    WINS = auto()  # It blocks until the hero holds the level's `treats_needed`.
    LOSES = auto()
    SENDS_BACK = auto()
    GIVES_TREAT = auto()
    GIVES_KEY = auto()
    SCARES = auto()
    RESTS = auto()

    ENDS = WINS | LOSES
    FALLS = LOSES | SENDS_BACK
    TAKEN_ONCE = GIVES_TREAT | GIVES_KEY
    NO_STANDING = BLOCKS | ENDS | SENDS_BACK


_EVENT_OF_EFFECT = {
    TileEffect.NEEDS_KEY: MoveEvent.DOOR,
    TileEffect.WINS: MoveEvent.EXIT,
    TileEffect.LOSES: MoveEvent.PIT,
    TileEffect.SENDS_BACK: MoveEvent.CLIFF,
    TileEffect.GIVES_TREAT: MoveEvent.TREAT,
    TileEffect.GIVES_KEY: MoveEvent.KEY,
    TileEffect.SCARES: MoveEvent.GHOST,
    TileEffect.RESTS: MoveEvent.BED,
}


class KindFacts(NamedTuple):
    char: str
    name: str
    help: str = ""
    effect: TileEffect = TileEffect.NONE  # One at most.
    reward: str | float = "step"  # A field of the level's `rewards`, or else a number.
    sprite: str = ""  # The level's theme takes the place of "{theme}".
    # An item stands on the floor, a flat sprite lies on it, and an expanse joins its neighbours.
    drawn: Literal["item", "flat", "expanse"] = "item"
    dot: str = "SHADE"  # Its colour on the minimap, by its name in the palette.

    @property
    def event(self) -> MoveEvent:
        """Of a move that ends on it, before it has been taken."""
        return _EVENT_OF_EFFECT.get(self.effect, MoveEvent(0))

    @property
    def is_ground(self) -> bool:
        """It is walked over at the price of a step, which a race charges by its clock."""
        apart = TileEffect.NO_STANDING | TileEffect.TAKEN_ONCE
        return self.reward == "step" and not self.effect & apart


class TileKind(StrEnum):
    facts: KindFacts

    def __new__(cls, value: str, facts: KindFacts) -> Self:
        kind = str.__new__(cls, value)
        kind._value_, kind.facts = value, facts
        return kind

    def is_any(self, *wanted: "TileKind | TileEffect") -> bool:
        return self in kinds_among(*wanted)

    # fmt: off
    FLOOR = "floor", KindFacts(".", "Floor")
    START = "start", KindFacts(
        "S", "Start", "the hero begins here", sprite="{theme}_start", drawn="flat",
    )
    WALL = "wall", KindFacts(
        "#", "Wall", "nothing gets through", TileEffect.BLOCKS,
        sprite="{theme}_wall", drawn="expanse", dot="STEEL",
    )
    EXIT = "exit", KindFacts(
        "E", "Exit", "reach it to win", TileEffect.WINS,
        reward="exit", sprite="{theme}_exit", dot="LIME",
    )
    PIT = "pit", KindFacts(
        "O", "Hole", "falling in loses", TileEffect.LOSES,
        reward="pit", sprite="{theme}_pit", dot="BLUE",
    )
    CLIFF = "cliff", KindFacts(
        "X", "Cliff", "sends the hero back to the start", TileEffect.SENDS_BACK,
        reward="cliff", sprite="{theme}_cliff", drawn="expanse", dot="INK",
    )
    TREAT = "treat", KindFacts(
        "T", "Treat", "can be taken once", TileEffect.GIVES_TREAT,
        reward="treat", sprite="{theme}_treat", dot="PINK",
    )
    GHOST = "ghost", KindFacts(
        "G", "Ghost", "scares whoever steps here", TileEffect.SCARES,
        reward="ghost", sprite="ghost", dot="LILAC",
    )
    KEY = "key", KindFacts(
        "K", "Key", "opens every door", TileEffect.GIVES_KEY, sprite="key", dot="ORANGE",
    )
    DOOR = "door", KindFacts(
        "D", "Door", "a wall until a key is held", TileEffect.NEEDS_KEY, sprite="door", dot="TAN",
    )
    BED = "bed", KindFacts(
        "B", "Bed", "a place to rest", TileEffect.RESTS,
        reward="bed", sprite="bed", drawn="flat", dot="GREEN",
    )
    MESS = "mess", KindFacts(
        "M", "Mess box", "the place to be when the mess timer runs out",
        sprite="mess_box", drawn="flat", dot="RED",
    )
    # fmt: on


@cache
def kinds_among(*wanted: TileKind | TileEffect) -> tuple[TileKind, ...]:
    """These kinds, and all that have one of these effects."""
    effects = [effect for each in wanted if isinstance(each, TileEffect) for effect in each]
    return tuple(kind for kind in TileKind if kind in wanted or kind.facts.effect in effects)


# With nothing on them: a random start may be on one, and an arrow over one hides nothing.
BARE_KINDS = (TileKind.FLOOR, TileKind.START)


class Tile(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a grid character means. With no `reward` or `slip`, the level's own applies."""

    tile: TileKind = TileKind.FLOOR
    reward: Reward | None = None
    slip: Chance | None = None
    wind: Wind | None = None
    strength: Annotated[int, Meta(ge=0, le=1_000_000)] = 1


BUILT_IN_TILES = {
    **{kind.facts.char: Tile(kind) for kind in TileKind},
    "~": Tile(slip=0.3),
    "^": Tile(wind="up"),
    ">": Tile(wind="right"),
    "v": Tile(wind="down"),
    "<": Tile(wind="left"),
}
