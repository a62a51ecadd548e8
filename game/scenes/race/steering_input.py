"""Turns keys, a gamepad and the mouse into the player's steering."""

import math

from game.play.race.racer import Racer
from game.ui.board.camera import Camera
from game.ui.input.events import (
    DIRECTIONS,
    Command,
    FocusLost,
    InputEvent,
    Point,
    PointerUp,
    Press,
    clicked,
)
from game.ui.input.translator import Input
from game.world.table import DOWN, LEFT, RIGHT, UP, WAIT

_ACTIONS = {Command.WAIT: WAIT, **{command: action for action, command in enumerate(DIRECTIONS)}}


class SteeringInput:
    """It gives only the actions that the level allows."""

    def __init__(self, devices: Input, camera: Camera, player: Racer) -> None:
        self._devices, self._camera, self._player = devices, camera, player
        self.pointing = False

    def tapped(self, event: InputEvent) -> int | None:
        if isinstance(event, PointerUp | FocusLost):
            self.pointing = False
        elif pos := clicked(event):
            self.pointing = True
            return self._allowed(self._towards(pos))
        elif isinstance(event, Press) and event.command and not event.repeat:
            return self._allowed(_ACTIONS.get(event.command))
        return None

    @property
    def held(self) -> int | None:
        devices = self._devices
        if devices.direction:
            return _ACTIONS[devices.direction]
        if self.pointing:
            return self._allowed(self._towards(devices.pointer))
        return self._allowed(WAIT) if devices.is_held(Command.WAIT) else None

    def _allowed(self, action: int | None) -> int | None:
        return None if action == WAIT and not self._player.course.level.wait else action

    def _towards(self, pixel: Point) -> int:
        """Pointing at the hero is waiting."""
        x, y = self._camera.centre_of(self._player.cell)
        across, down = pixel[0] - x, pixel[1] - y
        if max(abs(across), abs(down)) <= math.ceil(self._camera.cell_size / 2):
            return WAIT
        if abs(across) >= abs(down):
            return RIGHT if across > 0 else LEFT
        return DOWN if down > 0 else UP
