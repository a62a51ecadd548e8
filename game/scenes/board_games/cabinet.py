"""Play a board game against the robot, at any stage of its training."""

import time

from pygame import Rect, Surface

from game.play.board_games.match import Match, Outcome, Reaction
from game.play.board_games.opponent import Opponent
from game.scenes.board_games.board import BoardView, MoveButton
from game.scenes.board_games.figures import FiguresPanel
from game.scenes.board_games.robot import RankButton, RobotView
from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.store.four_in_a_row import KeptPlayers
from game.ui import palette
from game.ui.art.board_games import FLOOR, blit_centred, draw_parlour, piece
from game.ui.art.font import draw_text
from game.ui.art.sprites import looped, sprite
from game.ui.audio.sound import Effect
from game.ui.input.events import DIRECTIONS, Command
from game.ui.layout import STAGE, grid, rows
from game.ui.palette import Colour
from game.ui.scene import Push, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls, ControlScene
from game.ui.widgets.panels import draw_panel, panel_inside

_LEFT, _RIGHT, _FIGURES = Rect(4, 4, 164, 124), Rect(472, 4, 164, 144), Rect(4, 130, 164, 210)
_TITLE, _TALLY, _MATCH_BUTTONS = rows(panel_inside(_LEFT), 24, None, 40)
_RANKS, _TRAINING_BUTTONS = rows(panel_inside(_RIGHT, titled=True), None, 18)
_SMALL_SIGN, _LARGE_SIGN = Rect(256, 1, 128, 28), Rect(188, 16, 264, 44)
_KID = (82, FLOOR + 2)

_TRAINING_SECONDS = 0.011  # Of each frame.
# With its values on show it waits longer, so that they can be read.
_THINKING_SECONDS = {False: 0.35, True: 1.2}
_AIMING_SECONDS = 0.25
# A hurried click must not sweep away a result that has not been seen.
_RESULT_SECONDS = 0.4
_ENDINGS: dict[Outcome, tuple[str, str, Colour, Effect]] = {
    "win": ("You win!", "Won", palette.YOU, "win"),
    "draw": ("A draw", "Drawn", palette.TEXT, "bed"),
    "loss": ("The robot wins", "Lost", palette.RIVAL, "lose"),
}


class CabinetScene(ControlScene):
    tune = "mansion"

    def __init__(self, context: Context, opponent: Opponent, kept: KeptPlayers | None) -> None:
        rules, seed = opponent.game.rules, context.visit_seed()
        self._context, self._kept, self.about = context, kept, opponent.game.about
        self.opponent, self.match = opponent, Match(rules, seed)
        self._board, self._robot = BoardView(rules), RobotView(opponent, seed)
        self.figures = FiguresPanel(opponent, _FIGURES)
        self._show_values = self._show_figures = False
        self._clock = self._since_landing = 0.0  # Below 0, the last disc is still falling.
        self._falling = False
        self._reply: tuple[int, Reaction] | None = None

        self.moves = [MoveButton(rules, move, self._choose) for move in rules.start.moves]
        places = grid(_RANKS, 1, opponent.top + 1, gap=1)
        ranks = [RankButton(opponent, rank, rect) for rank, rect in enumerate(places)]
        new, swap, values, figures = grid(_MATCH_BUTTONS, 2, 2)
        train, forget = grid(_TRAINING_BUTTONS, 2, 1)
        self._train = Button(
            "Train", self._train_a_rank, train, help="It plays itself until its next rank. Play on!"
        )
        buttons = [
            Button("New game", self._new_game, new, help="Clear the board."),
            Button("Swap sides", self._swap_sides, swap, help="A new game. Bones always go first."),
            Button(
                "Its values",
                self._toggle_values,
                values,
                help="See what the robot thinks each move is worth.",
                lit=lambda: self._show_values,
            ),
            Button(
                "Figures",
                self._toggle_figures,
                figures,
                help="See how much it has learned.",
                lit=lambda: self._show_figures,
            ),
            self._train,
            Button("Forget", self._ask_to_forget, forget, help="Wipe its brain, and the tally."),
        ]
        self.controls = Controls(context.sound, [*self.moves, *buttons, *ranks])
        self.controls.focus(self.moves[len(self.moves) // 2])

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut(DIRECTIONS, "Move", help="Pick a move or a button"),
            Shortcut(Command.CONFIRM, "Play", help="Make the move, or press the button"),
            Shortcut(Command.RETRY, "New game", self._new_game),
            Shortcut("x", "Swap sides", self._swap_sides),
            Shortcut("t", self._train.label, self._train_a_rank, help="Train a rank, or stop"),
            Shortcut(Command.ARROWS, "Values", self._toggle_values, lit=self._show_values),
            Shortcut("f", "Figures", self._toggle_figures, lit=self._show_figures),
            Shortcut(Command.TRAIN, "Train fully, or stop", self._train_fully, bar=False),
            Shortcut(Command.PREVIOUS_PAGE, "A weaker rival", lambda: self._step(-1), bar=False),
            Shortcut(Command.NEXT_PAGE, "A stronger rival", lambda: self._step(1), bar=False),
            Shortcut("delete", "Wipe its brain", self._ask_to_forget, bar=False),
        ]

    def update(self, dt: float) -> Transition:
        began, opponent = time.perf_counter(), self.opponent
        self._clock += dt
        self._since_landing += dt
        if self._falling and self._since_landing >= 0:
            self._land()
        if self.match.is_turn_of(self.match.rival):
            self._let_robot_play()
        self._board.update(dt, self._aim)
        if self._show_figures:
            self.figures.update()
        # Measuring runs on a thread, which makes all else take twice as long.
        budget = _TRAINING_SECONDS / (1 + self.figures.busy)
        if opponent.update(dt, budget - (time.perf_counter() - began)):
            self._context.sound.play("learned" if opponent.training else "medal")
            if opponent.rank == opponent.trainee:
                self._robot.announce(opponent.rank)
        self._train.label = "Stop" if opponent.training else "Train"
        self._train.enabled = opponent.next_rank is not None
        if self._kept:
            self._kept.report(self._context.toast)
        return None

    def removed(self) -> None:
        self.opponent.stop()

    def save_work(self) -> None:
        self.opponent.stop()

    def release(self) -> None:
        super().release()
        self.moves.clear()

    @property
    def _aim(self) -> int | None:
        if self.match.is_turn_of(self.match.rival):
            return self._reply[0] if self._reply else None
        focused = self.controls.focused
        return focused.move if isinstance(focused, MoveButton) and not self._falling else None

    def _let_robot_play(self) -> None:
        thought = self._since_landing - _THINKING_SECONDS[self._show_values]
        if self._reply and thought >= _AIMING_SECONDS:
            move, reaction = self._reply
            self._robot.react(reaction)
            self._play(move)
        elif not self._reply and thought >= 0:
            self._reply = self.match.reply(self.opponent.player)

    def _choose(self, move: int) -> None:
        match = self.match
        if match.outcome:
            if self._since_landing >= _RESULT_SECONDS:
                self._new_game()
        elif match.is_turn_of(match.you) and move in match.position.moves:
            self._play(move)
        else:
            self._context.sound.play("error")

    def _play(self, move: int) -> None:
        self._context.sound.play("paint")
        self._since_landing = -self._board.place(self.match.position.moves[move])
        self._falling, self._reply = True, None
        self.match.play(move)

    def _land(self) -> None:
        self._falling = False
        self._context.sound.play("bump")
        if outcome := self.match.outcome:
            self._context.sound.play(_ENDINGS[outcome][3])
            self._robot.react(outcome)

    def _new_game(self) -> None:
        self._context.sound.play("erase")
        self._board.empty(self.match.position)
        self.match.restart()
        self._robot.greet()
        self._since_landing, self._falling, self._reply = 0.0, False, None

    def _swap_sides(self) -> None:
        self._new_game()
        self.match.swap_sides()

    def _toggle_values(self) -> None:
        self._show_values = not self._show_values

    def _toggle_figures(self) -> None:
        self._show_figures = not self._show_figures

    def _step(self, step: int) -> None:
        if 0 <= self.opponent.rank + step <= self.opponent.top:
            self._context.sound.play("move")
            self.opponent.meet(self.opponent.rank + step)

    def _train_a_rank(self) -> None:
        if self.opponent.training:
            self.opponent.stop()
        elif rank := self.opponent.next_rank:
            self.opponent.train_to(rank)

    def _train_fully(self) -> None:
        if self.opponent.goal == self.opponent.top:
            self.opponent.stop()
        else:
            self.opponent.train_to(self.opponent.top)

    def _ask_to_forget(self) -> Transition:
        """Only training that is kept takes long enough to ask about."""
        if not (self._kept and max(self.opponent.players)):
            self._forget()
            return None
        text = (
            "This deletes all its training, at every rank. For an easier game, pick a lower rank."
        )
        choices = {"Keep it": None, "Forget it all": self._forget}
        return Push(Confirm(self._context, "Wipe the robot's brain?", text, choices))

    def _forget(self) -> None:
        self.opponent.forget()
        self.figures = FiguresPanel(self.opponent, _FIGURES)
        self.match.tally.clear()
        self._new_game()
        self._robot.announce(0)
        self._context.sound.play("fall")

    def draw(self, canvas: Surface) -> None:
        match, position = self.match, self.match.position
        outcome = None if self._falling else match.outcome
        shown = self._show_values and not self._falling
        values = self.opponent.player.move_values(position) if shown else {}
        draw_parlour(canvas, self._clock)
        self._board.draw(canvas, position, self._aim, values)
        self._robot.draw(canvas, self._clock, thinking=match.is_turn_of(match.rival))
        if self._show_figures:
            self.figures.draw(canvas)
        else:
            self._draw_kid(canvas, outcome)
        self._draw_score(canvas, outcome)
        x, y = draw_panel(canvas, _RIGHT, "Your rival").topright
        draw_text(canvas, "games", (x - 4, y - 11), palette.TEXT_DIM, anchor="midright")
        self.controls.draw(canvas)
        self._draw_captions(canvas, outcome)

    def _draw_kid(self, canvas: Surface, outcome: Outcome | None) -> None:
        pose = {"win": "cheer", "loss": "hurt"}.get(outcome or "", "down")
        kid = sprite(looped(f"kid_{pose}", self._clock), 4)
        canvas.blit(kid, place := kid.get_rect(midbottom=_KID))
        yours = piece(self.match.rules, self.match.you, small=not self.match.rules.gravity)
        blit_centred(canvas, yours, (place.left - 16, place.bottom - 20))

    def _draw_score(self, canvas: Surface, outcome: Outcome | None) -> None:
        draw_panel(canvas, _LEFT)
        title = self.opponent.game.title
        draw_text(
            canvas, title, _TITLE.center, palette.ACCENT, anchor="center", scale=2, shadow=True
        )
        for rect, (each, (_, name, ink, _)) in zip(
            grid(_TALLY, 3, 1), _ENDINGS.items(), strict=True
        ):
            # A game counts once its last disc has landed.
            count = self.match.tally[each] - (each == self.match.outcome != outcome)
            label = draw_text(canvas, name, rect.midtop, palette.TEXT_DIM, anchor="midtop")
            draw_text(canvas, str(count), label.move(0, 2).midbottom, ink, anchor="midtop", scale=2)

    def _draw_captions(self, canvas: Surface, outcome: Outcome | None) -> None:
        match, hint = self.match, f"Get {self.match.rules.in_a_row} in a row."
        yours = match.position.turn == match.you
        if outcome:
            banner, _, ink, _ = _ENDINGS[outcome]
            hint = (
                f"Press {self._context.key_name(Command.CONFIRM)} or click the board to go again."
            )
        elif yours != self._falling:
            banner, ink = "Your move", palette.YOU
        else:
            banner, ink = "Thinking…", palette.RIVAL
        if self._show_values and not outcome:
            whom = "you" if yours else "itself"
            hint = f"What it expects for {whom}: +1 win, −1 loss, 0 draw or unsure."
        # The disc in hand needs the room below a small sign.
        sign = _SMALL_SIGN if match.rules.gravity and not outcome else _LARGE_SIGN
        draw_panel(canvas, sign, edge=ink if outcome else palette.EDGE)
        scale = 2 + (sign is _LARGE_SIGN)
        draw_text(canvas, banner, sign.move(0, 1).center, ink, anchor="center", scale=scale)
        hint, foot = self.controls.help_line or hint, STAGE.move(0, -2).midbottom
        draw_text(canvas, hint, foot, palette.CREAM, anchor="midbottom", outline=True)
