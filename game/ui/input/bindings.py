"""Which key or gamepad button gives which command, and what to call it on screen."""

from collections.abc import Mapping

from game.ui.input.events import DIRECTIONS, Command

# These never change, so that no remapping can lock a player out of the menus.
FIXED = {
    "up": Command.UP,
    "right": Command.RIGHT,
    "down": Command.DOWN,
    "left": Command.LEFT,
    "enter": Command.CONFIRM,
    "escape": Command.BACK,
    "f1": Command.HELP,
    "?": Command.HELP,
    "f11": Command.FULLSCREEN,
    "alt+enter": Command.FULLSCREEN,
    "tab": Command.NEXT,
    "shift+tab": Command.PREVIOUS,
    "page down": Command.NEXT_PAGE,
    "page up": Command.PREVIOUS_PAGE,
    "f5": Command.RACE,
    "f6": Command.TRAIN,
    "f7": Command.WATCH,
    "f8": Command.EDIT,
    "pad up": Command.UP,
    "pad right": Command.RIGHT,
    "pad down": Command.DOWN,
    "pad left": Command.LEFT,
    "pad a": Command.CONFIRM,
    "pad b": Command.BACK,
    "pad back": Command.HELP,
    "pad rb": Command.NEXT_PAGE,
    "pad lb": Command.PREVIOUS_PAGE,
}
DEFAULT_KEYS = {
    Command.UP: "w",
    Command.LEFT: "a",
    Command.DOWN: "s",
    Command.RIGHT: "d",
    Command.WAIT: "space",
    Command.PAUSE: "p",
    Command.RETRY: "r",
    Command.ARROWS: "v",
    Command.MUTE: "m",
}
DEFAULT_BUTTONS = {
    Command.WAIT: "pad x",
    Command.PAUSE: "pad start",
    Command.RETRY: "pad y",
    Command.ARROWS: "pad rs",
}
SHORT_NAMES = {"escape": "Esc", "delete": "Del", "page up": "PgUp", "page down": "PgDn"}
# Beside "B Back" on the key bar, a button called Back would mislead.
SHORT_NAMES |= {"back": "Select"}


def key_label(key: str) -> str:
    """A key as its cap would read: "ctrl+z" is "Ctrl+Z", and "pad lb" is "LB"."""
    name = key.removeprefix("pad ")
    if name != key and len(name) <= 2:
        return name.upper()
    return SHORT_NAMES.get(name, name.title())


class Bindings:
    def __init__(self, keys: Mapping[str, str], buttons: Mapping[str, str]) -> None:
        """Takes the remapped commands as the settings hold them."""
        self.keys = {command: keys.get(command, key) for command, key in DEFAULT_KEYS.items()}
        self.buttons = {
            command: buttons.get(command, button) for command, button in DEFAULT_BUTTONS.items()
        }
        chosen = {key: command for command, key in self.keys.items() if command in keys}
        self._by_name = chosen | {key: command for command, key in self.buttons.items()} | FIXED
        others = {key: command for command, key in self.keys.items() if command not in keys}
        self._by_place = {key: command for key, command in others.items() if command in DIRECTIONS}
        self._by_letter = {
            key: command for key, command in others.items() if key not in self._by_place
        }

    def command(self, key: str, place: str = "") -> Command | None:
        """`place` is what a QWERTY keyboard has there, which is how WASD are found."""
        plain = key.removeprefix("shift+")
        return (
            self._by_name.get(key)
            or self._by_name.get(plain)
            or self._by_place.get(place)
            or self._by_letter.get(plain)
        )

    def labels(self, key: Command | str, *, pad: bool) -> list[str]:
        """What to press for a command or a plain key, the usual one first. There may be none."""
        if isinstance(key, Command):
            names = [name for name, command in FIXED.items() if command is key]
            names += [remapped[key] for remapped in (self.keys, self.buttons) if key in remapped]
        else:
            names = [key]
        return [key_label(name) for name in names if name.startswith("pad ") == pad]


def rebind(
    current: Mapping[Command, str], chosen: Mapping[str, str], command: Command, key: str
) -> dict[str, str]:
    """`chosen` with `key` for `command`. A command that had that key takes the one set free."""
    swapped = {other.value: current[command] for other in current if current[other] == key}
    return {**chosen, **swapped, command.value: key}
