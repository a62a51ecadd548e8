"""What each tool does between a press and its release. Mouse and keys drive them alike."""

from game.play.editor import edits, patrols
from game.play.editor.shapes import Box, line, region
from game.world.level import Cell, Level


class Stroke:
    """`level` shows the result so far, and becomes one step of history on release."""

    label = ""
    stretches = False
    """It does little until dragged, so one tap of a key starts it and a second ends it."""

    def __init__(self, level: Level, cell: Cell) -> None:
        self.before = self.level = level
        self.origin = self.cell = cell
        self.box: Box | None = None
        """What is selected afterwards."""

    @property
    def extent(self) -> str:
        box = self.box or Box.between(self.origin, self._on_grid(self.cell))
        return f"{box.width} × {box.height}"

    def drag(self, cell: Cell) -> None:
        """The cell may be off the grid."""
        self._reach(cell)
        self.cell = cell

    def _reach(self, cell: Cell) -> None:
        raise NotImplementedError

    def _on_grid(self, cell: Cell) -> Cell:
        return Box.around(self.before).nearest(cell)


class Brush(Stroke):
    label = "painting"

    def __init__(self, level: Level, cell: Cell, char: str) -> None:
        super().__init__(level, cell)
        self._char = char

    def _reach(self, cell: Cell) -> None:
        self.level = edits.painted(self.level, line(self.cell, cell), self._char)


class Fill(Brush):
    label = "the fill"

    def _reach(self, cell: Cell) -> None:
        if self.level is self.before:
            self.level = edits.painted(self.before, region(self.before, self.origin), self._char)


class Rectangle(Brush):
    label = "the rectangle"
    stretches = True

    def _reach(self, cell: Cell) -> None:
        cells = Box.between(self.origin, self._on_grid(cell)).cells()
        self.level = edits.painted(self.before, cells, self._char)


class Outline(Rectangle):
    def _reach(self, cell: Cell) -> None:
        cells = Box.between(self.origin, self._on_grid(cell)).outline()
        self.level = edits.painted(self.before, cells, self._char)


class Select(Stroke):
    stretches = True

    def _reach(self, cell: Cell) -> None:
        self.box = Box.between(self.origin, self._on_grid(cell))


class Paste(Stroke):
    """Carries a piece by the cell that was pressed, and keeps it wholly on the grid."""

    label = "the paste"

    def __init__(self, level: Level, cell: Cell, piece: Level, corner: Cell) -> None:
        super().__init__(level, cell)
        self._piece, self._corner, self._ground = piece, corner, level

    def _reach(self, cell: Cell) -> None:
        (x, y), (from_x, from_y) = self._corner, self.origin
        corner = x + cell[0] - from_x, y + cell[1] - from_y
        self.box = Box.around(self._piece).moved_within(self.before, corner)
        self.level = edits.stamped(self._ground, self._piece, self.box.corner)


class MoveSelection(Paste):
    label = "the move"
    stretches = True

    def __init__(self, level: Level, cell: Cell, box: Box) -> None:
        super().__init__(level, cell, edits.piece_of(level, box), box.corner)
        self._ground = edits.cleared(level, box)

    def _reach(self, cell: Cell) -> None:
        super()._reach(cell)
        if self.box and self.box.corner == self._corner:
            self.level = self.before


class DrawPatrol(Stroke):
    label = "the patrol"
    stretches = True

    def __init__(self, level: Level, cell: Cell) -> None:
        super().__init__(level, cell)
        self._number, self._trail = patrols.trail_to(level, cell)

    @property
    def extent(self) -> str:
        return f"repeats every {len(patrols.route_along(self._trail))} moves"

    def _reach(self, cell: Cell) -> None:
        for step in line(self._on_grid(self.cell), self._on_grid(cell))[1:]:
            self._trail = patrols.extended(self._trail, step)
        route = patrols.route_along(self._trail)
        self.level = patrols.with_route(self.before, self._number, route)


class AddStop(Stroke):
    """Any cell can be a patrol's next stop: a far one is a jump, and the same one a pause."""

    label = "the patrol's stop"

    def _reach(self, cell: Cell) -> None:
        routes = self.before.patrols or ((),)
        route = (*routes[-1], self._on_grid(cell))
        self.level = patrols.with_route(self.before, len(routes) - 1, route)


class RemovePatrol(Stroke):
    label = "removing the patrol"

    def _reach(self, cell: Cell) -> None:
        number = patrols.patrol_through(self.before, self.origin)
        if number is not None:
            self.level = patrols.with_route(self.before, number, ())
