"""The level model: the fields of level format 1, frozen."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, count
from string import ascii_lowercase, digits
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.world.tiles import BUILT_IN_TILES, Chance, Reward, Tile, TileEffect, TileKind, kinds_among

FORMAT = 1
MAX_SIDE = 100
MAX_TREATS = 1_000
# What a table can hold. A larger level is played straight from its rules.
TABLE_STATES, TABLE_TREATS, TABLE_PERIOD = 1_000_000, 32, 1_000
_FIRST_IDEOGRAPH = 0x4E00

Cell = tuple[int, int]
Theme = Literal["mansion", "lake", "yard", "lab"]
THEMES: tuple[Theme, ...] = ("mansion", "lake", "yard", "lab")
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]
StepLimit = Annotated[int, Meta(ge=1, le=1_000_000_000)]
Route = Annotated[tuple[Cell, ...], Meta(min_length=1)]
Pace = Annotated[float, Meta(ge=0.05, le=1)]
Paces = tuple[Pace, Pace, Pace, Pace]


def _about(text: str) -> Meta:
    """A text editor shows this, through the JSON Schema."""
    return Meta(description=text)


class LevelError(Exception):
    """Why a level is refused, as one line: the place, what is wrong, and the fix."""

    without_source = ""

    def within(self, source: object) -> "LevelError":
        """The same error, led by the file or the name that it is about."""
        error = LevelError(f"{source}: {self}")
        error.without_source = str(self)
        return error


class Cause(Enum):
    NO_START = auto()
    NO_EXIT = auto()
    NO_WAY_OUT = auto()
    TOO_FEW_TREATS = auto()
    TOO_MANY_TREATS = auto()
    TOO_MANY_WALLS = auto()
    TOO_MANY_STATES = auto()
    PATROL_OFF_GRID = auto()
    MAY_NEVER_END = auto()
    PAYING_LOOP = auto()
    TOO_SLOW_TO_END = auto()
    TOO_LONG_TO_RACE = auto()


class UnplayableError(LevelError):
    """A level that can be read and edited, but not played."""

    def __init__(
        self, cause: Cause, message: str, cells: tuple[Cell, ...] = (), most: int = 0
    ) -> None:
        super().__init__(message)
        self.cause, self.cells = cause, cells
        self.most = most
        """Where a number is too large, the largest that would do."""


class NoTableError(UnplayableError):
    """The level plays, but what was asked of it needs a table."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            Cause.TOO_MANY_STATES,
            f"it is too large for a table ({reason}), so it has no exact solution and a tabular "
            "agent cannot learn it; use train --agent linear-q, which learns from features",
        )


class Rewards(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    step: Reward = -1.0
    exit: Reward = 20.0
    pit: Reward = -20.0
    cliff: Reward = -20.0
    treat: Reward = 10.0
    ghost: Reward = -10.0
    bed: Reward = 1.0
    mess_ok: Reward = 10.0
    mess_bad: Reward = -100.0


class Level(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A level as written, finished or not."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)] = FORMAT
    schema: str = field(default="", name="$schema")
    name: Annotated[str, _about("The file's name if left out")] = ""
    author: str = ""
    hint: Annotated[str, _about("One line, shown before a race")] = ""
    theme: Annotated[Theme, _about("Looks only")] = "mansion"
    grid: Annotated[tuple[str, ...], _about(f"Rows of {' '.join(BUILT_IN_TILES)}")]
    legend: Annotated[dict[str, Tile], _about("Grid characters, new or redefined")] = {}
    rewards: Rewards = Rewards()
    discount: Annotated[float, Meta(gt=0, le=1)] = 0.99
    slip: Annotated[Chance, _about("The chance that a move veers sideways")] = 0.0
    wait: Annotated[bool, _about("Adds waiting as a fifth action")] = False
    random_start: Annotated[bool, _about("Start on any floor or start tile")] = False
    treats_needed: Annotated[Count, _about("Exits are walls until this many are held")] = 0
    patrols: Annotated[tuple[Route, ...], _about("Moving ghosts: loops of [x, y], from 0")] = ()
    mess_every: Annotated[Count, _about("A mess ends every n-th move; 0 is never")] = 0
    random_walls: Annotated[Count, _about('This many "." cells become walls')] = 0
    max_steps: Annotated[StepLimit | None, _about("Cuts an episode off")] = None
    rival_paces: Annotated[Paces | None, _about("Each rival's moves a beat, weakest first")] = None

    @property
    def width(self) -> int:
        return len(self.grid[0])

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def period(self) -> int:
        """The number of moves after which the patrols and the mess timer repeat."""
        return math.lcm(self.mess_every or 1, *map(len, self.patrols))

    @property
    def step_limit(self) -> int:
        """The number of moves after which an episode is cut off."""
        return self.max_steps or max(100, 4 * self.width * self.height)

    @property
    def is_shift(self) -> bool:
        """With no exit, the aim is to score rather than to leave."""
        return not self.find(TileEffect.WINS)

    @property
    def tiles(self) -> dict[str, Tile]:
        return BUILT_IN_TILES | self.legend

    def rules_only(self) -> "Level":
        """Without the words and looks that make no difference to play."""
        return replace(self, schema="", name="", author="", hint="", theme="mansion")

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def char_at(self, cell: Cell) -> str:
        return self.grid[cell[1]][cell[0]]

    def tile_at(self, cell: Cell) -> Tile:
        char = self.char_at(cell)
        return self.legend.get(char) or BUILT_IN_TILES[char]

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order."""
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def find(self, *wanted: TileKind | TileEffect) -> list[Cell]:
        """The cells of these kinds or with these effects, in reading order."""
        kinds = kinds_among(*wanted)
        chars = {char for char, tile in self.tiles.items() if tile.tile in kinds}
        return [
            (x, y)
            for y, row in enumerate(self.grid)
            if not chars.isdisjoint(row)
            for x, char in enumerate(row)
            if char in chars
        ]

    def reward_of(self, tile: Tile) -> float:
        """What a move that ends on this tile pays, before it has been taken."""
        if tile.reward is not None:
            return tile.reward
        usual = tile.tile.facts.reward
        return float(getattr(self.rewards, usual) if isinstance(usual, str) else usual)

    def slip_of(self, tile: Tile) -> float:
        return self.slip if tile.slip is None else tile.slip

    def patrols_at(self, move: int) -> list[Cell]:
        """Where each patrol stands after this many moves."""
        return [route[move % len(route)] for route in self.patrols]


def free_char(level: Level) -> str:
    """A character for a new custom tile."""
    # A built-in's other case is left alone, because a file may use it to mean the built-in.
    candidates = chain(ascii_lowercase, digits, map(chr, count(_FIRST_IDEOGRAPH)))
    taken = {*level.tiles, *map(str.swapcase, BUILT_IN_TILES)}
    return next(char for char in candidates if char not in taken)


def place_of(cell: Cell) -> str:
    """A cell as error messages name it, counting from 1 as a text editor does."""
    return f"row {cell[1] + 1}, column {cell[0] + 1}"
