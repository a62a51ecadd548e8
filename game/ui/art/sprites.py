"""The pictures in assets/sprites, by name. Surfaces are cached and shared: never draw on one."""

from functools import cache, lru_cache
from itertools import count, takewhile
from typing import TypedDict

import pygame

from game.ui import palette
from game.ui.palette import Colour
from game.world.bundled import bundled

TILE = 16
FRAMES_A_SECOND = 5
_TINT_SHARE = 0.45
# Beside the palette: clear, a shadow, and three strengths of mist.
_PIXELS = {
    ".": bytes(4),
    "-": bytes((*palette.INK, 80)),
    ":": bytes((*palette.WHITE, 18)),
    "+": bytes((*palette.WHITE, 70)),
    "*": bytes((*palette.WHITE, 140)),
    **{letter: bytes((*colour, 255)) for letter, colour in palette.LETTERS.items()},
}


class Style(TypedDict, total=False):
    """What `sprite` takes to tell one figure from another."""

    outline: Colour
    tint: Colour
    alpha: int


@cache
def grids() -> dict[str, list[str]]:
    """Every text sprite. In a file, each is its name, its rows of letters, then an empty line."""
    found = {}
    for path in sorted((bundled("assets") / "sprites").glob("*.txt")):
        for block in path.read_text(encoding="ascii").split("\n\n"):
            name, *rows = block.split()
            found[name] = rows
    return found


def _blank(size: tuple[int, int]) -> pygame.Surface:
    """This format blits fastest, and unlike `convert_alpha()` it needs no window."""
    return pygame.Surface(size, pygame.SRCALPHA)


@cache
def _original(name: str) -> pygame.Surface:
    rows = grids().get(name)
    if rows is None:
        picture = pygame.image.load(bundled("assets") / "sprites" / f"{name}.png")
    else:
        pixels = b"".join(_PIXELS[letter] for row in rows for letter in row)
        picture = pygame.image.frombytes(pixels, (len(rows[0]), len(rows)), "RGBA")
    surface = _blank(picture.size)
    surface.blit(picture)
    return surface


def resized(picture: pygame.Surface, scale: float) -> pygame.Surface:
    """Enlarged with hard pixels, or shrunk by averaging so that thin lines survive."""
    size = round(picture.width * scale), round(picture.height * scale)
    resize = pygame.transform.scale if scale >= 1 else pygame.transform.smoothscale
    return resize(picture, size)


@lru_cache(maxsize=1024)
def sprite(
    name: str,
    scale: float = 1,
    *,
    flip: bool = False,
    outline: Colour | None = None,
    tint: Colour | None = None,
    alpha: int = 255,
) -> pygame.Surface:
    """A picture by name. An outline adds one art pixel on every side, so place it by its centre."""
    # Shrink first and enlarge last, so that an outline is never thinner than a pixel.
    picture = pygame.transform.flip(resized(_original(name), min(scale, 1)), flip, False)
    if tint:
        picture.fill(palette.mix((255, 255, 255), (0, 0, 0), _TINT_SHARE), None, pygame.BLEND_MULT)
        picture.fill(palette.mix((0, 0, 0), tint, _TINT_SHARE), None, pygame.BLEND_ADD)
    canvas = _outline_of(picture, outline) if outline else _blank(picture.size)
    picture.fill((255, 255, 255, alpha), None, pygame.BLEND_RGBA_MULT)
    canvas.blit(picture, picture.get_rect(center=canvas.get_rect().center))
    return resized(canvas, max(scale, 1))


def _outline_of(picture: pygame.Surface, colour: Colour) -> pygame.Surface:
    shape = pygame.mask.from_surface(picture)
    ring = pygame.Mask((picture.width + 2, picture.height + 2))
    for corner in (1, 0), (0, 1), (2, 1), (1, 2):
        ring.draw(shape, corner)
    ring.erase(shape, (1, 1))
    return ring.to_surface(_blank(ring.get_size()), setcolor=colour, unsetcolor=None)


@cache
def frames(name: str) -> tuple[str, ...]:
    """An animation's frames, `name_0`, `name_1`, ... A still picture is its own only frame."""
    numbered = (f"{name}_{number}" for number in count())
    return tuple(takewhile(grids().__contains__, numbered)) or (name,)


def looped(name: str, clock: float) -> str:
    """The frame that a repeating animation shows after this many seconds."""
    names = frames(name)
    return names[int(clock * FRAMES_A_SECOND) % len(names)]


def played(name: str, progress: float) -> str:
    """The frame that an animation played once shows, as progress goes from 0 to 1."""
    names = frames(name)
    return names[max(0, min(int(progress * len(names)), len(names) - 1))]
