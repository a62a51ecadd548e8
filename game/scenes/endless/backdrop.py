"""What the screens before and after a run stand on."""

from functools import cache

from pygame import Surface

from game.ui.panels import dim
from game.ui.sprites import sprite


@cache
def backdrop() -> Surface:
    picture = Surface(sprite("title_backdrop").size)
    picture.blit(sprite("title_backdrop"))
    dim(picture)
    return picture
