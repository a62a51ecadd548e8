"""A scrolling column of rows: a menu, a list or a form."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from game.ui import palette
from game.ui.audio.sound import Sound
from game.ui.input.events import (
    Command,
    InputEvent,
    Pointer,
    PointerDown,
    PointerMove,
    Press,
    Wheel,
    clicked,
    command_of,
)
from game.ui.layout import ROW_HEIGHT
from game.ui.scene import Transition
from game.ui.widgets.controls import TAB_STEPS, Widget
from game.ui.widgets.rows import Heading

SCROLL_BAR = 6
SHORTEST_THUMB = 10
WHEEL_ROWS = 2
ROW_STEPS = TAB_STEPS | {Command.UP: -1, Command.DOWN: 1}
PAGE_STEPS: dict[Command | None, int] = {Command.PREVIOUS_PAGE: -1, Command.NEXT_PAGE: 1}


def draw_scroll_bar(canvas: Surface, track: Rect, first: int, shown: int, total: int) -> None:
    length = max(SHORTEST_THUMB, track.h * shown // total)
    top = track.y + (track.h - length) * first // (total - shown)
    pygame.draw.rect(canvas, palette.BACKGROUND, track)
    pygame.draw.rect(canvas, palette.VIOLET, (track.x + 1, top, track.w - 2, length))


class Menu(Widget):
    """With `wrap` the selection goes round at the ends; without, it leaves for the next widget."""

    def __init__(
        self,
        rect: Rect,
        rows: Sequence[Widget],
        *,
        row_height: int = ROW_HEIGHT,
        wrap: bool = False,
    ) -> None:
        super().__init__(rect)
        self._row_height, self._wrap = row_height, wrap
        self.index = self._top = 0
        self._dragging_bar = False
        self.set_rows(rows)

    def set_rows(self, rows: Sequence[Widget]) -> None:
        """The selection stays at the same place in the list."""
        self.rows = list(rows)
        self._stops = [n for n, row in enumerate(self.rows) if not isinstance(row, Heading)]
        self.index = min(self._stops, key=lambda stop: abs(stop - self.index), default=0)
        self._reveal()

    def select(self, index: int) -> None:
        if index != self.index:
            self.blur()
            self.index = min(index, len(self.rows) - 1)
        self._reveal()

    @property
    def selected(self) -> Widget | None:
        return self.rows[self.index] if self._stops else None

    @property
    def help_line(self) -> str:
        return self.selected.help_line if self.selected else ""

    @property
    def typing(self) -> bool:
        return self.selected is not None and self.selected.typing

    @property
    def busy(self) -> bool:
        return self.selected is not None and self.selected.busy

    def blur(self) -> None:
        if self.selected:
            self.selected.blur()

    def uses(self, press: Press) -> bool:
        if self.selected is None:
            return False
        return self._target(press.command) is not None or self.selected.uses(press)

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if isinstance(event, Pointer):
            return self._point(event, sound)
        if (target := self._target(command_of(event))) is not None:
            sound.play("move")
            self.select(target)
            return None
        return self.selected.handle(event, sound) if self.selected else None

    def draw(self, canvas: Surface, focused: bool) -> None:
        for index in self._visible:
            self.rows[index].draw(canvas, focused and index == self.index)
        if self._scrolls:
            draw_scroll_bar(canvas, self._track, self._top, self._page, len(self.rows))

    @property
    def _page(self) -> int:
        return max(1, self.rect.h // self._row_height)

    @property
    def _scrolls(self) -> bool:
        return len(self.rows) > self._page

    @property
    def _visible(self) -> range:
        return range(self._top, min(self._top + self._page, len(self.rows)))

    @property
    def _track(self) -> Rect:
        return Rect(self.rect.right - SCROLL_BAR, self.rect.y, SCROLL_BAR, self.rect.h)

    def _target(self, command: Command | None) -> int | None:
        """The row that this command moves to, if it stays in the menu."""
        if not self._stops:
            return None
        place = self._stops.index(self.index)
        if command in PAGE_STEPS:
            place += PAGE_STEPS[command] * self._page
            return self._stops[min(max(place, 0), len(self._stops) - 1)]
        if command in ROW_STEPS:
            place += ROW_STEPS[command]
            if self._wrap or 0 <= place < len(self._stops):
                return self._stops[place % len(self._stops)]
        return None

    def _reveal(self) -> None:
        under_heading = self.index > 0 and isinstance(self.rows[self.index - 1], Heading)
        self._scroll_to(
            max(min(self._top, self.index - under_heading), self.index - self._page + 1)
        )

    def _scroll_to(self, top: int) -> None:
        self._top = max(0, min(top, len(self.rows) - self._page))
        width = self.rect.w - (SCROLL_BAR + 2) * self._scrolls
        for index in self._visible:
            y = self.rect.y + (index - self._top) * self._row_height
            self.rows[index].rect = Rect(self.rect.x, y, width, self._row_height)

    def _point(self, event: Pointer, sound: Sound) -> Transition:
        dragging = isinstance(event, PointerMove) and bool(event.held)
        if not dragging:
            on_bar = self._scrolls and self._track.collidepoint(event.pos)
            self._dragging_bar = on_bar and clicked(event) is not None
        if self._dragging_bar:
            share = (event.pos[1] - self.rect.y) / self.rect.h
            self._scroll_to(round(share * len(self.rows) - self._page / 2))
            return None
        if dragging:
            return self.selected.handle(event, sound) if self.selected else None
        if isinstance(event, Wheel):
            self._scroll_to(self._top - WHEEL_ROWS * event.steps)
        index = self._top + (event.pos[1] - self.rect.y) // self._row_height
        if index not in self._visible or index not in self._stops:
            return None
        if index != self.index and (isinstance(event, PointerDown) or not self.busy):
            self.blur()
            self.index = min(index, len(self.rows) - 1)
        return self.selected.handle(event, sound) if self.selected else None
