"""Shares out the frames of a running lab between learning, the boards, the panels and charts."""

import math
from collections.abc import Callable

from pygame import Rect, Surface

from game.ui.layout import STAGE

# The seconds of a frame that go to learning. They give way when frames start to run late.
_LEAST_BUDGET, _MOST_BUDGET, _LATE_FRAME = 0.0105, 0.0125, 0.017
_PANEL_SECONDS, _PAINTING_SECONDS = 0.08, 0.003


class PaintCache:
    """A part of the screen that is costly to paint, and often has not changed."""

    def __init__(self) -> None:
        self._look: object = None
        self._picture = Surface((0, 0))

    def draw(
        self, canvas: Surface, rect: Rect, look: object, paint: Callable[[Surface], None]
    ) -> None:
        """Paints unless the `look` is the same as last time. With None it always paints."""
        if look is not None and look == self._look:
            canvas.blit(self._picture, rect)
            return
        paint(canvas)
        self._look = look
        if look is not None:
            self._picture = canvas.subsurface(rect).copy()


class FrameBudget:
    def __init__(self) -> None:
        self.budget = _MOST_BUDGET
        self.has_time = False
        """Whether this frame paints neither the boards nor the panels afresh."""
        self._panels = PaintCache()
        self._keeps_panels = False
        self._usual_dt = self._panels_age = 0.0
        self._paintings = 0

    def plan(self, dt: float, *, is_running: bool, boards_changed: bool) -> None:
        self._usual_dt += (dt - self._usual_dt) / 10
        change = -0.0002 if self._usual_dt > _LATE_FRAME else 0.0001
        self.budget = max(_LEAST_BUDGET, min(self.budget + change, _MOST_BUDGET))
        self._panels_age += dt
        can_wait = self._panels_age < _PANEL_SECONDS * (1 + boards_changed)
        self._keeps_panels = can_wait and is_running and dt > 0
        self.has_time = self._keeps_panels and not boards_changed

    def budget_after(self, seconds: float) -> float:
        """What is left for learning in a frame that has used this long, and has yet to paint."""
        spent = seconds + _PAINTING_SECONDS * (not self.has_time)
        return max(self.budget - spent, self.budget / 4)

    def hurry(self) -> None:
        """The user has done something, so the panels cannot wait."""
        self._panels_age = math.inf

    def draw_panels(self, canvas: Surface, paint: Callable[[Surface], None]) -> None:
        if not self._keeps_panels:
            self._panels_age, self._paintings = 0, self._paintings + 1
        # A frame that was never planned, as under a dialog, paints them.
        self._keeps_panels = False
        self._panels.draw(canvas, STAGE, self._paintings, paint)
