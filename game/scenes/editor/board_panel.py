"""The middle of the editor: the level, with all that is drawn over it."""

from functools import partial

from pygame import SRCALPHA, Surface

from game.play.editor.legend import describe_tile
from game.play.editor.level_report import LevelReport
from game.play.editor.patrols import patrol_through
from game.play.editor.tool_state import Tool, ToolState
from game.scenes.editor import board_marks as marks
from game.scenes.editor.layout import BOARD, DESK
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.tile_art import tile_picture
from game.ui.board.view import BoardView
from game.ui.overlays.arrows import SMALLEST_CELL
from game.ui.overlays.route import draw_route
from game.ui.widgets.panels import draw_well
from game.world.level import Cell, place_of
from game.world.numerals import counted
from game.world.table import Situation
from game.world.tiles import Tile, TileKind

RANDOM_WALL_ALPHA = 150


class BoardPanel:
    def __init__(self, bench: ToolState) -> None:
        self.view = BoardView(bench.shown, BOARD)
        self.view.camera.show_all()
        self.arrows = False
        self.route = True
        self.stage = 0
        self._bench = bench
        self._clock = 0.0
        self._verdict: LevelReport | None = None
        self._random_walls: set[Cell] = set()
        self._layer = Surface(BOARD.bottomright, SRCALPHA)
        self._layer_shows: tuple[object, ...] = ()

    def update(self, dt: float, verdict: LevelReport | None) -> None:
        self._clock += dt
        self.view.set_level(self._bench.shown)
        if verdict is not self._verdict:
            self._verdict, self._random_walls = verdict, set()
            if verdict and verdict.table and verdict.level.random_walls:
                walls = verdict.table.level.find(TileKind.WALL)
                self._random_walls = set(walls) - set(verdict.level.find(TileKind.WALL))

    @property
    def advice(self) -> str:
        if self.arrows:
            return "A cell with no arrow cannot be reached at that moment."
        return "The dots are the best route." * self.route

    def describe_cursor(self) -> str:
        level, cell = self._bench.shown, self._bench.cursor
        findings = self._verdict.findings if self._verdict else []
        what = next((finding.message for finding in findings if cell in finding.cells), None)
        what = what or describe_tile(level, level.char_at(cell))
        if cell in self._random_walls:
            what += " A random wall fell here in this draw."
        if (number := patrol_through(level, cell)) is not None:
            what += f" Patrol {number + 1} passes every {len(level.patrols[number])} moves."
        return f"{place_of(cell).capitalize()} · {what}"

    def draw(self, canvas: Surface, cursor_shown: bool) -> None:
        view, bench = self.view, self._bench
        # What the solver said is about the level as it was before this stroke.
        verdict = self._verdict if bench.shown is bench.document.level else None
        stage = self._stage_of(verdict)
        draw_well(canvas, BOARD.inflate(2, 2), palette.INK)
        view.draw_terrain(canvas)
        with view.clipped(canvas):
            self._draw_layer(canvas, verdict)
            view.draw_items(canvas, self._clock, stage.taken, stage.has_key)
            marks.draw_landmarks(canvas, view)
            view.draw_patrols(canvas, stage.tick, self._clock)
            for start in bench.shown.find(TileKind.START)[: 0 if self.arrows else 1]:
                view.draw_hero(canvas, start)
            if verdict:
                if self.arrows:
                    marks.draw_best_moves(canvas, view, verdict, stage)
                marks.draw_findings(canvas, view, verdict.findings)
            if bench.box:
                marks.draw_selection(canvas, view, bench.box, self._clock)
            # The minimap gives way, or the cells under it could never be painted.
            in_the_way = cursor_shown and view.minimap_cell_at(view.camera.centre_of(bench.cursor))
            if bench.tool is Tool.HAND or not in_the_way:
                view.draw_minimap(canvas, [(bench.cursor, palette.WHITE)])
            if cursor_shown and not bench.pasting:
                marks.draw_cursor(canvas, view, bench)
        if self.arrows and verdict and verdict.solution:
            self._draw_caption(canvas, verdict, stage)

    def _stage_of(self, verdict: LevelReport | None) -> Situation:
        if not (self.arrows and verdict and verdict.stages):
            return Situation()
        return verdict.stages[self.stage % len(verdict.stages)]

    def _draw_layer(self, canvas: Surface, verdict: LevelReport | None) -> None:
        """Routes and random walls can have thousands of cells, so their picture is kept."""
        view, dotted = self.view, self.route and not self.arrows
        subject = (verdict, dotted, view.level.patrols, view.camera.board_rect)
        if subject != self._layer_shows:
            self._layer_shows = subject
            self._layer.fill(0)
            if verdict:
                self._draw_random_walls(self._layer)
            marks.draw_patrol_routes(self._layer, view)
            draw_route(self._layer, view, verdict.route if verdict and dotted else [], dotted=True)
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

    def _draw_caption(self, canvas: Surface, verdict: LevelReport, stage: Situation) -> None:
        """On either side of the buttons under the board."""
        held = [counted(len(stage.taken), "treat")] * bool(stage.taken) + ["a key"] * stage.has_key
        words = f"Best moves with {' and '.join(held) or 'nothing held'}"
        if self.view.camera.cell_size < SMALLEST_CELL:
            words = "Z zooms in for arrows"
        write = partial(draw_text, canvas, colour=palette.TEXT_DIM, max_width=DESK.w // 2 - 26)
        write(words, (DESK.x + 3, BOARD.bottom + 1))
        if (period := verdict.level.period) > 1:
            when = f"Before move {stage.tick + 1} of every {period:,}"
            write(when, (DESK.right - 3, BOARD.bottom + 1), anchor="topright")
