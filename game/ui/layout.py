"""The canvas's regions, and ways to divide a rectangle."""

from pygame import Rect

WIDTH, HEIGHT = 640, 360
TITLE_HEIGHT, KEY_BAR_HEIGHT = 20, 16
ROW_HEIGHT = 16
GAP = 4

SCREEN = Rect(0, 0, WIDTH, HEIGHT)
TITLE_BAR = Rect(0, 0, WIDTH, TITLE_HEIGHT)
KEY_BAR = Rect(0, HEIGHT - KEY_BAR_HEIGHT, WIDTH, KEY_BAR_HEIGHT)
STAGE = Rect(0, 0, WIDTH, KEY_BAR.top)
"""All that a scene may draw on."""
BODY = Rect(0, TITLE_HEIGHT, WIDTH, KEY_BAR.top - TITLE_HEIGHT)
"""The stage below a title bar."""


def inset(rect: Rect, margin: int) -> Rect:
    return rect.inflate(-2 * margin, -2 * margin)


def centred(width: int, height: int, within: Rect = STAGE) -> Rect:
    return Rect(0, 0, width, height).move_to(center=within.center)


def columns(rect: Rect, *widths: int | None, gap: int = GAP) -> list[Rect]:
    """Side by side. Those with a width of None share what is left."""
    return [Rect(rect.x + x, rect.y, w, rect.h) for x, w in _spans(rect.w, widths, gap)]


def rows(rect: Rect, *heights: int | None, gap: int = GAP) -> list[Rect]:
    """Top to bottom. Those with a height of None share what is left."""
    return [Rect(rect.x, rect.y + y, rect.w, h) for y, h in _spans(rect.h, heights, gap)]


def grid(rect: Rect, across: int, down: int, gap: int = GAP) -> list[Rect]:
    """Equal cells in reading order."""
    lines = rows(rect, *[None] * down, gap=gap)
    return [cell for line in lines for cell in columns(line, *[None] * across, gap=gap)]


def _spans(length: int, sizes: tuple[int | None, ...], gap: int) -> list[tuple[int, int]]:
    spare = length - gap * (len(sizes) - 1) - sum(size or 0 for size in sizes)
    share = spare // max(1, sizes.count(None))
    spans, start = [], 0
    for size in sizes:
        spans.append((start, share if size is None else size))
        start += spans[-1][1] + gap
    return spans
