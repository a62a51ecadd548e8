"""The latest step, explained."""

from pygame import Rect, Surface

from game.play.lab.explanation import Explanation
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text, text_width


def draw_explanation(canvas: Surface, rect: Rect, explanation: Explanation) -> None:
    def paragraph(text: str, top: int, colour: palette.Colour, indent: int = 0) -> int:
        box = Rect(rect.x + indent, top, rect.w - indent, rect.bottom - top)
        return draw_paragraph(canvas, text, box, colour).bottom if box.h >= LINE_HEIGHT else top

    y = paragraph(explanation.heading, rect.y, palette.GOLD) + 2
    y = paragraph(explanation.story, y, palette.TEXT) + 3
    for name, rule, numbers, result in explanation.sums:
        indent = draw_text(canvas, name, (rect.x, y), palette.ACCENT).w + 4
        y = paragraph(f"= {rule}", y, palette.TEXT_DIM, indent)
        line = f"= {numbers} {result}"
        for text in [line] if indent + text_width(line) <= rect.w else [f"= {numbers}", result]:
            y = paragraph(text, y, palette.CREAM, max(0, min(indent, rect.w - text_width(text))))
        y += 2
    paragraph(explanation.footnote, y, palette.TEXT_DIM)
