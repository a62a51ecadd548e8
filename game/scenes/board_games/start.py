"""The choice between the two cabinets, and opening either."""

from collections.abc import Callable
from functools import cache, partial, reduce

from pygame import Rect, Surface

from game.learn.board_games.four_in_a_row import NTuplePlayer
from game.learn.engines import turbo
from game.play.board_games.catalogue import FOUR_IN_A_ROW, TIC_TAC_TOE, BoardGame
from game.play.board_games.opponent import Opponent
from game.scenes.board_games.board import BoardView
from game.scenes.board_games.cabinet import CabinetScene
from game.scenes.context import Context
from game.scenes.loading import Loading
from game.store.four_in_a_row import KeptPlayers
from game.ui import palette
from game.ui.art.board_games import FLOOR, blit_centred, board_rect, draw_parlour, robot
from game.ui.art.font import draw_text
from game.ui.art.sprites import looped, resized, sprite
from game.ui.input.events import Command
from game.ui.layout import STAGE, columns
from game.ui.scene import Push, Scene, Shortcut
from game.ui.widgets.controls import Button, Controls, ControlScene
from game.ui.widgets.panels import draw_panel

_CARDS = Rect(0, 86, 328, 190).move_to(centerx=STAGE.centerx)
_EXAMPLES = {TIC_TAC_TOE.rules: "40863", FOUR_IN_A_ROW.rules: "3324451232243154"}


def open_tictactoe(context: Context) -> Scene:
    return _open(context, TIC_TAC_TOE, None)


def open_four_in_a_row(context: Context) -> Scene:
    return _open(context, FOUR_IN_A_ROW, KeptPlayers(context.folder))


def _open(context: Context, game: BoardGame, kept: KeptPlayers | None) -> Scene:
    def start(opponent: Opponent) -> Scene:
        if game is FOUR_IN_A_ROW:
            turbo.load_if_ready(NTuplePlayer)
        return CabinetScene(context, opponent, kept)

    return Loading(context, game.title, partial(Opponent, game, context.visit_seed(), kept), start)


class _Card(Button):
    def __init__(
        self, game: BoardGame, open_it: Callable[[], Scene], rect: Rect, help: str
    ) -> None:
        super().__init__(game.title, lambda: Push(open_it()), rect, help=help)
        self._game = game

    def draw(self, canvas: Surface, focused: bool) -> None:
        rect = self.rect.move(0, -4 * focused)
        draw_panel(canvas, rect, edge=palette.ACCENT if focused else palette.EDGE)
        blit_centred(canvas, _picture(self._game), (rect.centerx, rect.y + 80))
        ink, pos = palette.GOLD if focused else palette.TEXT_DIM, (rect.centerx, rect.bottom - 22)
        draw_text(canvas, self.label, pos, ink, anchor="center", scale=2, shadow=True)


@cache
def _picture(game: BoardGame) -> Surface:
    stage, rules = Surface(STAGE.size, depth=32), game.rules
    stage.fill(palette.PANEL)
    position = reduce(rules.after, map(int, _EXAMPLES[rules]), rules.start)
    BoardView(rules).draw(stage, position, None, {})
    return resized(stage.subsurface(board_rect(rules)), 0.5)


class CabinetChoice(ControlScene):
    tune = "mansion"
    about = "Two games against a robot that starts knowing nothing, and learns by playing itself."

    def __init__(self, context: Context) -> None:
        self._context, self._kept = context, KeptPlayers(context.folder)
        self._clock = 0.0
        left, right = columns(_CARDS, None, None)
        three = partial(open_tictactoe, context)
        four = partial(_open, context, FOUR_IN_A_ROW, self._kept)
        cards = [
            _Card(TIC_TAC_TOE, three, left, "Beat it while you can. In seconds, nobody will."),
            _Card(FOUR_IN_A_ROW, four, right, "A bigger game, and a robot that remembers."),
        ]
        self.controls = Controls(context.sound, cards)

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut((Command.LEFT, Command.RIGHT), "Select"),
            Shortcut(Command.CONFIRM, "Play"),
        ]

    def update(self, dt: float) -> None:
        self._clock += dt
        self._kept.report(self._context.toast)  # A cabinet saves as it is left.

    @property
    def idle(self) -> bool:
        return True

    def draw(self, canvas: Surface) -> None:
        draw_parlour(canvas, self._clock)
        x = STAGE.centerx
        draw_text(
            canvas, "Board games", (x, 46), palette.ACCENT, anchor="center", scale=4, outline=True
        )
        self.controls.draw(canvas)
        pos = x, _CARDS.bottom + 10
        draw_text(
            canvas, self.controls.help_line, pos, palette.CREAM, anchor="midtop", outline=True
        )
        host = robot(looped("automaton_cheer", self._clock / 2), "face_happy", 2, 4)
        for figure, x in (sprite("kid_down", 4), 82), (host, 554):
            canvas.blit(figure, figure.get_rect(midbottom=(x, FLOOR + 3)))
