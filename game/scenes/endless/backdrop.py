"""What the screens before and after a run stand on."""

from functools import cache

from pygame import Surface

from game.ui.art.sprites import sprite
from game.ui.widgets.panels import dim


@cache
def backdrop() -> Surface:
    picture = Surface(sprite("title_backdrop").size)
    picture.blit(sprite("title_backdrop"))
    dim(picture)
    return picture
