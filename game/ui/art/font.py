"""Measuring, wrapping and drawing text. A line is 10 pixels: 1 blank, 7 of capitals, 2 of tails."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

import pygame
from pygame import Mask, Rect, Surface
from pygame.typing import ColorLike, Point, RectLike

from game.ui.art.glyphs import LINE_HEIGHT as LINE_HEIGHT
from game.ui.art.glyphs import TINY_HEIGHT as TINY_HEIGHT
from game.ui.art.glyphs import glyph
from game.ui.palette import BACKGROUND, TEXT

ELLIPSIS = "…"
# Both are far more than a screen can show, and keep a pasted novel from stalling a frame.
_LONGEST_LINE = 1000
_LONGEST_PARAGRAPH = 20_000
_WIDEST_PICTURE = 2048


def _weight(scale: int) -> int:
    """Headings are bold: each upright is this many pixels wider."""
    return scale // 2


@lru_cache(maxsize=4096)
def _advance(character: str, scale: int, tiny: bool) -> int:
    width = glyph(character, tiny).get_size()[0]
    return width and (width + 1) * scale + _weight(scale)


def _offsets(text: str, scale: int, tiny: bool) -> list[int]:
    """Where each character starts, and last where the next one would."""
    return [0, *accumulate([_advance(character, scale, tiny) for character in text])]


@lru_cache(maxsize=1024)
def _layout(
    text: str, scale: int, tiny: bool, max_width: int | None
) -> tuple[list[tuple[str, int]], int]:
    """Each character with its offset, and the width of them all."""
    text = unicodedata.normalize("NFC", text)
    if tiny:
        # Its only small letters are those of 12k and 1e9.
        text = re.sub(r"(?<!\d)[ek]", lambda letter: letter[0].upper(), text)
    offsets = _offsets(text, scale, tiny)
    if max_width is not None and offsets[-1] - scale > max_width:
        kept = bisect_right(offsets, max_width + scale - _advance(ELLIPSIS, scale, tiny)) - 1
        text = text[:kept].rstrip() + ELLIPSIS if kept >= 0 else ""
        offsets = _offsets(text, scale, tiny)
    return list(zip(text, offsets, strict=False)), max(0, offsets[-1] - scale)


def _smear(mask: Mask, across: int, down: int) -> Mask:
    return mask.convolve(Mask((across + 1, down + 1), fill=True))


class _Stamps(dict[str, Surface]):
    """The characters in one style, each painted when first asked for."""

    def __init__(self, colour: tuple[int, ...], scale: int, tiny: bool, grown: int) -> None:
        self._style = colour, scale, tiny, grown

    def __missing__(self, character: str) -> Surface:
        colour, scale, tiny, grown = self._style
        if len(self) > 256:
            self.clear()
        mask = glyph(character, tiny)
        width, height = mask.get_size()
        mask = _smear(mask.scale((width * scale, height * scale)), _weight(scale) + grown, grown)
        self[character] = mask.to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0))
        return self[character]


_stamps = lru_cache(maxsize=128)(_Stamps)


@lru_cache(maxsize=512)
def _line(
    text: str,
    ink: tuple[int, ...],
    scale: int,
    tiny: bool,
    max_width: int | None,
    rim: int,
    shadow: bool,
) -> tuple[Surface, tuple[int, int]]:
    """A line's picture, and its size without the shadow and the rim."""
    placed, width = _layout(text, scale, tiny, max_width)
    height, margin = (TINY_HEIGHT if tiny else LINE_HEIGHT) * scale, 2 * (rim + scale)
    line = Surface((min(width + margin, _WIDEST_PICTURE), height + margin), pygame.SRCALPHA)
    layers = [(BACKGROUND, scale, rim)] * shadow + [(BACKGROUND, 0, rim)] * bool(rim)
    for colour, shift, grown in [*layers, (ink, rim, 0)]:
        stamps = _stamps(colour, scale, tiny, 2 * grown)
        line.fblits([(stamps[character], (shift + offset, shift)) for character, offset in placed])
    return line, (width, height)


def text_width(text: str, *, scale: int = 1, tiny: bool = False) -> int:
    return _layout(text[:_LONGEST_LINE], scale, tiny, None)[1]


def scale_to_fit(text: str, width: int) -> int:
    """Double size where there is room, so that a long figure keeps all its digits."""
    return 2 if text_width(text, scale=2) <= width else 1


def draw_text(
    canvas: Surface,
    text: str,
    pos: Point,
    colour: ColorLike = TEXT,
    *,
    anchor: str = "topleft",
    scale: int = 1,
    shadow: bool = False,
    outline: bool = False,
    tiny: bool = False,
    max_width: int | None = None,
) -> Rect:
    """Draw one line with its `anchor` (a Rect attribute, such as "center") at `pos`.

    The rectangle returned leaves out the shadow and the outline.
    """
    ink = colour if isinstance(colour, tuple) else tuple(pygame.Color(colour))
    rim = (scale + 1) // 2 if outline else 0
    line, size = _line(text[:_LONGEST_LINE], ink, scale, tiny, max_width, rim, shadow)
    rect = Rect((0, 0), size)
    setattr(rect, anchor, pos)
    canvas.blit(line, (rect.x - rim, rect.y - rim))
    return rect


@lru_cache(maxsize=128)
def _wrap(text: str, width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in unicodedata.normalize("NFC", text).splitlines():
        offsets = _offsets(paragraph, 1, False)
        start = 0
        while True:
            end = max(start + 1, bisect_right(offsets, offsets[start] + width + 1) - 1)
            if end < len(paragraph) and (space := paragraph.rfind(" ", start, end + 1)) > start:
                end = space
            lines.append(paragraph[start:end].rstrip())
            while paragraph[end : end + 1] == " ":
                end += 1
            if end >= len(paragraph):
                break
            start = end
    return tuple(lines)


def wrap(text: str, width: int) -> list[str]:
    """Break at newlines and spaces, and inside a word only if it is wider than a line."""
    if len(text) > _LONGEST_PARAGRAPH:
        text = text[:_LONGEST_PARAGRAPH] + ELLIPSIS
    return list(_wrap(text, width))


def draw_paragraph(canvas: Surface, text: str, rect: RectLike, colour: ColorLike = TEXT) -> Rect:
    """Wrap into `rect`, ending in an ellipsis if it overflows. Returns the area used."""
    box = Rect(rect)
    lines = wrap(text, box.width)
    room = max(1, box.height // LINE_HEIGHT)
    if len(lines) > room:
        lines[room - 1 :] = [lines[room - 1] + ELLIPSIS]
    used = Rect(box.topleft, (0, 0))
    for line in lines:
        used.union_ip(draw_text(canvas, line, used.bottomleft, colour, max_width=box.width))
    return used
