"""What the player did, in the game's own terms. Scenes never see a pygame event."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from pathlib import Path

Point = tuple[int, int]


class Command(StrEnum):
    """The keys and gamepad buttons that mean the same on every screen."""

    UP = "go-up"
    RIGHT = "go-right"
    DOWN = "go-down"
    LEFT = "go-left"
    CONFIRM = "confirm"
    BACK = "back"
    WAIT = "wait"
    PAUSE = "pause-game"
    RETRY = "retry"
    ARROWS = "value-arrows"
    MUTE = "mute"
    HELP = "show-help"
    FULLSCREEN = "fullscreen"
    NEXT = "next-control"
    PREVIOUS = "previous-control"
    NEXT_PAGE = "next-page"
    PREVIOUS_PAGE = "previous-page"
    RACE = "race"
    TRAIN = "train"
    WATCH = "watch"
    EDIT = "edit"


STEPS: dict[Command | None, Point] = {
    Command.UP: (0, -1),
    Command.RIGHT: (1, 0),
    Command.DOWN: (0, 1),
    Command.LEFT: (-1, 0),
}
DIRECTIONS = (Command.UP, Command.RIGHT, Command.DOWN, Command.LEFT)


class Mouse(IntEnum):
    LEFT = 1
    MIDDLE = 2
    RIGHT = 3


@dataclass(frozen=True)
class Press:
    """A key or gamepad button went down, or has been held long enough to `repeat`."""

    command: Command | None
    key: str = ""
    """Such as "g", "+", "delete", "shift+g", "ctrl+shift+z" or "pad a"."""
    repeat: bool = False

    @property
    def shift(self) -> bool:
        return "shift+" in self.key

    @property
    def on_pad(self) -> bool:
        return self.key.startswith("pad ")

    @property
    def types(self) -> bool:
        """Whether a text field would take it as a character."""
        key = self.key.removeprefix("shift+")
        return len(key) == 1 or key == "space"


@dataclass(frozen=True)
class Release:
    command: Command | None
    key: str = ""


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Pointer:
    """Any mouse event. `pos` is always on the canvas."""

    pos: Point
    shift: bool = False
    ctrl: bool = False


@dataclass(frozen=True, kw_only=True)
class PointerMove(Pointer):
    held: frozenset[Mouse] = frozenset()


@dataclass(frozen=True, kw_only=True)
class PointerDown(Pointer):
    button: Mouse = Mouse.LEFT


@dataclass(frozen=True, kw_only=True)
class PointerUp(Pointer):
    button: Mouse = Mouse.LEFT


@dataclass(frozen=True, kw_only=True)
class Wheel(Pointer):
    steps: int
    """Positive is away from the player: scroll up, zoom in."""


@dataclass(frozen=True)
class FocusLost:
    """The window went to the back, or a gamepad in use was unplugged."""


@dataclass(frozen=True)
class Dropped:
    path: Path


InputEvent = Press | Release | Typed | Pointer | FocusLost | Dropped


def command_of(event: InputEvent) -> Command | None:
    """The command that this event presses, if it presses one."""
    return event.command if isinstance(event, Press) else None


def clicked(event: InputEvent) -> Point | None:
    """Where the left button went down, if that is what happened."""
    return event.pos if isinstance(event, PointerDown) and event.button is Mouse.LEFT else None


def pressed_at(event: InputEvent) -> Point | None:
    """Where the left button went down, or has been dragged to."""
    dragged = isinstance(event, PointerMove) and Mouse.LEFT in event.held
    return event.pos if isinstance(event, Pointer) and dragged else clicked(event)
