"""What the user has chosen to look at."""

from typing import Literal, NamedTuple

from game.ui.input.events import Command
from game.world.level import Cell
from game.world.table import Situation

Layer = Literal[
    "arrows", "colours", "wedges", "visits", "route", "wrong", "table", "curves", "by_steps"
]


class LayerKey(NamedTuple):
    key: Command | str
    label: str
    help: str


LAYERS: dict[Layer, LayerKey] = {
    "arrows": LayerKey(
        Command.ARROWS, "Arrows", "The move that it rates best in each cell. Bigger is worth more."
    ),
    "colours": LayerKey(
        "c", "Colours", "What it thinks each cell is worth, from blue (least) to orange (most)."
    ),
    "wedges": LayerKey("1", "Action values", "What it thinks each move is worth, as wedges."),
    "visits": LayerKey("2", "Visit counts", "How often it has been in each cell."),
    "route": LayerKey("3", "Greedy route", "Where its arrows lead from the start."),
    "wrong": LayerKey("4", "Wrong arrows", "Crosses out each arrow that is not a best move."),
    "table": LayerKey("t", "Table", "Every number that it has learned, with the latest one lit."),
    "curves": LayerKey(
        "5",
        "Both curves",
        "Its score while it explores, and the exact worth of its arrows against the best possible.",
    ),
    "by_steps": LayerKey("6", "Chart by steps", "Counts steps along the charts, not episodes."),
}
BOARD_LAYERS = tuple(layer for layer in LAYERS if layer not in ("curves", "by_steps"))
FIRST_LAYERS: frozenset[Layer] = frozenset({"arrows"})


class Viewpoint(NamedTuple):
    layers: frozenset[Layer] = FIRST_LAYERS
    pinned: Situation | None = None
    """The slice that the user picked. With none, the slice follows the hero."""
    cursor: Cell | None = None
    """The cell being inspected."""
