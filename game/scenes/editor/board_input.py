"""Turns the mouse and the keys into strokes, cursor moves, zooms and pans."""

from pygame import Rect

from game.play.editor.shapes import Box
from game.play.editor.tool_state import Tool, ToolState
from game.ui.audio.sound import Sound
from game.ui.board.view import BoardView
from game.ui.input.events import (
    STEPS,
    Command,
    InputEvent,
    Mouse,
    Point,
    Pointer,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Release,
    Wheel,
)
from game.world.level import Cell

DRAW_KEYS = (Command.WAIT, Command.CONFIRM)
ERASE_KEYS = ("delete", "backspace", "pad y")
LEAP = 5
SCROLL_SPEED = 300


class BoardInput:
    def __init__(self, tools: ToolState, view: BoardView, sound: Sound) -> None:
        self.cursor_shown = False
        self._tools, self._view, self._camera, self._sound = tools, view, view.camera, sound
        self._pointer: Point = view.camera.area.center
        self._held: Mouse | str | None = None
        """The button or the key that the stroke lasts for."""
        self._panning: Mouse | None = None

    @property
    def busy(self) -> bool:
        """While true, a drag that crosses a panel is still the board's."""
        return bool(self._held or self._panning)

    def handle(self, event: InputEvent) -> None:
        if isinstance(event, Pointer):
            self._point(event)
        elif isinstance(event, Press):
            self._press(event)
        elif isinstance(event, Release) and event.key == self._held:
            self._held, stroke = None, self._tools.stroke
            if not (stroke and stroke.stretches and stroke.cell == stroke.origin):
                self._tools.release()

    def update(self, dt: float) -> None:
        """A drag that leaves the view scrolls it."""
        if self._tools.stroke and isinstance(self._held, Mouse) and self._camera.scrolls:
            (x, y), area = self._pointer, self._camera.area
            across, down = (x < area.left) - (x >= area.right), (y < area.top) - (y >= area.bottom)
            self._camera.pan(across * SCROLL_SPEED * dt, down * SCROLL_SPEED * dt)
            self._tools.move_to(self._cell_under_pointer())

    def let_go(self) -> None:
        """No release will come for what is held now."""
        self._held = self._panning = None
        self._tools.release()

    def zoom(self, steps: int) -> None:
        camera = self._camera
        at_cursor, before = camera.centre_of(self._tools.cursor), camera.cell_size
        camera.zoom(steps, at_cursor if camera.area.collidepoint(at_cursor) else None)
        if steps > 0 and camera.cell_size == before:
            camera.show_all()

    def show(self, cell: Cell) -> None:
        self.cursor_shown = True
        self._tools.move_to(Box.around(self._tools.shown).nearest(cell))
        self._camera.reveal(self._tools.cursor)

    def _press(self, press: Press) -> None:
        tools = self._tools
        if isinstance(self._held, Mouse):
            return
        if press.command in STEPS:
            (x, y), (dx, dy) = tools.cursor, STEPS[press.command]
            stride = LEAP if press.shift else 1
            self.show((x + dx * stride, y + dy * stride))
            return
        erase = press.key in ERASE_KEYS
        if press.repeat or not (erase or press.command in DRAW_KEYS):
            return
        self.show(tools.cursor)
        if tools.stroke and not tools.pasting:
            tools.release()
        elif erase and tools.selection:
            tools.delete()
        else:
            self._begin(press.key, erase, press.shift)
            if not press.key:
                self.let_go()  # A click on the key bar has no release.

    def _point(self, event: Pointer) -> None:
        tools, camera = self._tools, self._camera
        before, self._pointer = self._pointer, event.pos
        if isinstance(event, PointerUp):
            if event.button is self._panning:
                self._panning = None
            elif event.button is self._held:
                tools.move_to(self._cell_under_pointer())
                self.let_go()
            return
        if isinstance(event, Wheel) and camera.area.collidepoint(event.pos):
            camera.zoom(1 if event.steps > 0 else -1, event.pos)
        elif isinstance(event, PointerMove) and self._panning:
            camera.pan(event.pos[0] - before[0], event.pos[1] - before[1])
        dragging = isinstance(self._held, Mouse)
        on_minimap = self._view.minimap_cell_at(event.pos) if tools.tool is Tool.HAND else None
        self.cursor_shown = camera.cell_at(event.pos) is not None and not on_minimap
        if dragging or self.cursor_shown:
            tools.move_to(self._cell_under_pointer())
        if on_minimap and isinstance(event, PointerDown):
            camera.centre_on(on_minimap)
        elif isinstance(event, PointerDown) and not dragging:
            self._click(event)

    def _click(self, event: PointerDown) -> None:
        tools, erase = self._tools, event.button is Mouse.RIGHT
        if event.button is Mouse.MIDDLE or (tools.tool is Tool.HAND and not erase):
            self._panning = event.button
        elif not self.cursor_shown:
            tools.cancel()
        elif tools.stroke and not tools.pasting:
            self.let_go()
        elif event.ctrl:
            tools.pick()
        else:
            self._begin(event.button, erase, event.shift)

    def _begin(self, source: Mouse | str, erase: bool, shift: bool) -> None:
        self._held = source
        self._sound.play("erase" if erase or self._tools.tool is Tool.ERASER else "paint")
        self._tools.press(erase=erase, shift=shift)

    def _cell_under_pointer(self) -> Cell:
        """It may be off the grid, but never far into a part that is scrolled out of sight."""
        camera = self._camera
        x, y = Rect(self._pointer, (1, 1)).clamp(camera.area.inflate(2, 2)).topleft
        left, top = camera.board_rect.topleft
        return (x - left) // camera.cell_size, (y - top) // camera.cell_size
