"""A part of the screen that is costly to paint, and often has not changed."""

from collections.abc import Callable

from pygame import Rect, Surface


class PaintCache:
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
