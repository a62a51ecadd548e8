"""What the editor draws over the board: patrol routes, the verdict, the selection, the cursor."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from game.play.editor.findings import Finding
from game.play.editor.level_report import LevelReport
from game.play.editor.shapes import Box
from game.play.editor.tool_state import PAINTING_TOOLS, ToolState
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_text, text_width
from game.ui.art.sprites import TILE
from game.ui.art.tile_art import tile_picture
from game.ui.board.minimap import dot_colour
from game.ui.board.view import BoardView
from game.ui.overlays.arrows import SMALLEST_CELL, draw_arrows
from game.ui.overlays.route import draw_frames
from game.ui.palette import Colour
from game.ui.widgets.panels import draw_bevel, draw_chevron
from game.world.state import Situation
from game.world.tiles import TileEffect, TileKind

PATROL_COLOURS = (palette.PINK, palette.SKY, palette.LIME, palette.LILAC)
MOST_FRAMES = 60
DASH = 4
LANDMARKS: tuple[TileKind | TileEffect, ...] = (
    TileEffect.GIVES_TREAT,
    TileEffect.GIVES_KEY,
    TileEffect.WINS,
    TileKind.START,
)


def draw_patrol_routes(canvas: Surface, view: BoardView) -> None:
    camera = view.camera
    size = camera.cell_size
    width = 2 if size > TILE else 1
    near = camera.area.inflate(2 * size, 2 * size)
    on_board = view.level.contains
    for number, route in enumerate(view.level.patrols):
        colour = PATROL_COLOURS[number % len(PATROL_COLOURS)]
        # Off centre, to keep clear of the best route.
        x, y = camera.centre_of((0.2, 0.2))
        stops = [(x + cell[0] * size, y + cell[1] * size) for cell in route if on_board(cell)]
        if len(route) == len(stops) > 1:
            pygame.draw.lines(canvas, palette.INK, True, stops, width + 2)
            pygame.draw.lines(canvas, colour, True, stops, width)
        if size >= TILE:
            for stop in filter(near.collidepoint, stops):
                dot = Rect(0, 0, width + 2, width + 2).move_to(center=stop)
                pygame.draw.rect(canvas, palette.INK, dot.inflate(2, 2))
                pygame.draw.rect(canvas, colour, dot)


def draw_landmarks(canvas: Surface, view: BoardView) -> None:
    """Where cells are too small to show what they hold: a larger picture or, for many, a dot."""
    level, camera = view.level, view.camera
    (left, top), size = camera.board_rect.topleft, camera.cell_size
    for cells in map(level.find, LANDMARKS if size < SMALLEST_CELL else ()):
        if len(cells) > MOST_FRAMES:
            dot = Surface((size // 2 + 1,) * 2)
            dot.fill(dot_colour(level.tile_at(cells[0]).tile))
            margin = (size - dot.width) // 2
            corners = ((left + margin + x * size, top + margin + y * size) for x, y in cells)
            canvas.fblits([(dot, corner) for corner in corners])
            continue
        for cell in cells:
            picture = tile_picture(level, level.tile_at(cell), SMALLEST_CELL)
            canvas.blit(picture, picture.get_rect(center=camera.centre_of(cell)))


def draw_best_moves(canvas: Surface, view: BoardView, report: LevelReport, when: Situation) -> None:
    if solution := report.solution:
        states = solution.table.states_in(when)
        rows = slice(states.start, states.stop)
        draw_arrows(canvas, view, solution.table.cells[rows], solution.optimal[rows])


def draw_findings(canvas: Surface, view: BoardView, findings: Sequence[Finding]) -> None:
    """A frame round each cell at fault, and a tag by the first of each finding's that shows."""
    camera, area = view.camera, view.camera.area
    columns, rows = camera.visible()
    tags: list[Rect] = []
    shown = [[(x, y) for x, y in f.cells if x in columns and y in rows] for f in findings]
    for finding, cells in zip(findings, shown, strict=True):
        draw_frames(canvas, view, cells[:MOST_FRAMES], colour_of(finding))
    for finding, cells in zip(findings, shown, strict=True):
        words = f"{sign_of(finding)} {finding.tag}"
        tag = Rect(0, 0, text_width(words) + 8, LINE_HEIGHT + 3)
        if cells:
            cell = camera.rect_of(cells[0])
            above = tag.move_to(midbottom=(cell.centerx, cell.top - 3))
            below = tag.move_to(midtop=(cell.centerx, cell.bottom + 3))
            fits = above.top >= area.top and above.collidelist(tags) < 0
            tag = (above if fits else below).clamp(area)
            tip = (cell.centerx, tag.bottom if fits else tag.top - 1)
            draw_chevron(canvas, tip, (0, 1 if fits else -1), colour_of(finding))
        elif finding.blocks:
            tag.midtop = (area.centerx, area.top + 2)
        else:
            continue
        tags.append(tag)
        draw_bevel(canvas, tag, colour_of(finding))
        draw_text(canvas, words, (tag.centerx, tag.centery + 1), palette.INK, anchor="center")


def colour_of(finding: Finding) -> Colour:
    return palette.BAD if finding.blocks else palette.GOLD


def sign_of(finding: Finding) -> str:
    return "✗" if finding.blocks else "!"


def draw_selection(canvas: Surface, view: BoardView, box: Box, clock: float) -> None:
    """Marching dashes."""
    size = view.camera.cell_size
    whole = view.camera.rect_of(box.corner).move_to(size=(box.width * size, box.height * size))
    rect = whole.clip(view.camera.area.inflate(4 * DASH, 4 * DASH))
    pygame.draw.rect(canvas, palette.INK, rect, 2)
    march = int(clock * 2 * DASH) % (2 * DASH) - DASH
    dashes = [
        Rect(x, y, DASH, 2)
        for x in range(rect.left + march, rect.right, 2 * DASH)
        for y in (rect.top, rect.bottom - 2)
    ] + [
        Rect(x, y, 2, DASH)
        for y in range(rect.top + march, rect.bottom, 2 * DASH)
        for x in (rect.left, rect.right - 2)
    ]
    for dash in dashes:
        pygame.draw.rect(canvas, palette.WHITE, dash.clip(rect))


def draw_cursor(canvas: Surface, view: BoardView, tools: ToolState) -> None:
    """Corner brackets, round a small picture of the tile in hand."""
    rect = view.camera.rect_of(tools.cursor)
    if tools.tool in PAINTING_TOOLS and not tools.stroke and rect.w > TILE:
        level = tools.shown
        inner = Rect(0, 0, TILE, TILE).move_to(center=rect.center)
        if level.char_at(tools.cursor) != tools.char:
            pygame.draw.rect(canvas, palette.INK, inner.inflate(2, 2))
            canvas.blit(tile_picture(level, level.tiles[tools.char]), inner)
    rect.inflate_ip(2, 2)
    arm, width = max(rect.w // 4, 2), 2 if rect.w > TILE else 1
    arms = [
        Rect(0, 0, *size).move_to(**{corner: getattr(rect, corner)})
        for corner in ("topleft", "topright", "bottomleft", "bottomright")
        for size in ((arm, width), (width, arm))
    ]
    for colour, grown in ((palette.INK, 2), (palette.WHITE, 0)):
        for piece in arms:
            pygame.draw.rect(canvas, colour, piece.inflate(grown, grown))
