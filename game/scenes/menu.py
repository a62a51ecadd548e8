"""The title screen."""

from functools import cached_property

from pygame import Rect, Surface

from game.scenes import routes
from game.scenes.context import Context
from game.scenes.dialogs import Confirm
from game.scenes.editor.recovery import offer_draft
from game.scenes.level_select import LevelSelect
from game.scenes.settings import SettingsScreen
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.heroes import hero_sprite
from game.ui.art.sprites import looped, sprite
from game.ui.input.events import Command, InputEvent
from game.ui.layout import STAGE
from game.ui.scene import Action, Push, Quit, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls, ControlScene
from game.ui.widgets.menu import Menu
from game.ui.widgets.panels import PADDING, draw_bevel, draw_chevron, draw_panel, panel_inside
from game.world.level import THEMES

DEMO_AFTER = 15.0
# Left of centre, to leave the mansion in view.
MIDDLE = 290
ROW_HEIGHT = 17
PARADE_SPEED, PARADE_GAP, PARADE_SCALE = 40, 40, 2
PARADE_HEAD_START = 370
FACING_RIGHT = 1


class TitleButton(Button):
    def draw(self, canvas: Surface, focused: bool) -> None:
        rect = self.rect
        if focused:
            draw_bevel(canvas, rect, palette.ACCENT)
            draw_chevron(canvas, (rect.left + 8, rect.centery), (1, 0), palette.INK)
            draw_chevron(canvas, (rect.right - 9, rect.centery), (-1, 0), palette.INK)
        ink = palette.INK if focused else palette.TEXT
        draw_text(canvas, self.label.upper(), rect.center, ink, anchor="center")


class TitleMenu(ControlScene):
    tune = "title"
    about = (
        "Race an AI to the exit, watch it learn the way, and build mazes of your own. "
        "Drop a level file on the window to open it."
    )

    def __init__(self, context: Context) -> None:
        self._context = context
        self._clock = self._left_alone = 0.0
        self._greeted = False
        choose, show = self._choose_level, self._show
        entries = [
            ("Race", choose("race"), "Beat the AI to the door, with more candy than it has."),
            ("Endless", show("endless"), "Three lives. Ever bigger mazes, ever faster rivals."),
            ("Train", choose("train"), "See an AI learn a level from nothing, move by move."),
            ("Watch", choose("watch"), "See a trained AI play, and why it goes where it goes."),
            ("Lessons", show("lessons"), "How does it learn? Find out in short experiments."),
            ("Build", self._build, "Draw a level of your own, and race on it at once."),
            ("Board games", show("board-games"), "Tic-tac-toe and four in a row, against a robot."),
            ("Settings", self._settings, "Sound, screen, game speed and keys."),
            ("Quit", Quit, "Go home and count your candy."),
        ]
        self._panel = Rect(0, 104, 128, len(entries) * ROW_HEIGHT + 2 * PADDING)
        self._panel.centerx = MIDDLE
        buttons = [TitleButton(label, action, help=line) for label, action, line in entries]
        menu = Menu(panel_inside(self._panel), buttons, row_height=ROW_HEIGHT, wrap=True)
        self.controls = Controls(context.sound, [menu])

    def _choose_level(self, mode: str) -> Action:
        return lambda: Push(LevelSelect(self._context, mode))

    def _show(self, screen: str) -> Action:
        return lambda: Push(routes.open_screen(self._context, screen))

    def _build(self) -> Transition:
        return Push(routes.open_level(self._context, "edit", None))

    def _settings(self) -> Transition:
        return Push(SettingsScreen(self._context))

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut((Command.UP, Command.DOWN), "Select"),
            Shortcut(Command.CONFIRM, "Start"),
            Shortcut(Command.BACK, "Quit", self.back),
        ]

    def back(self) -> Transition:
        """Asks, since Esc is often pressed once too many on the way back here."""
        choices = {"Quit": Quit, "Stay": None}
        return Push(Confirm(self._context, "Leaving so soon?", "Quit the game?", choices))

    def handle(self, event: InputEvent) -> Transition:
        self._left_alone = 0
        return super().handle(event)

    def resumed(self) -> None:
        self._left_alone = 0

    def update(self, dt: float) -> Transition:
        if not self._greeted:
            self._greeted = True
            return offer_draft(self._context)
        self._clock += dt
        # Behind another window nobody is watching, and a demo would only burn the battery.
        self._left_alone += dt * self._context.input.has_focus
        return self._show("demo")() if self._left_alone > DEMO_AFTER else None

    @property
    def idle(self) -> bool:
        return True

    @cached_property
    def _backdrop(self) -> Surface:
        """All that never moves."""
        backdrop, logo = sprite("title_backdrop").convert(), sprite("logo")
        backdrop.blit(logo, logo.get_rect(midtop=(MIDDLE, 10)))
        tagline = "Build a maze. Watch an AI learn it. Race it home."
        draw_text(backdrop, tagline, (MIDDLE, 85), palette.TEXT_DIM, anchor="midtop", outline=True)
        draw_panel(backdrop, self._panel)
        return backdrop

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self._backdrop)
        self.controls.draw(canvas)
        pos = (MIDDLE, self._panel.bottom + PADDING)
        draw_text(
            canvas, self.controls.help_line, pos, palette.CREAM, anchor="midtop", outline=True
        )
        self._draw_parade(canvas)

    def _draw_parade(self, canvas: Surface) -> None:
        """The four heroes cross the lawn, with a ghost at their heels."""
        figures = [
            hero_sprite(theme, FACING_RIGHT, "walk", self._clock + n / 5, PARADE_SCALE)
            for n, theme in enumerate(THEMES)
        ]
        figures.append(sprite(looped("ghost", self._clock), PARADE_SCALE))
        lap = STAGE.w + PARADE_GAP * len(figures)
        leader = (PARADE_HEAD_START + self._clock * PARADE_SPEED) % lap
        for place, figure in enumerate(figures):
            feet = (leader - place * PARADE_GAP, STAGE.bottom - 3)
            canvas.blit(figure, figure.get_rect(bottomright=feet))
