"""The shape of each character, as a mask.

A face in assets/font is blocks of text: a line of characters, then their pictures side by side.
"""

import unicodedata
from functools import cache, lru_cache

import pygame
from pygame import Mask

from game.world.bundled import bundled

LINE_HEIGHT = 10
TINY_HEIGHT = 5
_BASELINE = 8
_FALLBACK_SIZE = 14


@cache
def _face(name: str) -> dict[str, list[str]]:
    pictures = {}
    for block in (bundled("assets") / "font" / f"{name}.txt").read_text("utf-8").split("\n\n"):
        for character, *rows in zip(*map(str.split, block.splitlines()), strict=True):
            pictures[character] = rows
    return pictures


def _from_rows(rows: list[str], height: int, top: int) -> Mask:
    mask = Mask((len(rows[0]), height))
    for y, row in enumerate(rows, top):
        for x, pixel in enumerate(row):
            mask.set_at((x, y), pixel == "#")
    return mask


@cache
def _fallback_font() -> pygame.Font:
    pygame.font.init()
    # It would crash if it outlived pygame.quit().
    pygame.register_quit(_fallback_font.cache_clear)
    return pygame.Font(None, _FALLBACK_SIZE)


def _borrow(character: str) -> Mask | None:
    """The character in pygame's own font, cropped to its ink and stood on our baseline."""
    font = _fallback_font()
    metrics = font.metrics(character)[0] if character.isprintable() else None
    if not metrics or not font.size(character)[0]:
        return None
    picture = font.render(character, False, "white")
    ink = picture.get_bounding_rect()
    if not ink:
        return None
    mask = Mask((ink.width, LINE_HEIGHT))
    shape = pygame.mask.from_surface(picture)
    _, _, _, rise, _ = metrics
    top = _BASELINE - max(font.get_ascent(), rise)
    mask.draw(shape, (-ink.left, top))
    # An accent on a capital is too tall for the line, so it is flattened into the top row.
    for x in range(ink.width):
        if any(shape.get_at((ink.left + x, y)) for y in range(-top)):
            mask.set_at((x, 0))
    return mask


@lru_cache(maxsize=2048)
def glyph(character: str, tiny: bool) -> Mask:
    """Shared, so never draw on it. What takes no room, such as a joiner, has width 0."""
    height = TINY_HEIGHT if tiny else LINE_HEIGHT
    if character.isspace():
        return Mask((1 if tiny else 2, height))
    if unicodedata.category(character) in ("Cf", "Mn"):
        return Mask((0, height))
    if tiny:
        face = _face("tiny")
        return _from_rows(face.get(character) or face.get(character.upper(), face["?"]), height, 0)
    face = _face("text")
    if character not in face and (borrowed := _borrow(character)):
        return borrowed
    return _from_rows(face.get(character, face["\N{REPLACEMENT CHARACTER}"]), height, 1)
