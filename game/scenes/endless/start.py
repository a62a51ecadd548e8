"""The way into the endless mode."""

from game.scenes.context import Context
from game.scenes.endless.intro import Intro
from game.ui.scene import Scene


def open_endless(context: Context) -> Scene:
    return Intro(context)
