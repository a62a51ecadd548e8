"""The panel beside the board: its tabs, and the menu that each but the first one holds."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph
from game.ui.layout import GAP, rows
from game.ui.widgets.controls import Tabs, Widget
from game.ui.widgets.menu import Menu
from game.ui.widgets.panels import draw_panel, panel_inside

TABS_HEIGHT, ROW_HEIGHT = 15, 12
DETAIL_HEIGHT = 104
_HELP_HEIGHT = 3 * LINE_HEIGHT

Page = Callable[[], list[Widget]]


class SidePanel:
    """The `home` tab leaves `upper` to the screen. `detail`, below, is always the screen's."""

    def __init__(
        self, rect: Rect, home: str, pages: dict[str, Page], open_page: Callable[[str], object]
    ) -> None:
        self.home = self.page = home
        self._pages = pages
        tabs, self._panel = rows(rect, TABS_HEIGHT, None, gap=0)
        self.tabs = Tabs(
            tabs, {name: name for name in (home, *pages)}, lambda: self.page, open_page
        )
        self.upper, self.detail = rows(panel_inside(self._panel), None, DETAIL_HEIGHT, gap=GAP + 1)
        self._menu_rect, self._help = rows(self.upper, None, _HELP_HEIGHT, gap=2)
        self.menu: Menu | None = None

    def open(self, page: str) -> None:
        self.page, self.menu = page, None
        if page != self.home:
            place = self._menu_rect.inflate(GAP, 0)
            self.menu = Menu(place, self._pages[page](), row_height=ROW_HEIGHT, wrap=False)

    def refresh(self) -> None:
        """For when the rows that apply have changed."""
        if self.menu:
            self.menu.set_rows(self._pages[self.page]())

    def draw(self, canvas: Surface) -> None:
        draw_panel(canvas, self._panel)
        canvas.fill(palette.PANEL_LIGHT, self.detail.move_to(h=1).move(0, -3))
        if self.menu:
            draw_paragraph(canvas, self.menu.help_line, self._help, palette.TEXT_DIM)
