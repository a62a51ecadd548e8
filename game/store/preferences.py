"""What the player has chosen on the settings screen."""

from typing import Annotated

from msgspec import Meta

from game.store.records import Record

SLOWEST, FASTEST = 0.5, 1.5

Volume = Annotated[float, Meta(ge=0, le=1)]


class Preferences(Record, frozen=True, kw_only=True):
    effects_volume: Volume = 0.8
    music_volume: Volume = 0.5
    mute: bool = False
    fullscreen: bool = False
    scanlines: bool = False
    shake: bool = True
    """Screen shake and flashes."""
    speed: Annotated[float, Meta(ge=SLOWEST, le=FASTEST)] = 1.0
    """Multiplies the race's beats a second."""
    turn_based: bool = False
    unlock_all: bool = False
    keys: dict[str, str] = {}  # noqa: RUF012
    """The key of each command that has been remapped."""
    buttons: dict[str, str] = {}  # noqa: RUF012
    """The same for the gamepad."""
