"""The dialog that makes a custom tile, or changes what a built-in one does."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from pygame import Surface

from game.play.editor import legend
from game.play.editor.tool_state import ToolState
from game.scenes.context import Context
from game.scenes.dialogs import Form
from game.scenes.editor.level_form import LevelForm
from game.ui import palette
from game.ui.art.font import draw_paragraph
from game.ui.art.sprites import TILE
from game.ui.art.tile_art import tile_picture
from game.ui.layout import GAP, columns, inset
from game.ui.widgets.controls import Widget
from game.ui.widgets.fields import NumberField, TextField
from game.ui.widgets.panels import draw_well
from game.ui.widgets.rows import Choice, Toggle
from game.world.level import MAX_SIDE
from game.world.tiles import BUILT_IN_TILES, MAX_REWARD, Tile, TileKind

WINDS = {None: "None", "up": "Up ↑", "right": "Right →", "down": "Down ↓", "left": "Left ←"}
# Blank lines of text leave room at the top for the tile's picture.
PREVIEW_ROOM = " \n \n \n "
PREVIEW_SIDE = 2 * TILE + 4


class TileForm(LevelForm):
    """Edits the tile in hand."""

    def __init__(self, context: Context, tools: ToolState, tick: Callable[[float], None]) -> None:
        super().__init__(tools, tick)
        self._built_in = tools.char in BUILT_IN_TILES
        buttons = {"Done": None, "Reset" if self._built_in else "Remove": self._remove}
        Form.__init__(self, context, "Tile", self._rows(), text=PREVIEW_ROOM, buttons=buttons)

    @property
    def _tile(self) -> Tile:
        return self.level.tiles[self.tools.char]

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        top = self.body.move_to(h=PREVIEW_SIDE, bottom=self.body.top - 2 * GAP)
        frame, words = columns(top, PREVIEW_SIDE, None, gap=2 * GAP)
        canvas.blit(
            tile_picture(self.level, self._tile, 2 * TILE), inset(draw_well(canvas, frame), 1)
        )
        line = legend.describe_tile(self.level, self.tools.char)
        draw_paragraph(canvas, line, words.move(0, 3), palette.CREAM)

    def _field(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        def write(value: object) -> None:
            tile = replace(self._tile, **{name: value})
            self.change(f"the tile's {name}", legend.with_tile(self.level, self.tools.char, tile))

        return lambda: getattr(self._tile, name), write

    def _own(self, name: str, value: Callable[[], float], **limits: Any) -> list[Widget]:
        """A number that the tile may have of its own, or else takes from the level."""
        read, write = self._field(name)
        return [
            Toggle(
                f"Its own {name}",
                lambda: read() is not None,
                lambda own: write(value() if own else None),
                help=f"When off, it has the {name} that is in the level's settings.",
            ),
            NumberField(name.title(), value, write, **limits),
        ]

    def _rows(self) -> list[Widget]:
        kinds = {kind: kind.facts.name for kind in TileKind}
        line = "How the tile is written in the level's file."
        letter = TextField("Letter", lambda: self.tools.char, self._respell, limit=2, help=line)
        return [
            Choice("Kind", kinds, *self._field("tile"), help="What happens to a hero who lands."),
            *self._own(
                "reward",
                lambda: self.level.reward_of(self._tile),
                low=-MAX_REWARD,
                high=MAX_REWARD,
                help="What a move that ends here pays.",
            ),
            *self._own(
                "slip",
                lambda: self.level.slip_of(self._tile),
                low=0,
                high=1,
                step=0.05,
                help="The chance that a move from here veers sideways.",
            ),
            Choice("Wind", WINDS, *self._field("wind"), help="Pushes a hero who moves from here."),
            NumberField(
                "Wind strength",
                *self._field("strength"),
                low=0,
                high=MAX_SIDE,
                whole=True,
                help="How many cells the wind pushes.",
            ),
            *([] if self._built_in else [letter]),
        ]

    def _respell(self, typed: str) -> None:
        old, new = self.tools.char, typed.replace(self.tools.char, "", 1) or typed
        if legend.is_free(self.level, new):
            self.change("the tile's letter", legend.respelled(self.level, old, new))
            self.tools.take_tile(new)
        else:
            self.context.toast("A tile needs one character that no other tile has.")

    def _remove(self) -> None:
        self.tools.apply(legend.without_tile(self.level, self.tools.char), "removing the tile")
