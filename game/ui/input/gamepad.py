"""Gamepads, plugged in at any time, as named buttons that go down and up."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad a",
    pygame.CONTROLLER_BUTTON_B: "pad b",
    pygame.CONTROLLER_BUTTON_X: "pad x",
    pygame.CONTROLLER_BUTTON_Y: "pad y",
    pygame.CONTROLLER_BUTTON_BACK: "pad back",
    pygame.CONTROLLER_BUTTON_START: "pad start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "pad ls",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "pad rs",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad up",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad right",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad left",
}
STICK = {
    pygame.CONTROLLER_AXIS_LEFTX: ("pad left", "pad right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("pad up", "pad down"),
}
FULL_TILT = 32768
# Two thresholds, so that a stick resting on one of them does not chatter.
PUSHED, LET_GO = 0.55, 0.35


class Gamepads:
    def __init__(self) -> None:
        controller.init()
        # SDL reports a gamepad's buttons only while something holds it open.
        self._open: list[controller.Controller] = []
        self._tilt = dict.fromkeys(BUTTONS.values(), 0.0)
        self._stick: str | None = None

    def plug(self, index: int) -> None:
        with suppress(pygame.error):  # It may have gone again already.
            self._open.append(controller.Controller(index))

    def unplug(self) -> None:
        self._open = [pad for pad in self._open if pad.attached()]
        self._tilt = dict.fromkeys(self._tilt, 0.0)
        self._stick = None

    def tilt(self, axis: int, value: int) -> str | None:
        """Takes one axis's motion, and returns the one direction that the stick now holds."""
        if axis in STICK:
            negative, positive = STICK[axis]
            self._tilt[negative], self._tilt[positive] = -value / FULL_TILT, value / FULL_TILT
        strongest = max(self._tilt, key=self._tilt.__getitem__)
        held = self._tilt[self._stick] if self._stick else 0.0
        if self._tilt[strongest] > max(PUSHED, held + PUSHED - LET_GO):
            self._stick = strongest
        elif held < LET_GO:
            self._stick = None
        return self._stick
