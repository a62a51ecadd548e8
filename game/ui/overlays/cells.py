"""Where cells, numbered `y * width + x` as in a table, fall on the screen."""

import numpy as np

from game.ui.board.camera import Camera
from game.world.table import Ints


def on_screen(camera: Camera, cells: Ints) -> tuple[Ints, Ints]:
    """The places in `cells` of those that show, and the top left pixel of each."""
    columns, rows = camera.visible()
    y, x = np.divmod(cells.astype(np.intp), camera.columns)
    shown = np.flatnonzero(
        (x >= columns.start) & (x < columns.stop) & (y >= rows.start) & (y < rows.stop)
    )
    corners = np.column_stack([x[shown], y[shown]]) * camera.cell_size + camera.board_rect.topleft
    return shown, corners
