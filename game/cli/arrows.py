"""A board as text or rows: its best moves, and its values."""

import math
import sys

from game.cli.output import columns
from game.world.state import Situation
from game.world.table import Bools, Floats, Table

_ARROWS, _ASCII_ARROWS = "↑→↓←·", "^>v<o"


def board_with_arrows(table: Table, best: Bools, known: Bools | None = None) -> str:
    """The opening slice. `best` is by (state, action); states not `known` show a "?"."""
    level = table.level
    printable = _ARROWS.encode(sys.stdout.encoding or "ascii", "ignore")
    arrows = _ARROWS if len(printable) > len(_ARROWS) else _ASCII_ARROWS
    rows = [list(row) for row in level.grid]
    for state in table.states_in(Situation()):
        x, y = table.cell_of(state)
        moves = "".join(arrows[action] for action in best[state].nonzero()[0])
        rows[y][x] = rows[y][x].strip(".") + (moves if known is None or known[state] else "?")
    notes = ["with nothing held, at move 0"] * bool(len(table.states_in(Situation())) < len(best))
    notes += [f"{arrows[4]} is wait"] * level.wait
    notes += ["? was never tried"] * any("?" in cell[-1:] for row in rows for cell in row)
    caption = "Best moves" + (f" ({'; '.join(notes)})" if notes else "")
    return f"{caption}:\n{columns(rows, left=level.width)}"


def value_rows(table: Table, values: Floats) -> list[list[float]]:
    """The opening slice of values by state, with NaN where there is no such state."""
    rows = [[math.nan] * table.level.width for _ in table.level.grid]
    for state in table.states_in(Situation()):
        x, y = table.cell_of(state)
        rows[y][x] = float(values[state])
    return rows
