"""The bonus cabinet: play tic-tac-toe against a robot, at any stage of its training."""

from functools import lru_cache, partial

from pygame import Rect, Surface

from game.learn.board_games.tictactoe import DEFAULT_GAMES, SIDES, Side, positions
from game.play.tictactoe import BATCH, Checkpoint, Match, Opponent, Outcome
from game.scenes.context import Context
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text
from game.ui.art.sprites import looped, sprite
from game.ui.art.tictactoe import MARKS, Square, blit_centred
from game.ui.audio.sound import Effect
from game.ui.charts.chart import Series, draw_chart
from game.ui.input.events import DIRECTIONS, Command, InputEvent
from game.ui.layout import BODY, STAGE, columns, grid, inset, rows
from game.ui.palette import Colour
from game.ui.scene import Scene, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls
from game.ui.widgets.panels import draw_meter, draw_panel, draw_title_bar, draw_well, panel_inside

_MAIN, _FOOT = rows(inset(BODY, 4), None, 2 * LINE_HEIGHT + 12)
_MATCH_PANEL, _MIDDLE, _BRAIN_PANEL = columns(_MAIN, 164, 240, None)
_BANNER, _BOARD = rows(_MIDDLE, None, _MIDDLE.w)
_PLAYERS, _TALLY, _MATCH_BUTTONS = rows(
    panel_inside(_MATCH_PANEL, titled=True), None, 44, 62, gap=8
)
_FACTS, _METER, _CHART, _BRAIN_BUTTONS = rows(
    panel_inside(_BRAIN_PANEL, titled=True), 46, 6, None, 62, gap=6
)

# With its values on show it waits longer, so that they can be read.
_THINKING_SECONDS = {False: 0.45, True: 1.2}
# A hurried click must not sweep away a result that has not been seen.
_RESULT_SECONDS = 0.4
_ENDINGS: dict[Outcome, tuple[str, Colour, Effect]] = {
    "win": ("You win!", palette.YOU, "win"),
    "draw": ("A draw", palette.TEXT, "bed"),
    "loss": ("The robot wins", palette.RIVAL, "lose"),
}
_TALLY_NAMES: dict[Outcome, str] = {"win": "Won", "draw": "Drawn", "loss": "Lost"}


class TicTacToeScene(Scene):
    tune = "lab"
    about = (
        "The robot starts knowing nothing, and learns only by playing itself. It keeps a value V "
        "for every position, and after each game moves it towards the value that follows the "
        "best move: V(s) += α × (V(s') − V(s)). A losing line is one whole game in which you "
        "could beat it; all are counted, by trying every reply."
    )

    def __init__(self, context: Context) -> None:
        self._context = context
        self._seed = context.visit_seed()
        self.match, self.opponent = Match(self._seed), Opponent(self._seed)
        self._show_values = False
        self._clock = self._since_move = 0.0
        self.squares = [
            Square(rect, index, self.match, self._values, partial(self._choose, index))
            for index, rect in enumerate(grid(inset(_BOARD, 5), 3, 3))
        ]
        new, swap, values = grid(_MATCH_BUTTONS, 1, 3)
        little, fully, forget = grid(_BRAIN_BUTTONS, 1, 3)
        self._little = Button(
            "Train a little",
            self._train_a_little,
            little,
            help=f"It plays itself {BATCH:,} times. Can you still beat it?",
        )
        self._fully = Button(
            "Train fully",
            self._train_fully,
            fully,
            help=f"It plays itself until it has had {DEFAULT_GAMES:,} games. You can play on.",
        )
        buttons = [
            Button("New game", self._new_game, new, help="Clear the board."),
            Button("Swap sides", self._swap_sides, swap, help="Start a new game. X goes first."),
            Button(
                "Show its values",
                self._toggle_values,
                values,
                help="See what the robot thinks each free square is worth.",
                lit=lambda: self._show_values,
            ),
            self._little,
            self._fully,
            Button("Forget it all", self._forget, forget, help="Wipe its brain, and the tally."),
        ]
        self._controls = Controls(context.sound, [*self.squares, *buttons])
        self._controls.focus(self.squares[4])

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut(DIRECTIONS, "Move", help="Pick a square or a button"),
            Shortcut(Command.CONFIRM, "Play", help="Take the square, or press the button"),
            Shortcut(Command.RETRY, "New game", self._new_game),
            Shortcut("x", "Swap sides", self._swap_sides),
            Shortcut(Command.ARROWS, "Values", self._toggle_values, lit=self._show_values),
            Shortcut("t", "Train a little", self._train_a_little),
            Shortcut(Command.TRAIN, self._fully.label, self._train_fully),
            Shortcut("delete", "Forget", self._forget, help="Wipe its brain, and the tally"),
        ]

    def handle(self, event: InputEvent) -> Transition:
        return self._controls.handle(event)

    def update(self, dt: float) -> Transition:
        self._clock += dt
        self._since_move += dt
        for square in self.squares:
            square.mark_age += dt
        opponent, before = self.opponent, self.opponent.latest
        opponent.update(dt)
        if opponent.latest is not before:
            learned = opponent.latest.unbeatable and not before.unbeatable
            self._context.sound.play("learned" if learned else "tally")
        self._little.enabled = self._fully.enabled = not opponent.fully_trained
        self._fully.label = "Stop training" if opponent.training_fully else "Train fully"
        thought = self._since_move >= _THINKING_SECONDS[self._show_values]
        if thought and self.match.is_turn_of(self.match.rival):
            self._take(self.match.choice_of(opponent.player))
        return None

    def _choose(self, index: int) -> None:
        match = self.match
        if match.outcome:
            if self._since_move >= _RESULT_SECONDS:
                self._new_game()
        elif match.is_turn_of(match.you) and index in match.position.moves:
            self._take(index)
        else:
            self._context.sound.play("error")

    def _take(self, index: int) -> None:
        effect: Effect = "select" if self.match.is_turn_of(self.match.you) else "paint"
        self.match.take(index)
        self.squares[index].mark_age = self._since_move = 0
        outcome = self.match.outcome
        self._context.sound.play(_ENDINGS[outcome][2] if outcome else effect)

    def _new_game(self) -> None:
        self.match.restart()
        self._since_move = 0

    def _swap_sides(self) -> None:
        self.match.swap_sides()
        self._since_move = 0

    def _toggle_values(self) -> None:
        self._show_values = not self._show_values

    def _train_a_little(self) -> None:
        self.opponent.train_a_little()

    def _train_fully(self) -> None:
        if self.opponent.training_fully:
            self.opponent.stop()
        else:
            self.opponent.train_fully()

    def _forget(self) -> None:
        self._context.sound.play("fall")
        self.opponent = Opponent(self._seed)
        self.match.tally.clear()
        self._new_game()

    def _values(self) -> dict[int, float | None]:
        if not self._show_values:
            return {}
        player, moves = self.opponent.player, self.match.position.moves
        return {
            square: value if player.visits[moves[square]] else None
            for square, value in player.square_values(self.match.state).items()
        }

    def draw(self, canvas: Surface) -> None:
        canvas.blit(_furniture(tuple(self.opponent.history)))
        self._draw_match(canvas)
        self._draw_brain(canvas)
        banner, colour = self._banner()
        draw_text(canvas, banner, _BANNER.center, colour, anchor="center", scale=2, shadow=True)
        self._controls.draw(canvas)
        advice = self._controls.help_line or self._advice()
        draw_paragraph(canvas, advice, panel_inside(_FOOT).inflate(-4, 0), palette.TEXT_DIM)

    def _banner(self) -> tuple[str, Colour]:
        if outcome := self.match.outcome:
            return _ENDINGS[outcome][:2]
        if self.match.is_turn_of(self.match.you):
            return "Your move", palette.YOU
        return "Thinking…", palette.RIVAL

    def _advice(self) -> str:
        latest = self.opponent.latest
        if self.match.outcome:
            second = (
                f"Press {self._context.key_name(Command.CONFIRM)} or click the board to go again."
            )
        elif self._show_values:
            second = (
                f"It expects these results for {self.match.position.turn}: "
                "+1 is a win, 0 a draw and −1 a loss. A ? is a move that it has never tried."
            )
        else:
            second = "Get three in a row."
        if latest.unbeatable:
            first = "No line of play beats the robot now. Can you hold it to a draw?"
        elif not latest.games:
            first = "The robot knows nothing yet, and plays at random. Beat it, then train it."
        elif lines := latest.losing_lines(self.match.rival):
            first = f"Ways left for you to beat the robot: {lines:,}. Can you find one?"
        else:
            first = f"It cannot lose as {self.match.rival} now, but swap sides and it can."
        return f"{first}\n{second}"

    def _draw_match(self, canvas: Surface) -> None:
        match = self.match
        yours, its = columns(_PLAYERS, None, None)
        self._draw_player(canvas, yours, "You", "kid", match.you, palette.YOU)
        self._draw_player(canvas, its, "Robot", "robot", match.rival, palette.RIVAL)
        for (outcome, name), rect in zip(_TALLY_NAMES.items(), grid(_TALLY, 3, 1), strict=True):
            x, y = draw_well(canvas, rect).midtop
            draw_text(canvas, name, (x, y + 4), palette.TEXT_DIM, anchor="midtop")
            count, colour = str(match.tally[outcome]), _ENDINGS[outcome][1]
            draw_text(canvas, count, (x, y + 18), colour, anchor="midtop", scale=2)

    def _draw_player(
        self, canvas: Surface, rect: Rect, name: str, figure: str, side: Side, colour: Colour
    ) -> None:
        winner, to_move = self.match.position.winner, self.match.is_turn_of(side)
        if winner:
            pose = "cheer" if winner == side else "hurt"
        else:
            busy = to_move or (figure == "robot" and self.opponent.training)
            pose = "down_walk" if busy else "down"
        x, y = draw_well(canvas, rect, colour if to_move else palette.PANEL_LIGHT).midtop
        draw_text(canvas, f"{name}: {side}", (x, y + 6), colour, anchor="midtop")
        blit_centred(canvas, sprite(looped(f"{figure}_{pose}", self._clock), 3), (x, y + 50))
        blit_centred(canvas, sprite(MARKS[side]), (x, y + 103))

    def _draw_brain(self, canvas: Surface) -> None:
        latest = self.opponent.latest
        facts = {
            "Positions seen": f"{latest.positions_seen:,} of {len(positions()):,}",
            **{f"Losing lines as {side}": f"{latest.losing_lines(side):,}" for side in SIDES},
            "Games against itself": f"{latest.games:,}",
        }
        for (name, fact), rect in zip(facts.items(), grid(_FACTS, 1, 4, gap=2), strict=True):
            draw_text(canvas, name, rect.topleft, palette.TEXT_DIM)
            draw_text(canvas, fact, rect.topright, anchor="topright")
        draw_meter(canvas, _METER, latest.games / DEFAULT_GAMES)


@lru_cache(maxsize=1)
def _furniture(history: tuple[Checkpoint, ...]) -> Surface:
    """The panels and the chart, which change only when a batch of training ends."""
    canvas = Surface(STAGE.size, depth=32)
    canvas.fill(palette.BACKGROUND)
    draw_title_bar(canvas, "Tic-tac-toe", "Bones against pumpkins")
    for rect in (_BANNER, _BOARD, _FOOT):
        draw_panel(canvas, rect)
    draw_panel(canvas, _MATCH_PANEL, "The match")
    draw_panel(
        canvas, _BRAIN_PANEL, "The robot's brain" + ": unbeatable ★" * history[-1].unbeatable
    )
    games = [point.games for point in history]
    draw_chart(
        canvas,
        _CHART,
        [
            Series(f"as {side}", games, [point.losing_lines(side) for point in history])
            for side in SIDES
        ],
        x_label="games",
        y_label="Losing lines",
        x_range=(0, max(games[-1], 6 * BATCH)),
        y_range=(0, history[0].losing_lines("O")),
    )
    return canvas


def open_tictactoe(context: Context) -> Scene:
    return TicTacToeScene(context)
