"""What every lab screen is made of: boards, a side panel, and the playback bar below them."""

import time
from collections.abc import Callable, Sequence
from typing import Protocol

from pygame import Rect, Surface

from game.play.lab.agent_view import AgentView
from game.play.lab.pace import FLAT_OUT
from game.scenes.context import Context
from game.scenes.lab.board.boards import Boards
from game.scenes.lab.frame_budget import FrameBudget
from game.scenes.lab.panels import inspector
from game.scenes.lab.panels.playback import Playback, PlaybackBar
from game.scenes.lab.panels.side import DETAIL, Page, SidePanel
from game.scenes.lab.panels.weights import WeightsCard
from game.ui.input.events import STEPS, InputEvent, Pointer, Press
from game.ui.scene import Shortcut, Transition
from game.ui.widgets.controls import Widget
from game.ui.widgets.menu import PAGE_STEPS
from game.ui.widgets.panels import clear

_SPEED_KEYS = {"-": -1, "+": 1, "=": 1}


class Summary(Protocol):
    """The side panel's first tab."""

    name: str
    weights: WeightsCard

    @property
    def corner(self) -> Rect:
        """Its part that the board takes while the table is showing."""

    def draw(self, canvas: Surface) -> None: ...

    def draw_detail(self, canvas: Surface) -> None:
        """The lower part of the side panel, while there is nothing to inspect or explain."""


class LabView:
    def __init__(
        self,
        context: Context,
        playback: Playback,
        boards: Boards,
        summary: Summary,
        pages: dict[str, Page],
        widgets: Sequence[Widget] = (),
    ) -> None:
        """The `widgets` take their turns at being selected with the bar's and the panel's."""
        self._playback, self._boards, self._summary = playback, boards, summary
        self.bar = PlaybackBar(playback, boards.stop_inspecting)
        self.side = SidePanel(context.sound, summary.name, pages, [*self.bar.widgets, *widgets])
        self.frames = FrameBudget()

    @property
    def shown(self) -> AgentView:
        """Of the chosen agent, as it is at this instant."""
        every = self._playback.views()
        return every[min(self._boards.chosen, len(every) - 1)]

    def shortcuts(self) -> list[Shortcut]:
        parts = (self.bar, self._boards, self._summary.weights, self.side)
        return [key for part in parts for key in part.shortcuts()]

    def handle(self, event: InputEvent, on_board: Callable[[InputEvent], None]) -> Transition:
        boards, controls = self._boards, self.side.controls
        self.frames.hurry()
        self._summary.weights.handle(event)
        if isinstance(event, Press) and event.key in _SPEED_KEYS:
            self.bar.change_speed(_SPEED_KEYS[event.key])
        elif isinstance(event, Press) and event.command in PAGE_STEPS and not controls.focused:
            turn = boards.table.turn if boards.table else self.bar.change_speed
            turn(PAGE_STEPS[event.command])
        elif controls.wants(event):
            if isinstance(event, Pointer):
                boards.stop_inspecting()
            return controls.handle(event)
        elif isinstance(event, Press) and event.command in STEPS:
            boards.move_cursor(STEPS[event.command])
        else:
            on_board(event)
        return None

    def update(self, dt: float, refresh: Callable[[float], None]) -> None:
        """Plays on, and has the screen `refresh` its picture."""
        if self._playback.rate < FLAT_OUT:
            self._playback.update(dt, self.frames.budget)
            refresh(dt)
            return
        # Flat out, the picture goes first, and learning gets what that leaves of the frame.
        began = time.perf_counter()
        refresh(dt)
        self._playback.update(dt, self.frames.budget_after(time.perf_counter() - began))

    def refresh(self, dt: float) -> None:
        """Brings the boards into line with the agents."""
        playback, boards = self._playback, self._boards
        corner = self._summary.corner if "table" in boards.layers and not self.side.menu else None
        self._summary.weights.update(dt, is_covered=bool(self.side.menu))
        boards.update(playback.views(), dt, playback.rate if playback.is_running else 0, corner)
        changed = any(pane.has_changed for pane in boards.panes)
        self.frames.plan(dt, is_running=playback.is_running, boards_changed=changed)

    def release(self) -> None:
        """These parts call back into themselves, and would keep the agents' tables alive."""
        for part in (self.side, *self.bar.widgets):
            vars(part).clear()

    def draw(self, canvas: Surface, draw_title: Callable[[Surface], None], note: str = "") -> None:
        """The `note` is a line under the board on what the keys do now."""

        def paint(canvas: Surface) -> None:
            clear(canvas)
            draw_title(canvas)
            self._boards.draw_legend(canvas, note)
            self.bar.draw(canvas)
            self.side.draw(canvas)
            if not self.side.menu:
                self._summary.draw(canvas)
            if self._summary.weights.pointed:
                self._summary.weights.draw_help(canvas, DETAIL)
            elif inspector.has_subject(self._boards):
                inspector.draw(canvas, DETAIL, self._boards)
            else:
                self._summary.draw_detail(canvas)

        self.frames.draw_panels(canvas, paint)
        self._boards.draw(canvas)
