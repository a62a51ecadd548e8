"""Dropping walls and moving the exit while the agent learns."""

from pygame import Surface

from game.play.lab.edits import with_exit_moved, with_wall_toggled
from game.play.lab.session import TrainingSession
from game.scenes.context import Context
from game.scenes.lab.board.boards import Boards
from game.ui import palette
from game.ui.art.sprites import frames
from game.ui.input.events import Command, InputEvent, Mouse, Pointer, PointerUp, clicked, command_of
from game.ui.overlays.route import draw_frames
from game.world.level import Cell, LevelError
from game.world.tiles import TileEffect


class Builder:
    def __init__(self, context: Context, session: TrainingSession, boards: Boards) -> None:
        self._context, self._session, self._boards = context, session, boards
        self.carried: Cell | None = None
        """The exit that has been picked up."""

    @property
    def note(self) -> str:
        if self.carried:
            return "Click or press Enter where the exit should go. Esc puts it back."
        return "Click or press Enter to drop or lift a wall, or to pick up the exit. Esc ends."

    def handle(self, event: InputEvent) -> None:
        if isinstance(event, Pointer):
            self._boards.point(event, may_drag=False)
        cell = self._boards.cursor
        let_go = isinstance(event, PointerUp) and event.button is Mouse.LEFT
        dragged = let_go and self.carried not in (None, cell)
        if cell and (dragged or clicked(event) or command_of(event) is Command.CONFIRM):
            try:
                self._use(cell)
            except LevelError as error:
                self._context.sound.play("error")
                self._context.toast(str(error))

    def draw(self, canvas: Surface) -> None:
        cursor = self._boards.cursor
        for pane in self._boards.panes if self.carried and not self._boards.table else ():
            draw_frames(canvas, pane.view, [self.carried or (0, 0)], palette.GOLD)
            if cursor:
                picture = frames(f"{pane.view.level.theme}_exit")[0]
                pane.view.draw_sprite(canvas, picture, cursor, alpha=190)

    def _use(self, cell: Cell) -> None:
        session, level = self._session, self._session.level
        if self.carried in (None, cell) and level.tile_at(cell).tile.is_any(TileEffect.WINS):
            self.carried = None if self.carried else cell
        elif self.carried:
            session.edit(with_exit_moved(level, self.carried, cell))
            self.carried = None
        else:
            session.edit(with_wall_toggled(level, cell, session.first_level))
        self._context.sound.play("paint")
