"""The panel of tools and tiles, and the buttons round the board that resize it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from game.play.editor.edits import EDGES, Edge
from game.play.editor.legend import describe_tile, tile_name
from game.play.editor.tool_state import Tool, ToolState
from game.scenes.editor.layout import BOARD_FRAME, GUTTER, TOOLBOX
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.sprites import sprite
from game.ui.art.tile_art import tile_picture
from game.ui.audio.sound import Sound
from game.ui.input.events import InputEvent, Mouse, PointerDown, Wheel
from game.ui.layout import grid, rows
from game.ui.scene import Action, Transition
from game.ui.widgets.controls import Button, Widget, neighbour
from game.ui.widgets.panels import draw_bevel, draw_panel, panel_inside
from game.world.level import Level
from game.world.tiles import BUILT_IN_TILES


class ToolFacts(NamedTuple):
    key: str
    name: str
    icon: str
    help: str

    @property
    def line(self) -> str:
        return f"{self.name}: {self.help}"


TOOLS = {
    Tool.BRUSH: ToolFacts("b", "Brush", "tool_brush", "left button paints, right button erases."),
    Tool.ERASER: ToolFacts("e", "Eraser", "tool_eraser", "turns cells back into floor."),
    Tool.FILL: ToolFacts("f", "Fill", "tool_fill", "paints all the joined cells of one tile."),
    Tool.RECTANGLE: ToolFacts(
        "o", "Box", "tool_rectangle", "drag from corner to corner. With Shift it is hollow."
    ),
    Tool.SELECT: ToolFacts(
        "l", "Select", "tool_select", "drag a frame, then drag it elsewhere, or Ctrl+C and Ctrl+V."
    ),
    Tool.PICK: ToolFacts(
        "i", "Pick", "tool_pick", "takes up a tile from the board, as Ctrl+click does at any time."
    ),
    Tool.PATROL: ToolFacts(
        "g",
        "Patrol",
        "patrol_0",
        "drag a ghost's walk; end on its start for a loop. "
        "Right button removes it, Shift+click adds a jump or a pause.",
    ),
    Tool.HAND: ToolFacts(
        "h",
        "Hand",
        "tool_hand",
        "drags the view, as the middle button does, or jumps by the minimap.",
    ),
}
# A key with several tiles steps through them. N is for the level's own.
TILE_KEYS = dict(zip("1234567890cyxu", [*".#SETGO~KDXBM", "^>v<"], strict=True))
CUSTOM_KEY = "n"
ACROSS, TILE_ROWS = 3, 9
_INSIDE = panel_inside(TOOLBOX).inflate(4, 2)
_TOOL_NAME, _TOOL_AREA, _TILE_NAME, _TILE_AREA = rows(_INSIDE, 12, 83, 16, None, gap=0)


def custom_chars(level: Level) -> str:
    return "".join(char for char in level.legend if char not in BUILT_IN_TILES)


def all_chars(level: Level) -> str:
    """In the order of their keys. A built-in tile with no key comes before the level's own."""
    return "".join(dict.fromkeys([*"".join(TILE_KEYS.values()), *level.tiles]))


class ToolSlot(Button):
    """A picture, with its hotkey beside it."""

    def __init__(
        self,
        rect: Rect,
        icon: Surface,
        key: str,
        action: Action,
        help: str,
        lit: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__("", action, rect, help=help, lit=lit)
        self._picture, self._key = icon, key

    def draw(self, canvas: Surface, focused: bool) -> None:
        lit, rect = self.lit(), self.rect
        face = palette.GOLD if lit else palette.PLUM if focused else palette.DUSK
        draw_bevel(canvas, rect, face, palette.WHITE if focused or lit else palette.INK)
        middle = (rect.x + 10, rect.centery) if self._key else rect.center
        canvas.blit(self._picture, self._picture.get_rect(center=middle))
        ink, corner = palette.INK if lit else palette.TEXT_DIM, (rect.right - 5, rect.bottom - 1)
        draw_text(canvas, self._key.upper(), corner, ink, anchor="midbottom")


class TileSlot(ToolSlot):
    """The right button opens the tile's settings, and the wheel steps through the tiles."""

    customise: Action
    step: Callable[[int], None]

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if isinstance(event, PointerDown) and event.button is Mouse.RIGHT:
            self.action()
            return self.customise()
        if isinstance(event, Wheel):
            self.step(-1 if event.steps > 0 else 1)
        return super().handle(event, sound)


class Toolbox:
    def __init__(self, tools: ToolState, customise: Action, new_tile: Action) -> None:
        self._tools, self._customise, self._new_tile = tools, customise, new_tile
        self._top_row = 0

    def take_key(self, key: str) -> None:
        tools = self._tools
        if chars := TILE_KEYS.get(key, custom_chars(tools.document.level)):
            tools.take_tile(neighbour(chars, tools.char, 1))

    def step(self, step: int) -> None:
        tools = self._tools
        tools.take_tile(neighbour(all_chars(tools.document.level), tools.char, step))

    def widgets(self) -> list[Widget]:
        """Made afresh whenever the level or the tile in hand changes."""
        return [*self._tool_slots(), *self._tile_slots()]

    def draw(self, canvas: Surface) -> None:
        tools = self._tools
        draw_panel(canvas, TOOLBOX)
        tile = tile_name(tools.document.level.tiles[tools.char])
        for name, place in ((TOOLS[tools.tool].name, _TOOL_NAME), (tile, _TILE_NAME)):
            draw_text(canvas, name, place.move(0, -1).midbottom, palette.GOLD, anchor="midbottom")

    def _tool_slots(self) -> list[Widget]:
        tools, document = self._tools, self._tools.document
        places = grid(_TOOL_AREA, ACROSS, 4, gap=1)
        slots: list[Widget] = [
            ToolSlot(
                place,
                sprite(facts.icon),
                facts.key,
                partial(tools.take_tool, tool),
                facts.line,
                partial(lambda tool: tools.tool is tool, tool),
            )
            for (tool, facts), place in zip(TOOLS.items(), places, strict=False)
        ]
        history = [
            ("Undo", "Ctrl+Z", document.undo_label, tools.undo),
            ("Redo", "Ctrl+Y", document.redo_label, tools.redo),
        ]
        for (verb, key, what, action), place in zip(history, places[-ACROSS:], strict=False):
            icon = sprite("tool_undo", flip=verb == "Redo", alpha=255 if what else 70)
            line = f"{verb} {what} ({key})." if what else f"Nothing to {verb.lower()}."
            slots.append(ToolSlot(place, icon, "", action, line))
        return slots

    def _tile_slots(self) -> list[Widget]:
        tools, level = self._tools, self._tools.document.level
        chars = all_chars(level)
        row = chars.index(tools.char) // ACROSS
        # The last row shown is kept for "new tile", and for a glimpse of the tiles that follow.
        self._top_row = max(0, min(self._top_row, row - 1), row - TILE_ROWS + 2)
        *places, last = grid(_TILE_AREA, ACROSS, TILE_ROWS, gap=1)
        groups = TILE_KEYS | {CUSTOM_KEY: custom_chars(level)}
        keys = {char: key for key, group in groups.items() for char in group}
        slots: list[Widget] = []
        for char, place in zip(chars[self._top_row * ACROSS :], places, strict=False):
            slot = TileSlot(
                place,
                tile_picture(level, level.tiles[char]),
                keys.get(char, ""),
                partial(tools.take_tile, char),
                f"{describe_tile(level, char)} Right-click to change it.",
                partial(lambda char: tools.char == char, char),
            )
            slot.customise, slot.step = self._customise, self.step
            slots.append(slot)
        line = "Make a tile of your own, with its own reward, slip or wind (Ctrl+T)."
        return [*slots, Button("+", self._new_tile, [*places, last][len(slots)], help=line)]


def resize_buttons(resize: Callable[[Edge, int], None]) -> list[Widget]:
    """A plus and a minus in the middle of each side's gutter."""
    middle = BOARD_FRAME.inflate(-GUTTER, -GUTTER)
    buttons: list[Widget] = []
    for edge, arrow in zip(EDGES, "↑→↓←", strict=True):
        upright = edge in ("left", "right")
        x, y = getattr(middle, f"mid{edge}")
        what = f"a column on the {edge}" if upright else f"a row at the {edge}"
        for change, sign, verb, keys in ((-1, "−", "Cut", "Ctrl+Shift"), (1, "+", "Add", "Ctrl")):
            rect = Rect(0, 0, GUTTER, 18) if upright else Rect(0, 0, 18, GUTTER)
            rect.center = (x, y - 10 * change) if upright else (x + 10 * change, y)
            line = f"{verb} {what} ({keys}+{arrow})."
            buttons.append(EdgeButton(sign, partial(resize, edge, change), rect, help=line))
    return buttons


class EdgeButton(Button):
    def draw(self, canvas: Surface, focused: bool) -> None:
        draw_bevel(canvas, self.rect, palette.ACCENT if focused else palette.PLUM)
        ink = palette.INK if focused else palette.TEXT
        draw_text(canvas, self.label, self.rect.move(0, 1).center, ink, anchor="center")
