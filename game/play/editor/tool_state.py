"""The tool in hand, the cursor and the selection: all that stands between input and history."""

from enum import Enum, auto

from game.play.editor import edits, legend, strokes
from game.play.editor.document import Document
from game.play.editor.shapes import Box
from game.world.level import Cell, Level, free_char
from game.world.tiles import BUILT_IN_TILES, Tile, TileEffect

WALL = "#"


class Tool(Enum):
    BRUSH = auto()
    ERASER = auto()
    FILL = auto()
    RECTANGLE = auto()
    SELECT = auto()
    PICK = auto()
    PATROL = auto()
    HAND = auto()


PAINTING_TOOLS = (Tool.BRUSH, Tool.FILL, Tool.RECTANGLE)


class ToolState:
    def __init__(self, document: Document) -> None:
        self.tool = Tool.BRUSH
        self.copied: Level | None = None
        self._char = WALL
        self.open(document)

    def open(self, document: Document) -> None:
        """The tool and what was copied carry over to the next level."""
        self.document = document
        self.selection: Box | None = None
        self.stroke: strokes.Stroke | None = None
        self.pasting = False
        self._cursor = (document.level.width // 2, document.level.height // 2)

    @property
    def char(self) -> str:
        """The tile in hand. Undo can take a custom one away."""
        known = self._char in BUILT_IN_TILES or self._char in self.document.level.legend
        return self._char if known else WALL

    @property
    def cursor(self) -> Cell:
        return Box.around(self.document.level).nearest(self._cursor)

    @property
    def shown(self) -> Level:
        """The level with the stroke that is under way."""
        return self.stroke.level if self.stroke else self.document.level

    @property
    def box(self) -> Box | None:
        """The selection as the stroke would leave it."""
        return self.stroke.box if self.stroke else self.selection

    def take_tool(self, tool: Tool) -> None:
        self.put_down()
        self.tool = tool

    def take_tile(self, char: str) -> None:
        self.take_tool(self.tool if self.tool in PAINTING_TOOLS else Tool.BRUSH)
        self._char = char

    def make_tile(self) -> None:
        """Takes up a new custom tile like the one in hand, unless that is a featureless wall."""
        self.put_down()
        level = self.document.level
        char, like = free_char(level), level.tiles[self.char]
        tile = Tile() if like.tile.is_any(TileEffect.BLOCKS) else like
        self.apply(legend.with_tile(level, char, tile), "the new tile")
        self.take_tile(char)

    def pick(self) -> None:
        self.take_tile(self.document.level.char_at(self.cursor))

    def move_to(self, cell: Cell) -> None:
        """A drag may leave the grid."""
        self._cursor = cell
        if self.stroke and cell != self.stroke.cell:
            self.stroke.drag(cell)

    def press(self, *, erase: bool = False, shift: bool = False) -> None:
        if self.pasting:
            # The piece in hand stays until the release, so that the press paints nothing.
            self.pasting = False
            if erase:
                self.cancel()
        elif self.tool is Tool.PICK and not erase:
            self.pick()
        elif self.tool is Tool.SELECT and erase and self._on_selection:
            self.delete()
        else:
            self._begin(self._stroke_for(erase, shift))

    def release(self) -> None:
        if self.stroke and not self.pasting:
            stroke, self.stroke = self.stroke, None
            self.selection = stroke.box
            self.document.apply(stroke.level, stroke.label)

    def cancel(self) -> bool:
        """Drops the stroke, or else the selection. False if there was neither."""
        busy = bool(self.stroke or self.selection)
        if not self.stroke:
            self.selection = None
        self.stroke, self.pasting = None, False
        return busy

    def put_down(self) -> None:
        """Ends whatever is under way, before something else changes the level."""
        self.release()
        self.stroke, self.pasting, self.selection = None, False, None

    def apply(self, level: Level, label: str) -> bool:
        self.put_down()
        return self.document.apply(level, label)

    def resize(self, edge: edits.Edge, change: int) -> bool:
        self.put_down()
        return self.apply(edits.resized(self.document.level, edge, change), "the resize")

    def undo(self) -> None:
        self.put_down()
        self.document.undo()

    def redo(self) -> None:
        self.put_down()
        self.document.redo()

    def select_all(self) -> None:
        self.take_tool(Tool.SELECT)
        self.selection = Box.around(self.document.level)

    def copy(self) -> Level | None:
        self.release()
        if self.selection is None:
            return None
        self.copied = edits.piece_of(self.document.level, self.selection)
        return self.copied

    def delete(self) -> None:
        self.release()
        if self.selection:
            self.apply(edits.cleared(self.document.level, self.selection), "clearing")

    def paste(self) -> None:
        """The copied piece follows the cursor until a press puts it down."""
        if self.copied:
            self.take_tool(Tool.SELECT)
            self._begin(strokes.Paste(self.document.level, self.cursor, self.copied, self.cursor))
            self.pasting = True

    @property
    def _on_selection(self) -> bool:
        return self.selection is not None and self.selection.holds(self.cursor)

    def _begin(self, stroke: strokes.Stroke | None) -> None:
        self.stroke = stroke
        if stroke:
            stroke.drag(self.cursor)

    def _stroke_for(self, erase: bool, shift: bool) -> strokes.Stroke | None:
        level, cell = self.document.level, self.cursor
        char = edits.FLOOR if erase or self.tool is Tool.ERASER else self.char
        match self.tool:
            case Tool.FILL:
                return strokes.Fill(level, cell, char)
            case Tool.RECTANGLE:
                return (strokes.Outline if shift else strokes.Rectangle)(level, cell, char)
            case Tool.PATROL if erase:
                return strokes.RemovePatrol(level, cell)
            case Tool.PATROL:
                return (strokes.AddStop if shift else strokes.DrawPatrol)(level, cell)
            case Tool.SELECT if not erase:
                if self.selection and self._on_selection:
                    return strokes.MoveSelection(level, cell, self.selection)
                return strokes.Select(level, cell)
            case Tool.HAND if not erase:
                return None
        return strokes.Brush(level, cell, char)
