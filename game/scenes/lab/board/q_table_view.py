"""The agent's table as a table: a row for each state, and a column for each action."""

import math
from dataclasses import dataclass

import numpy as np
import pygame
from pygame import Rect, Surface

from game.learn.agents.task import states_seen
from game.play.lab.agent_view import AgentView
from game.play.lab.explanation import ACTION_SIGNS
from game.play.lab.slices import has_keys, has_slices
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, TINY_HEIGHT, draw_text, text_width
from game.ui.input.events import Point
from game.ui.layout import GAP
from game.ui.overlays.numbers import cell_number
from game.world.table import TICK_SHIFT, Floats, Ints, Table

_TITLE_HEIGHT = 13
_NARROWEST = 156
_ROWS_A_FRAME = 8
_TINY_HEADINGS = ("up", "rt", "down", "left", "wait")


@dataclass(frozen=True)
class _Grid:
    """Blocks of rows stand side by side, like the columns of a newspaper."""

    area: Rect
    tiny: bool
    label_width: int
    numbers: int

    @property
    def row_height(self) -> int:
        return TINY_HEIGHT + 2 if self.tiny else LINE_HEIGHT + 1

    @property
    def depth(self) -> int:
        return max(1, self.area.h // self.row_height - 1)

    @property
    def number_width(self) -> int:
        return 21 if self.tiny else 36

    @property
    def gutter(self) -> int:
        return 2 if self.numbers > 1 else 12

    @property
    def block_width(self) -> int:
        return self.label_width + self.numbers * self.number_width + self.gutter

    @property
    def blocks(self) -> int:
        return max(1, self.area.w // self.block_width)

    @property
    def capacity(self) -> int:
        return self.depth * self.blocks

    def row(self, place: int) -> Rect:
        block, line = divmod(place, self.depth)
        x, y = block * (self.area.w // self.blocks), (line + 1) * self.row_height
        return Rect(
            self.area.x + x, self.area.y + y, self.block_width - self.gutter, self.row_height
        )

    def entry(self, row: Rect, column: int) -> Rect:
        x = row.x + self.label_width + column * self.number_width
        return Rect(x, row.y, self.number_width, row.h)


class QTableView:
    """Only rows whose numbers have changed are repainted."""

    def __init__(self, shown: AgentView, rect: Rect) -> None:
        brain = self._brain = shown.brain
        self.rect = self._room = rect
        self.page = 0
        self._shown = shown
        self._edition: object = None
        self._by_position = bool(brain.row_of[-1] < brain.table.n_states)
        self._states = states_seen(brain.table, self._by_position)[1]
        self._grid = self._grid_for(tiny=False)
        if len(self._states) > self._grid.capacity:
            self._grid = self._grid_for(tiny=True)
        if len(self._states) <= self._grid.depth - 2:
            # One short block leaves room for the board beside it.
            self.rect = rect.move_to(w=max(self._grid.block_width + GAP, _NARROWEST))
        self._sheet = Surface(self.rect.size)
        self._follow(shown)
        self._start_page()

    @property
    def pages(self) -> int:
        return math.ceil(len(self._states) / self._grid.capacity)

    def suits(self, shown: AgentView, rect: Rect) -> bool:
        old, new = self._brain, shown.brain
        return rect == self._room and old.table is new.table and old.size == new.size

    def turn(self, step: int) -> None:
        self.page = (self.page + step) % self.pages
        self._start_page()

    def state_at(self, pos: Point) -> int | None:
        x, y = pos[0] - self.rect.x, pos[1] - self.rect.y
        places = enumerate(self._page_states.tolist())
        return next((state for n, state in places if self._grid.row(n).collidepoint(x, y)), None)

    def update(self, shown: AgentView, *, fast: bool, follow: bool) -> None:
        page, previous, self._shown = self.page, self._shown, shown
        if follow and shown.update is not previous.update:
            self._follow(shown)
        if self.page != page:
            self._start_page()
        if shown.edition != self._edition:
            self._repaint(_ROWS_A_FRAME if fast else None)

    def draw(self, canvas: Surface, pointed: int | None) -> None:
        canvas.blit(self._sheet, self.rect)
        update, grid = self._shown.update, self._grid
        if pointed is not None and (row := self._row_of(pointed)):
            pygame.draw.rect(canvas, palette.WHITE, row.inflate(2, 2), 1)
        if update and (row := self._row_of(update.state)):
            entry = grid.entry(row, update.action or 0)
            value = self._values(np.array([update.state]))[0, update.action or 0]
            pygame.draw.rect(canvas, palette.GOLD, row.inflate(2, 2), 1)
            canvas.fill(palette.GOLD, entry)
            self._write(canvas, cell_number(value, roomy=not grid.tiny), entry, palette.INK)

    @property
    def _page_states(self) -> Ints:
        return self._states[self.page * self._grid.capacity :][: self._grid.capacity]

    def _follow(self, shown: AgentView) -> None:
        if shown.update:
            self.page = int(shown.brain.row_of[shown.update.state]) // self._grid.capacity

    def _row_of(self, state: int) -> Rect | None:
        page, place = divmod(int(self._brain.row_of[state]), self._grid.capacity)
        return self._grid.row(place).move(self.rect.topleft) if page == self.page else None

    def _grid_for(self, *, tiny: bool) -> _Grid:
        area = Rect(2, _TITLE_HEIGHT, self.rect.w - 2, self.rect.h - _TITLE_HEIGHT)
        brain, level = self._brain, self._brain.table.level
        _, *others = _label_parts(brain.table, 0, self._by_position).values()
        widest = " ".join([f"{level.width - 1},{level.height - 1}", *others]).replace("-", "K")
        numbers = 1 if brain.agent.keeps == "V" else brain.table.n_actions
        return _Grid(area, tiny, text_width(widest, tiny=tiny) + 3, numbers)

    def _values(self, states: Ints) -> Floats:
        brain = self._shown.brain
        if brain.agent.keeps == "V":
            return brain.state_values(states)[:, None]
        return brain.action_values(states)

    def _start_page(self) -> None:
        grid, sheet, brain = self._grid, self._sheet, self._brain
        sheet.fill(palette.BACKGROUND)
        names = ", ".join(_label_parts(brain.table, 0, self._by_position))
        title = f"{'V' if brain.agent.keeps == 'V' else 'Q'}-table by {names}"
        note = "Boxed: best. ?: never tried."
        if self.pages > 1:
            note = f"Page {self.page + 1:,} of {self.pages:,} (PgUp, PgDn)"
        if self.rect == self._room:
            pos = (sheet.width - GAP, 1)
            room = draw_text(sheet, note, pos, palette.TEXT_DIM, anchor="topright").left - 2 * GAP
        else:
            draw_text(
                sheet, note, grid.row(len(self._states)).move(2, GAP).topleft, palette.TEXT_DIM
            )
            room = sheet.width - GAP
        draw_text(sheet, title, (GAP, 1), palette.GOLD, max_width=room)
        headings = (
            ("value",) if grid.numbers == 1 else _TINY_HEADINGS if grid.tiny else ACTION_SIGNS
        )
        for first in range(0, len(self._page_states), grid.depth):
            row = grid.row(first).move(0, -grid.row_height)
            sheet.fill(palette.PANEL_LIGHT, row)
            for column in range(grid.numbers):
                self._write(sheet, headings[column], grid.entry(row, column), palette.CREAM)
        self._painted: dict[int, object] = {}
        self._next_row = 0
        self._repaint(None)

    def _repaint(self, most: int | None) -> None:
        states, brain = self._page_states, self._shown.brain
        self._edition = None if most else self._shown.edition
        arrays = (self._values(states), brain.tried(states), brain.greedy(states))
        contents = list(zip(*(array.tolist() for array in arrays), strict=True))
        order = [*range(self._next_row, len(states)), *range(self._next_row)]
        for place in [n for n in order if self._painted.get(n) != contents[n]][:most]:
            self._paint_row(place, int(states[place]), *contents[place])
            self._painted[place], self._next_row = contents[place], place

    def _paint_row(
        self, place: int, state: int, values: list[float], tried: list[bool], best: list[bool]
    ) -> None:
        grid, sheet, row = self._grid, self._sheet, self._grid.row(place)
        # Bands of light and dark rows set the slices apart.
        table = self._brain.table
        band = (
            place
            if self._by_position or not has_slices(table)
            else int(table.codes[state]) >> TICK_SHIFT
        )
        sheet.fill(palette.PANEL if band % 2 else palette.BACKGROUND, row)
        label = " ".join(_label_parts(table, state, self._by_position).values())
        draw_text(sheet, label, (row.x + 1, row.y + 1), palette.ACCENT, tiny=grid.tiny)
        for column, value in enumerate(values):
            entry, is_best = grid.entry(row, column), any(tried) and best[column]
            if is_best and grid.numbers > 1:
                sheet.fill(palette.PLUM, entry.inflate(-1, 0))
            ink = palette.TEXT if is_best or grid.numbers == 1 else palette.TEXT_DIM
            # With aids, an untried move holds only a first guess, which is no estimate.
            if tried[column]:
                self._write(sheet, cell_number(value, roomy=not grid.tiny), entry, ink)
            else:
                self._write(sheet, "?", entry, palette.SLATE)

    def _write(self, canvas: Surface, text: str, entry: Rect, colour: palette.Colour) -> None:
        pos = (entry.right - 1, entry.y + 1)
        draw_text(canvas, text, pos, colour, anchor="topright", tiny=self._grid.tiny)


def _label_parts(table: Table, state: int, by_position: bool) -> dict[str, str]:
    """By what each part of a row's label means."""
    level, (taken, has_key, tick) = table.level, table.situation_of(state)
    parts = {"x,y": "{},{}".format(*table.cell_of(state))}
    if by_position:
        return parts
    if table.treat_cells:
        parts["treats (1: held)"] = "".join(str(int(cell in taken)) for cell in table.treat_cells)
    if has_keys(table):
        parts["key"] = "K" if has_key else "-"
    if level.period > max(level.mess_every, 1):
        parts["patrol step"] = str(tick + 1).zfill(len(str(level.period)))
    elif level.mess_every:
        parts["ticks to mess"] = str(level.mess_every - tick).zfill(len(str(level.mess_every)))
    return parts
