"""The title screen."""

from pygame import Surface

from game.scenes.context import Context
from game.ui import palette
from game.ui.scene import Scene


class TitleMenu(Scene):
    def __init__(self, context: Context) -> None:
        self._context = context

    def draw(self, canvas: Surface) -> None:
        canvas.fill(palette.BACKGROUND)
