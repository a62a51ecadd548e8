"""A board as text or rows, with nothing held at move 0: its best moves, and its values."""

import math
import sys

from game.cli.output import columns
from game.world.state import Situation
from game.world.table import Bools, Floats, Table
from game.world.tiles import TileEffect
from game.world.world import World

_ARROWS, _ASCII_ARROWS = "↑→↓←·", "^>v<o"


def opening_states(world: World) -> list[int]:
    """A hero who holds nothing cannot be standing on a treat, a key or a door."""
    barred = set(
        world.level.find(TileEffect.GIVES_TREAT, TileEffect.GIVES_KEY, TileEffect.NEEDS_KEY)
    )
    return [state for state in world.states_in(Situation()) if world.cell_of(state) not in barred]


def board_with_arrows(world: World, best: Bools, known: Bools | None = None) -> str:
    """Both arrays have a row for each of `opening_states`. Those not `known` show a "?"."""
    level = world.level
    printable = _ARROWS.encode(sys.stdout.encoding or "ascii", "ignore")
    arrows = _ARROWS if len(printable) > len(_ARROWS) else _ASCII_ARROWS
    rows = [list(row) for row in level.grid]
    for place, state in enumerate(opening_states(world)):
        x, y = world.cell_of(state)
        moves = "".join(arrows[action] for action in best[place].nonzero()[0])
        rows[y][x] = rows[y][x].strip(".") + (moves if known is None or known[place] else "?")
    is_whole = isinstance(world, Table) and len(best) == world.n_states
    notes = ["with nothing held, at move 0"] * (not is_whole)
    notes += [f"{arrows[4]} is wait"] * level.wait
    notes += ["? was never tried"] * any("?" in cell[-1:] for row in rows for cell in row)
    caption = "Best moves" + (f" ({'; '.join(notes)})" if notes else "")
    return f"{caption}:\n{columns(rows, left=level.width)}"


def value_rows(world: World, values: Floats) -> list[list[float]]:
    """From a value for each of `opening_states`, with NaN where there is no such state."""
    rows = [[math.nan] * world.level.width for _ in world.level.grid]
    for state, value in zip(opening_states(world), values.tolist(), strict=True):
        x, y = world.cell_of(state)
        rows[y][x] = value
    return rows
