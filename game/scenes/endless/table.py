"""The high-score table."""

from itertools import zip_longest

from pygame import Rect, Surface

from game.scenes.race.hud import medal_sprite
from game.store.high_scores import LETTERS, PLACES, HighScores
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.layout import rows
from game.ui.widgets.panels import draw_bevel, draw_chevron, draw_panel

_PODIUM = (palette.GOLD, palette.SILVER, palette.TAN)
# From the left of a row: where the place ends, the name begins, and the other two end.
_PLACE, _NAME, _CLEARED, _POINTS = 32, 44, 134, 240


def draw_table(canvas: Surface, rect: Rect, table: HighScores, marked_run: str) -> None:
    inside = draw_panel(canvas, rect, "High scores")
    head, *lines, foot = rows(inside, 14, *[None] * PLACES, 12, gap=0)
    for words, x, anchor in (
        ("Name", _NAME, "midleft"),
        ("Wins", _CLEARED, "midright"),
        ("Total", _POINTS, "midright"),
    ):
        draw_text(canvas, words, (head.x + x, head.centery), palette.TEXT_DIM, anchor=anchor)
    shown = table.rows[:PLACES]
    for index, (line, row) in enumerate(zip_longest(lines, shown)):
        x, y = line.x, line.centery + 1
        on_podium = row and index < len(_PODIUM)
        ink = _PODIUM[index] if on_podium else palette.TEXT if row else palette.PLUM
        if row and row.run == marked_run:
            ink = palette.INK
            draw_bevel(canvas, line, palette.ACCENT)
            draw_chevron(canvas, (x + 7, line.centery), (1, 0), ink)
        if on_podium:
            medal = medal_sprite(len(_PODIUM) - index)
            canvas.blit(medal, medal.get_rect(center=(x + _PLACE - 6, line.centery)))
        else:
            draw_text(canvas, str(index + 1), (x + _PLACE - 2, y), ink, anchor="midright")
        name = (row.initials if row else "").ljust(LETTERS, "-")
        draw_text(canvas, name, (x + _NAME, y), ink, anchor="midleft", scale=2)
        if row:
            draw_text(canvas, str(row.cleared), (x + _CLEARED, y), ink, anchor="midright", scale=2)
            points = f"{row.points:,}"
            draw_text(canvas, points, (x + _POINTS, y), ink, anchor="midright", scale=2)
            draw_text(canvas, "*" * row.assisted, (x + _POINTS + 3, y - 3), ink, anchor="midleft")
    note = "" if shown else "Win one race to get on the table."
    if any(row.assisted for row in shown):
        note = "* slowed down, or turn by turn"
    draw_text(canvas, note, foot.midbottom, palette.TEXT_DIM, anchor="midbottom")
