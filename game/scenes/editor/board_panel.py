"""The middle of the editor: the level, with all that is drawn over it."""

from functools import partial

from pygame import SRCALPHA, Surface

from game.play.editor.legend import describe_tile
from game.play.editor.level_report import LevelReport
from game.play.editor.patrols import patrol_through
from game.play.editor.tool_state import Tool, ToolState
from game.scenes.editor import board_marks as marks
from game.scenes.editor.layout import BOARD, BOARD_FRAME
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.tile_art import tile_picture
from game.ui.board.view import BoardView
from game.ui.overlays.arrows import SMALLEST_CELL
from game.ui.overlays.route import draw_route
from game.ui.widgets.panels import draw_well
from game.world.level import Cell, place_of
from game.world.numerals import counted
from game.world.state import Situation
from game.world.tiles import Tile, TileKind

RANDOM_WALL_ALPHA = 150


class BoardPanel:
    def __init__(self, tools: ToolState) -> None:
        self.view = BoardView(tools.shown, BOARD)
        self.view.camera.show_all()
        self.arrows = False
        self.route = True
        self.stage = 0
        self._tools = tools
        self._clock = 0.0
        self._report: LevelReport | None = None
        self._random_walls: set[Cell] = set()
        self._layer = Surface(BOARD.bottomright, SRCALPHA)
        self._layer_shows: tuple[object, ...] = ()

    def update(self, dt: float, report: LevelReport | None) -> None:
        self._clock += dt
        self.view.set_level(self._tools.shown)
        if report is not self._report:
            self._report, self._random_walls = report, set()
            if report and report.world and report.level.random_walls:
                walls = report.world.level.find(TileKind.WALL)
                self._random_walls = set(walls) - set(report.level.find(TileKind.WALL))

    @property
    def advice(self) -> str:
        if self._has_no_table:
            dots = "The dots are the best run found, and you may beat it. " * self.route
            return dots + "It is too big to solve, but plays as usual."
        if self.arrows:
            return "A cell with no arrow cannot be reached at that moment."
        course = self._report.course if self._report else None
        luck = " With slips, the figures are averages." * bool(course and course.world.has_slips)
        return f"The dots are the best route.{luck}" * self.route

    @property
    def _has_no_table(self) -> bool:
        return self._report is not None and self._report.has_no_table

    @property
    def _shows_arrows(self) -> bool:
        return self.arrows and not self._has_no_table

    def describe_cursor(self) -> str:
        level, cell = self._tools.shown, self._tools.cursor
        findings = self._report.findings if self._report else []
        what = next((finding.message for finding in findings if cell in finding.cells), None)
        what = what or describe_tile(level, level.char_at(cell))
        if cell in self._random_walls:
            what += " A random wall fell here in this draw."
        if (number := patrol_through(level, cell)) is not None:
            moves = counted(len(level.patrols[number]), "move")
            what += f" Patrol {number + 1} passes every {moves}."
        return f"{place_of(cell).capitalize()} · {what}"

    def draw(self, canvas: Surface, cursor_shown: bool) -> None:
        view, tools = self.view, self._tools
        # What the solver said is about the level as it was before this stroke.
        report = self._report if tools.shown is tools.document.level else None
        stage = self._stage_of(report)
        draw_well(canvas, BOARD.inflate(2, 2), palette.INK)
        view.draw_terrain(canvas)
        with view.clipped(canvas):
            # A trail of treats would hide a route that was drawn under it.
            if not self._has_no_table:
                self._draw_layer(canvas, report)
            view.draw_items(canvas, self._clock, stage.taken, stage.has_key)
            if self._has_no_table:
                self._draw_layer(canvas, report)
            marks.draw_landmarks(canvas, view)
            view.draw_patrols(canvas, stage.tick, self._clock)
            for start in tools.shown.find(TileKind.START)[: 0 if self._shows_arrows else 1]:
                view.draw_hero(canvas, start)
            if report:
                if self.arrows:
                    marks.draw_best_moves(canvas, view, report, stage)
                marks.draw_findings(canvas, view, report.findings)
            if tools.box:
                marks.draw_selection(canvas, view, tools.box, self._clock)
            # The minimap gives way, or the cells under it could never be painted.
            in_the_way = cursor_shown and view.minimap_cell_at(view.camera.centre_of(tools.cursor))
            if tools.tool is Tool.HAND or not in_the_way:
                view.draw_minimap(canvas, [(tools.cursor, palette.WHITE)])
            if cursor_shown and not tools.pasting:
                marks.draw_cursor(canvas, view, tools)
        if self.arrows and report and report.solution:
            self._draw_caption(canvas, report, stage)
        elif self.arrows and self._has_no_table:
            _write_captions(canvas, "No arrows: they need a table", "Train (F6) shows an AI's own")

    def _stage_of(self, report: LevelReport | None) -> Situation:
        if not (self.arrows and report and report.stages):
            return Situation()
        return report.stages[self.stage % len(report.stages)]

    def _draw_layer(self, canvas: Surface, report: LevelReport | None) -> None:
        """Routes and random walls can have thousands of cells, so their picture is kept."""
        view, dotted = self.view, self.route and not self._shows_arrows
        subject = (report, dotted, view.level.patrols, view.camera.board_rect)
        if subject != self._layer_shows:
            self._layer_shows = subject
            self._layer.fill(0)
            if report:
                self._draw_random_walls(self._layer)
            marks.draw_patrol_routes(self._layer, view)
            draw_route(self._layer, view, report.route if report and dotted else [], dotted=True)
        canvas.blit(self._layer, BOARD, BOARD)

    def _draw_random_walls(self, canvas: Surface) -> None:
        if self._random_walls:
            camera = self.view.camera
            columns, rows = camera.visible()
            wall = tile_picture(self.view.level, Tile(TileKind.WALL), camera.cell_size).copy()
            if camera.cell_size >= SMALLEST_CELL:
                middle, scale = wall.get_rect().center, max(camera.cell_size // 24, 1)
                draw_text(wall, "?", middle, anchor="center", outline=True, scale=scale)
            wall.set_alpha(RANDOM_WALL_ALPHA)
            (left, top), size = camera.board_rect.topleft, camera.cell_size
            shown = ((x, y) for x, y in self._random_walls if x in columns and y in rows)
            canvas.blits([(wall, (left + x * size, top + y * size)) for x, y in shown], False)

    def _draw_caption(self, canvas: Surface, report: LevelReport, stage: Situation) -> None:
        held = [counted(len(stage.taken), "treat")] * bool(stage.taken) + ["a key"] * stage.has_key
        words = f"Best moves with {' and '.join(held) or 'nothing held'}"
        if self.view.camera.cell_size < SMALLEST_CELL:
            words = "Z zooms in for arrows"
        period = report.level.period
        when = f"Before move {stage.tick + 1} of every {period:,}" * (period > 1)
        _write_captions(canvas, words, when)


def _write_captions(canvas: Surface, left: str, right: str) -> None:
    """On either side of the buttons under the board."""
    write = partial(draw_text, canvas, colour=palette.TEXT_DIM, max_width=BOARD_FRAME.w // 2 - 26)
    write(left, (BOARD_FRAME.x + 3, BOARD.bottom + 1))
    write(right, (BOARD_FRAME.right - 3, BOARD.bottom + 1), anchor="topright")
