"""All that the agent knows about one state, beside the truth; or its latest step, explained."""

import math

from pygame import Rect, Surface

from game.learn.solver import Unsolved
from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.explanation import ACTION_SIGNS, Explanation, explain, figure, place_name
from game.play.lab.slices import Slice
from game.scenes.lab.board.boards import Boards
from game.scenes.lab.board.pane import Pane
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text, text_width
from game.world.level import Cell, Level
from game.world.numerals import short
from game.world.table import ACTION_NAMES, WAIT
from game.world.tiles import TileEffect

_COLUMNS = (88, 134, 172, 211)  # Their right edges.
_NO_STATE = {
    TileEffect.BLOCKS: "A wall.",
    TileEffect.WINS: "The exit pays {reward} and ends the episode. Nothing follows: it is worth 0.",
    TileEffect.LOSES: "A hole pays {reward} and ends the episode. It is never updated, "
    "and is worth 0.",
    TileEffect.SENDS_BACK: "The cliff pays {reward} and sends the hero back to the start.",
    TileEffect.GIVES_TREAT: "This treat pays {reward}. Whoever stands here holds it, which is "
    "another slice: click or press Enter to see that one.",
    TileEffect.GIVES_KEY: "Whoever stands here holds the key, which is another "
    "slice: click or press Enter to see that one.",
}


def has_subject(boards: Boards) -> bool:
    return boards.inspected is not None or bool(boards.cursor) or boards.pane.is_explaining


def draw(canvas: Surface, rect: Rect, boards: Boards) -> None:
    if (state := boards.inspected) is not None:
        _draw_state(canvas, rect, boards.pane, state)
    elif boards.cursor:
        _draw_cell(canvas, rect, boards.pane.view.level, boards.cursor)
    elif explanation := explain(boards.pane.shown):
        _draw_explanation(canvas, rect, explanation)


def _draw_state(canvas: Surface, rect: Rect, pane: Pane, state: int) -> None:
    brain = pane.brain
    part = Slice(brain, pane.slice.solution, [state])
    visits = int(part.visits[0])
    noun = ("update" if brain.agent.planner else "visit") + "s" * (visits != 1)
    draw_text(canvas, f"Cell {place_name(brain.world, state)}", rect.topleft, palette.GOLD)
    noun += ", in all slices" * (isinstance(brain, FeatureBrain) and pane.has_slices)
    draw_text(canvas, f"{visits:,} {noun}", rect.topright, anchor="topright")
    y = rect.y + LINE_HEIGHT + 2
    is_solved = not isinstance(part.solution, Unsolved)
    own = "preference" if brain.agent.gives_preferences else "value"
    for heading, right in zip(
        (own, "optimal" * is_solved, "tries", "chance"), _COLUMNS, strict=True
    ):
        draw_text(canvas, heading, (rect.x + right, y), palette.TEXT_DIM, anchor="topright")
    values, chances, tries = brain.action_values(state), brain.chances(state), brain.tries(state)
    knows_chances = pane.shown.watched or not brain.agent.own
    if pane.shown.watched:
        chances = brain.greedy(state) / brain.greedy(state).sum()
    for action in range(brain.world.n_actions):
        y += LINE_HEIGHT
        name = f"{ACTION_SIGNS[action]} " * (action != WAIT) + ACTION_NAMES[action]
        if part.best[0, action]:
            canvas.fill(palette.PANEL_LIGHT, (rect.x, y, rect.w, LINE_HEIGHT))
            draw_text(canvas, "▶", (rect.x + 1, y), palette.GOLD)
        draw_text(canvas, name, (rect.x + 9, y))
        is_optimal = part.optimal[0, action]
        true_value = _true(part.true_action_values[0, action]) if part.has_truth else ""
        truth = "★" * bool(is_optimal) + true_value
        # In brackets, a first guess.
        value = figure(values[action]) if part.tried[0, action] else f"({short(values[action])})"
        entries = (
            (
                value if brain.size else "-",
                palette.TEXT if part.tried[0, action] else palette.STEEL,
            ),
            (truth, palette.GOOD if is_optimal else palette.TEXT_DIM),
            ("-" if brain.agent.planner else short(int(tries[action])), palette.TEXT),
            (f"{chances[action]:.2f}" if knows_chances else "-", palette.TEXT),
        )
        for (text, colour), right in zip(entries, _COLUMNS, strict=True):
            draw_text(canvas, text, (rect.x + right, y), colour, anchor="topright")
    y += LINE_HEIGHT + 3
    words = _verdict(part, is_solving=pane.truth.is_pending)
    draw_paragraph(canvas, words, (rect.x, y, rect.w, rect.bottom - y), palette.CREAM)


def _draw_cell(canvas: Surface, rect: Rect, level: Level, cell: Cell) -> None:
    """A cell that is no state of the slice."""
    draw_text(canvas, "Cell ({},{})".format(*cell), rect.topleft, palette.GOLD)
    tile = level.tile_at(cell)
    words = _NO_STATE.get(tile.tile.facts.effect, "The hero can never stand here in this slice.")
    body = Rect(rect.x, rect.y + LINE_HEIGHT + 2, rect.w, rect.h - LINE_HEIGHT)
    draw_paragraph(canvas, words.format(reward=figure(level.reward_of(tile))), body)


def _true(value: float) -> str:
    return "-" if math.isnan(value) else figure(round(value, 8))


def _verdict(part: Slice, *, is_solving: bool) -> str:
    at = f"at γ {part.brain.progress.discount:g}"
    caution = "Preferences rank the moves, and are not values." * part.brain.agent.gives_preferences
    if isinstance(part.solution, Unsolved):
        return f"The level is too large to solve, so the best move is unknown. {caution}"
    if math.isnan(part.true_values[0]):
        return f"Solving the level {at}…" if is_solving else f"It has no finite true value {at}."
    truth = caution or f"True value {at}: {_true(part.true_values[0])}."
    if part.brain.agent.keeps == "nothing":
        return f"It keeps no values.\n{truth}"
    if not part.known[0]:
        return f"Nothing learned here yet.\n{truth}"
    arrow = (
        "✗ Its pick (▶) is not optimal (★)." if part.wrong[0] else "✓ Its pick (▶) is optimal (★)."
    )
    own = "" if caution else f"Its value: {figure(part.values[0])}. "
    return f"{own}{truth}\n{arrow}"


def _draw_explanation(canvas: Surface, rect: Rect, explanation: Explanation) -> None:
    def paragraph(text: str, top: int, colour: palette.Colour, indent: int = 0) -> int:
        box = Rect(rect.x + indent, top, rect.w - indent, rect.bottom - top)
        return draw_paragraph(canvas, text, box, colour).bottom if box.h >= LINE_HEIGHT else top

    y = paragraph(explanation.heading, rect.y, palette.GOLD) + 2
    y = paragraph(explanation.story, y, palette.TEXT) + 3
    for name, rule, numbers, result in explanation.sums:
        indent = draw_text(canvas, name, (rect.x, y), palette.ACCENT).w + 4
        y = paragraph(f"= {rule}", y, palette.TEXT_DIM, indent)
        line = f"= {numbers} {result}"
        for text in [line] if indent + text_width(line) <= rect.w else [f"= {numbers}", result]:
            y = paragraph(text, y, palette.CREAM, max(0, min(indent, rect.w - text_width(text))))
        y += 2
    paragraph(explanation.footnote, y, palette.TEXT_DIM)
