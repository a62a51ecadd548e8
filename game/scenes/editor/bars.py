"""The editor's menus and title at the top, and its help line at the foot."""

from functools import partial

from pygame import Rect, Surface

from game.play.editor.tool_state import ToolState
from game.scenes.context import Context
from game.scenes.dialogs import Pick
from game.scenes.editor.layout import HELP_LINE
from game.scenes.editor.library import Library
from game.scenes.editor.sharing import Sharing
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_text, wrap
from game.ui.input.bindings import key_label
from game.ui.layout import TITLE_BAR, columns
from game.ui.scene import Action, Push, Transition
from game.ui.widgets.controls import Button, Widget
from game.ui.widgets.panels import PADDING, draw_title_bar
from game.ui.widgets.rows import Item

MENUS = Rect(2, 1, 212, 17)
MOST_LINES = 3


def menu_buttons(
    context: Context, library: Library, sharing: Sharing, settings: Action, generate: Action
) -> list[Widget]:
    def show(title: str, menu: Library | Sharing) -> Transition:
        items = [
            Item(key.label, key.action, detail=key_label(str(key.key)), help=key.help)
            for key in menu.keys
            if key.action
        ]
        return Push(Pick(context, title, items, text=menu.about))

    menus: list[tuple[str, Action, str]] = [
        ("File", partial(show, "File", library), "New, open, save, duplicate, rename and delete."),
        ("Settings", settings, "The level's name, theme, size, rules and rewards (F3)."),
        ("Generate", generate, "Have a maze made for you, to race or to change (F4)."),
        ("Share", partial(show, "Share", sharing), "Send or take a level as a short code."),
    ]
    places = columns(MENUS, 40, None, None, 46, gap=1)
    return [
        Button(label, action, place, help=line)
        for (label, action, line), place in zip(menus, places, strict=True)
    ]


def draw_title(canvas: Surface, tools: ToolState) -> None:
    document, level = tools.document, tools.shown
    state = "• Not saved" if document.unsaved else "✓ Saved" if document.path else "New"
    draw_title_bar(canvas, "", f"{level.width} × {level.height}    {state}")
    pos = (MENUS.right + 2 * PADDING, TITLE_BAR.centery)
    draw_text(canvas, level.name, pos, palette.GOLD, anchor="midleft", max_width=290)


def draw_help_line(canvas: Surface, words: str, problem: str) -> None:
    """A problem takes the place of the words, and as many lines as it needs to give its fix."""
    room = HELP_LINE.inflate(-2 * PADDING, 0).move(0, 1)
    lines = wrap(problem, room.w)[:MOST_LINES] if problem else [words]
    strip = HELP_LINE.union(HELP_LINE.move(0, -LINE_HEIGHT * (len(lines) - 1)))
    canvas.fill(palette.WINE if problem else palette.BACKGROUND, strip)
    for number, line in enumerate(lines, 1 - len(lines)):
        pos = room.move(0, LINE_HEIGHT * number).midleft
        draw_text(canvas, line, pos, palette.CREAM, anchor="midleft", max_width=room.w)
