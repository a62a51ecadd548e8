"""The panel beside the board: its tabs, and the menu that each but the first one holds."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph
from game.ui.audio.sound import Sound
from game.ui.layout import BODY, GAP, columns, rows
from game.ui.scene import Shortcut
from game.ui.widgets.controls import Controls, Tabs, Widget
from game.ui.widgets.menu import Menu
from game.ui.widgets.panels import draw_panel, panel_inside

_MAIN, BAR = rows(BODY, None, 19, gap=0)
BOARDS, _SIDE = columns(_MAIN, None, 224, gap=0)
_TABS, _PANEL = rows(_SIDE, 15, None, gap=0)
UPPER, DETAIL = rows(panel_inside(_PANEL), None, 104, gap=GAP + 1)
_MENU, _HELP = rows(UPPER, None, 3 * LINE_HEIGHT, gap=2)
_ROW_HEIGHT = 12
_KEYS = {
    "Agent": ("g", "The agent and its settings"),
    "View": ("o", "All the overlays"),
    "More": ("f", "More to do, and files"),
}

Page = Callable[[], list[Widget]]


class SidePanel:
    """The `home` tab leaves `UPPER` to the screen. `DETAIL`, below, is always the screen's."""

    def __init__(
        self, sound: Sound, home: str, pages: dict[str, Page], others: list[Widget]
    ) -> None:
        """Its `controls` are its own and the screen's `others`, as they share one selection."""
        self._home = self.page = home
        self._pages, self._others = pages, others
        self.tabs = Tabs(_TABS, {n: n for n in (home, *pages)}, lambda: self.page, self.open)
        self.controls = Controls(sound, [*others, self.tabs], optional=True)
        self.menu: Menu | None = None

    def open(self, page: str) -> None:
        self.page, self.menu = page, None
        self.controls.widgets = [*self._others, self.tabs]
        if page != self._home:
            self.menu = Menu(_MENU.inflate(GAP, 0), self._pages[page](), row_height=_ROW_HEIGHT)
            self.controls.widgets.append(self.menu)
        if self.controls.focused is not self.tabs:
            self.controls.focus(self.menu)

    def close(self) -> None:
        self._toggle(self._home)

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut(key, page, partial(self._toggle, page), help=help, lit=self.page == page)
            for page, (key, help) in _KEYS.items()
            if page in self._pages
        ]

    def refresh(self) -> None:
        """Rows that still apply are left alone, as one of them may be being dragged."""
        if self.menu:
            wanted = self._pages[self.page]()
            if _words(wanted) != _words(self.menu.rows):
                self.menu.set_rows(wanted)

    def draw(self, canvas: Surface) -> None:
        draw_panel(canvas, _PANEL)
        canvas.fill(palette.PANEL_LIGHT, DETAIL.move_to(h=1).move(0, -3))
        if self.menu:
            draw_paragraph(canvas, self.menu.help_line, _HELP, palette.TEXT_DIM)
        self.controls.draw(canvas)

    def _toggle(self, page: str) -> None:
        self.controls.focus(None)
        self.open(self._home if self.page == page else page)


def _words(menu_rows: list[Widget]) -> list[object]:
    return [[vars(row).get(name) for name in ("label", "detail")] for row in menu_rows]
