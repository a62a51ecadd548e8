"""Which part of a board an area of the screen shows, and at what size."""

import math

import pygame

from game.ui.art.sprites import TILE
from game.world.level import Cell

Point = tuple[float, float]

_ZOOMS = (1, 2, 3, 4, 8, TILE, 2 * TILE, 3 * TILE, 4 * TILE)
_FOLLOW_RATE = 8.0
_SNUG_SIZES = (10, 12, TILE, 20, 24, 28)


class Camera:
    """Maps cells to pixels. A position is a cell that may be fractional: (0.5, 0) is mid-step."""

    def __init__(self, columns: int, rows: int, area: pygame.Rect) -> None:
        self.columns, self.rows = columns, rows
        self.area = pygame.Rect(area)
        self.cell_size = TILE
        self.snug = False
        """Whether a board may take sizes near the art's in order to fit, with uneven pixels."""
        # The position last asked for. Near an edge of the board, the view's centre falls short.
        self.focus: Point = (0.0, 0.0)
        self._centre = self.focus
        self.reset_zoom()

    @property
    def fitting_size(self) -> int:
        """The largest crisp cell size at which the whole board shows."""
        room = max(1, min(self.area.width // self.columns, self.area.height // self.rows))
        if self.snug and _SNUG_SIZES[0] <= room < 2 * TILE:
            return max(size for size in _SNUG_SIZES if size <= room)
        return room // TILE * TILE or max(size for size in _ZOOMS if size <= room)

    @property
    def scale(self) -> float:
        """Screen pixels to one pixel of the art."""
        return self.cell_size / TILE

    @property
    def scrolls(self) -> bool:
        """Whether some of the board is out of sight."""
        return not self.area.contains(self.board_rect)

    def centre_of(self, position: Point) -> tuple[int, int]:
        return self.rect_of(position).center

    def rect_of(self, position: Point) -> pygame.Rect:
        size = self.cell_size
        left, top = self.board_rect.topleft
        return pygame.Rect(
            left + round(position[0] * size), top + round(position[1] * size), size, size
        )

    def cell_at(self, pixel: Point) -> Cell | None:
        """The cell under a pixel, or None off the board or outside the area."""
        x, y = math.floor(pixel[0]), math.floor(pixel[1])
        board = self.board_rect
        if not board.clip(self.area).collidepoint(x, y):
            return None
        return (x - board.left) // self.cell_size, (y - board.top) // self.cell_size

    def visible(self) -> tuple[range, range]:
        """The columns and the rows that show, even in part."""
        board, size = self.board_rect, self.cell_size
        seen = board.clip(self.area).move(-board.left, -board.top)
        return (
            range(seen.left // size, math.ceil(seen.right / size)),
            range(seen.top // size, math.ceil(seen.bottom / size)),
        )

    def centre_on(self, position: Point) -> None:
        """Put a position in the middle, or as near to it as the board's edges allow."""
        self.focus = position
        self._move_to(position)

    def _move_to(self, position: Point) -> None:
        size = self.cell_size
        x = _kept_inside(position[0], self.columns, self.area.width / size)
        y = _kept_inside(position[1], self.rows, self.area.height / size)
        self._centre = x, y
        self.board_rect = pygame.Rect(
            self.area.left + math.floor(self.area.width / 2 - (x + 0.5) * size + 0.5),
            self.area.top + math.floor(self.area.height / 2 - (y + 0.5) * size + 0.5),
            self.columns * size,
            self.rows * size,
        )

    def follow(self, position: Point, seconds: float) -> None:
        """Glide towards a position; call it every frame with the time that has passed."""
        self.focus = position
        share = 1 - math.exp(-_FOLLOW_RATE * seconds)
        x, y = self._centre
        self._move_to((x + (position[0] - x) * share, y + (position[1] - y) * share))

    def pan(self, right: float, down: float) -> None:
        """Drag the board by this many pixels."""
        x, y = self._centre
        self._move_to((x - right / self.cell_size, y - down / self.cell_size))

    def reveal(self, cell: Cell) -> None:
        """Scroll just far enough to show a cell and its neighbours."""
        self.focus = cell
        wanted = self.rect_of(cell).inflate(2 * self.cell_size, 2 * self.cell_size)
        shown = wanted.clamp(self.area)
        self.pan(shown.left - wanted.left, shown.top - wanted.top)

    def zoom(self, steps: int, anchor: Point | None = None) -> None:
        """Step in (positive) or out, keeping the spot under the anchor pixel where it is."""
        fitting = self.fitting_size
        smallest = min(fitting, TILE)
        sizes = sorted({fitting, self.cell_size, *(size for size in _ZOOMS if size >= smallest)})
        index = sizes.index(self.cell_size) + steps
        self.set_cell_size(sizes[max(0, min(index, len(sizes) - 1))], anchor)

    def set_cell_size(self, size: int, anchor: Point | None = None) -> None:
        offset = pygame.Vector2(anchor or self.area.center) - self.area.center
        x, y = offset * (1 / self.cell_size - 1 / size) + self._centre
        self.cell_size = size
        self._move_to((x, y))

    def reset_zoom(self) -> None:
        """As large as fits, but never smaller than the art, unless it is snug."""
        fitting = self.fitting_size
        self.set_cell_size(fitting if fitting in _SNUG_SIZES else max(TILE, fitting))

    def show_all(self) -> None:
        self.set_cell_size(self.fitting_size)

    def resize(self, columns: int, rows: int, area: pygame.Rect) -> None:
        """Take a new board size or area. A view that was zoomed in or right out stays so."""
        scrolled, zoomed_out = self.scrolls, self.cell_size < TILE
        self.columns, self.rows, self.area = columns, rows, pygame.Rect(area)
        if scrolled:
            self.set_cell_size(max(self.cell_size, self.fitting_size))
        elif zoomed_out:
            self.show_all()
        else:
            self.reset_zoom()


def _kept_inside(centre: float, cells: int, cells_shown: float) -> float:
    middle = (cells - 1) / 2
    slack = max(0.0, (cells - cells_shown) / 2)
    return max(middle - slack, min(centre, middle + slack))
