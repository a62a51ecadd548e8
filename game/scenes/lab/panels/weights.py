"""An agent's weights as bars, and one move's value as the sum that they make."""

import numpy as np
from pygame import Rect, Surface

from game.learn.features.moves import FEATURES
from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.explanation import ACTION_SIGNS, figure, place_name
from game.play.lab.terms import Terms, first_move, terms_of, weighted
from game.scenes.lab.board.boards import RUN_LETTERS, Boards
from game.scenes.lab.board.pane import Pane
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text
from game.ui.input.events import InputEvent, Pointer, clicked
from game.ui.overlays.scale import round_up
from game.ui.scene import Shortcut
from game.world.table import Floats

_NAMES = tuple(FEATURES)
# These say how good things stand, whatever the move, and can dwarf those that choose it.
_OWN_SCALE = np.isin(_NAMES, ("any move", "candy left"))
_BARS_LEFT, _NUMBER_WIDTH = 84, 38
_FEATURE_RIGHT, _WEIGHT_RIGHT = 113, 163
_HELP_SECONDS = 6
LEAST_HEIGHT = (len(FEATURES) + 1) * LINE_HEIGHT + 2
_ROOMY = 110  # The height at which the rows are spread out.


class WeightsCard:
    """It is about the chosen agent or, if only the other has weights, that one."""

    def __init__(self, boards: Boards) -> None:
        self._boards = boards
        self.pointed = ""
        """The feature under the pointer, if the card has no room for its help."""
        self._lit: str | None = None
        self._rows: dict[str, Rect] = {}
        self._has_help = False
        self._age = 0.0
        self._subject: object = None
        self._turns = 0

    @property
    def pane(self) -> Pane | None:
        """None while there are no weights on show."""
        boards = self._boards
        panes = boards.panes[boards.chosen :] + boards.panes[: boards.chosen]
        return next((p for p in panes if boards.shows_weights and weighted(p.shown.brain)), None)

    def shortcuts(self) -> list[Shortcut]:
        help = "The sum for the next move of this cell"
        key = Shortcut("x", "Next sum", self._turn, help=help, bar=False)
        return [key] if self.pane else []

    def handle(self, event: InputEvent) -> None:
        self._lit = None
        if isinstance(event, Pointer):
            rows = self._rows.items()
            self._lit = next((name for name, row in rows if row.collidepoint(event.pos)), None)
        if clicked(event) and self._boards.cursor:
            self._turn()

    def update(self, dt: float, *, is_covered: bool) -> None:
        self._age += dt
        if is_covered or self._boards.fills_corner or not self.pane:
            self._rows, self._lit = {}, None
        self.pointed = "" if self._has_help else self._lit or ""

    def draw(self, canvas: Surface, rect: Rect) -> None:
        pane = self.pane
        assert pane
        brain = weighted(pane.brain)
        assert brain
        panes = self._boards.panes
        letter = f"{RUN_LETTERS[panes.index(pane)]}: " * (len(panes) > 1)
        heading, terms = self._sum_asked_for(pane, brain)
        weights = (terms or first_move(brain)).weights
        canvas.fill(palette.PANEL_LIGHT, rect.move_to(h=1))
        draw_text(canvas, letter + heading, (rect.x, rect.y + 2), palette.GOLD, max_width=rect.w)
        height = LINE_HEIGHT + 2 * (rect.h >= _ROOMY)
        first = Rect(rect.x, rect.y + LINE_HEIGHT + 3, rect.w, height)
        self._rows = {name: first.move(0, n * height) for n, name in enumerate(_NAMES)}
        top = first.y + len(_NAMES) * height + 2
        foot = Rect(rect.x, top, rect.w, rect.bottom - top)
        self._has_help = foot.h >= 2 * LINE_HEIGHT and not terms
        lit = self._lit
        if self._has_help:
            lit = lit or _NAMES[int(self._age / _HELP_SECONDS) % len(_NAMES)]
            draw_paragraph(canvas, f"{lit}: {FEATURES[lit]}", foot, palette.CREAM)
        elif terms:
            _draw_total(canvas, foot, brain, terms)
        elif foot.h >= LINE_HEIGHT:
            draw_text(canvas, "Point at a bar for its meaning.", foot.topleft, palette.TEXT_DIM)
        shares = _shares(weights)
        for number, (name, row) in enumerate(self._rows.items()):
            draw_text(canvas, name, row.topleft, palette.CREAM if name == lit else palette.TEXT_DIM)
            if not terms:
                _draw_bar(canvas, row, shares[number], _OWN_SCALE[number])
            if terms:
                _draw_term(canvas, row, terms.features[number], weights[number])
            else:
                draw_text(canvas, _number(weights[number]), row.topright, anchor="topright")

    def draw_help(self, canvas: Surface, rect: Rect) -> None:
        draw_text(canvas, self.pointed, rect.topleft, palette.GOLD)
        scales = "The two grey bars share one scale, and the other four another."
        words = f"{FEATURES[self.pointed]}\n\n{scales}"
        draw_paragraph(canvas, words, rect.move(0, LINE_HEIGHT + 2))

    def _turn(self) -> None:
        self._turns += 1

    def _sum_asked_for(self, pane: Pane, brain: FeatureBrain) -> tuple[str, Terms | None]:
        """A heading, and the sum for the cell that is pointed at, or else for the latest step."""
        cursor, step, update = self._boards.cursor, pane.shown.step, None
        if cursor and (state := pane.state_at(cursor)) is not None:
            action = int(brain.greedy(state).argmax())
        elif not cursor and pane.is_explaining and step and step.move:
            state, action, update = step.state, step.move.action, pane.shown.update
        elif brain.is_network:
            return "Its network, as six weights, at the start", None
        else:
            return "Weights (grey has its own scale)", None
        if self._subject != (subject := cursor or step):
            self._subject, self._turns = subject, 0
        action = (action + self._turns) % brain.world.n_actions
        weights = "weight before" if update and not brain.agent.own else "weight"
        if brain.is_network:
            weights = "this move's weight"
        heading = f"{place_name(brain.world, state)} {ACTION_SIGNS[action]}: feature × {weights}"
        return heading, terms_of(brain, state, action, update)


def _shares(weights: Floats) -> Floats:
    """From -1 to 1, of a round number, so that a bar moves when its weight does."""
    weights = np.where(np.isfinite(weights), weights, 0).clip(-1e100, 1e100)
    large, small = (round_up(max(abs(weights[g]).max(), 1)) for g in (_OWN_SCALE, ~_OWN_SCALE))
    return weights / np.where(_OWN_SCALE, large, small)


def _number(number: float) -> str:
    return figure(round(float(number), 4))


def _draw_bar(canvas: Surface, row: Rect, share: float, is_grey: bool) -> None:
    track = Rect(row.x + _BARS_LEFT, row.y + 1, row.w - _BARS_LEFT - _NUMBER_WIDTH, LINE_HEIGHT - 2)
    colour = palette.STEEL if is_grey else palette.ORANGE if share > 0 else palette.SKY
    length = round(abs(share) * track.w / 2)
    bar = Rect(track.centerx - length * (share < 0), track.y, length, track.h)
    canvas.fill(palette.BACKGROUND, track)
    canvas.fill(colour, bar)
    canvas.fill(palette.TEXT_DIM, (track.centerx, row.y, 1, LINE_HEIGHT))


def _draw_term(canvas: Surface, row: Rect, feature: float, weight: float) -> None:
    ink = palette.TEXT if feature else palette.STEEL
    numbers = {_FEATURE_RIGHT: feature, _WEIGHT_RIGHT: weight, row.w: feature * weight}
    for (right, number), sign in zip(numbers.items(), ("×", "=", ""), strict=True):
        draw_text(canvas, _number(number), (row.x + right, row.y), ink, anchor="topright")
        draw_text(canvas, sign, (row.x + right + 3, row.y), palette.TEXT_DIM)


def _draw_total(canvas: Surface, rect: Rect, brain: FeatureBrain, terms: Terms) -> None:
    noun = "preference" if brain.agent.gives_preferences else "value"
    total = f"{noun} {_number(terms.total)}"
    draw_text(canvas, "X: another move", rect.topleft, palette.TEXT_DIM)
    draw_text(canvas, total, rect.topright, palette.GOLD, anchor="topright")
