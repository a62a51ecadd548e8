"""The dialog that generates a level, with a picture of it before it is taken."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pygame import Surface

from game.learn.generator import DIFFICULTIES, MIN_SIDE, generate_level
from game.scenes.context import SEEDS, Context
from game.scenes.dialogs import BUTTON_HEIGHT, Dialog
from game.scenes.editor.words import THEME_NAMES
from game.store.levels import LevelEntry
from game.ui import palette
from game.ui.art.font import draw_paragraph, draw_text
from game.ui.board.thumbnails import thumbnail
from game.ui.input.events import Command
from game.ui.layout import GAP, ROW_HEIGHT, columns, inset, rows
from game.ui.scene import Action, Pop, Shortcut, Transition
from game.ui.widgets.controls import Controls
from game.ui.widgets.fields import NumberField
from game.ui.widgets.menu import Menu
from game.ui.widgets.panels import draw_well
from game.ui.widgets.rows import Choice, Item
from game.world.jobs import Job
from game.world.level import MAX_SIDE, Level, LevelError, Theme

DIFFICULTY_NAMES = ("Gentle", "Easy", "Tricky", "Hard", "Fiendish")


class GeneratorChoices(NamedTuple):
    theme: Theme
    width: int
    height: int
    difficulty: int
    seed: int


class GeneratorDialog(Dialog):
    def __init__(
        self, context: Context, theme: Theme, accept: Callable[[LevelEntry], Transition]
    ) -> None:
        super().__init__(context, "Generate a level", "", 540, 240)
        self._accept = accept
        self._choices = GeneratorChoices(theme, 11, 9, 2, context.visit_seed())
        self._job: Job[Level] | None = None
        self._level: Level | None = None
        self._picture: Surface | None = None
        self._problem = ""
        self._taken = False

        side, self._frame = columns(self.body, 208, None, gap=2 * GAP)
        form, self._help, _ = rows(side, 6 * ROW_HEIGHT, None, BUTTON_HEIGHT, gap=2 * GAP)
        number = partial(NumberField, whole=True)
        length = partial(number, low=MIN_SIDE, high=MAX_SIDE)
        grades = dict(zip(DIFFICULTIES, DIFFICULTY_NAMES, strict=True))
        self._menu = Menu(
            form,
            [
                Choice("Theme", THEME_NAMES, *self._field("theme")),
                length("Width", *self._field("width")),
                length("Height", *self._field("height")),
                Choice("Difficulty", grades, *self._field("difficulty")),
                number("Seed", *self._field("seed"), low=0, high=max(SEEDS, self._choices.seed)),
                Item("Another", self._another, detail="R"),
            ],
        )
        buttons = self.button_row(side, {"Use it": self._take, "Cancel": None})
        self.controls = Controls(context.sound, [self._menu, *buttons])
        self.controls.focus(buttons[0])
        self._generate()

    def shortcuts(self) -> list[Shortcut]:
        return [*super().shortcuts(), Shortcut(Command.RETRY, "Another", self._another)]

    def close(self, then: Action | None = None) -> Transition:
        self._menu.blur()
        # "Use it" waits for the level that is being made, so that it never takes an earlier one.
        self._taken = then is not None
        return None if then else Pop()

    def update(self, dt: float) -> Transition:
        if self._job and self._job.done:
            job, self._job = self._job, None
            try:
                self._level = job.result()
                self._picture = thumbnail(self._level, inset(self._frame, 1).size)
            except LevelError as error:
                self._picture, self._problem, self._taken = None, str(error), False
        return Pop(self._take) if self._taken and self._level else None

    def removed(self) -> None:
        if self._job:
            self._job.cancel()

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        inside = draw_well(canvas, self._frame)
        if self._picture:
            canvas.blit(self._picture, inside)
        if self._job:
            pos = (inside.centerx, inside.top + 2 * GAP)
            draw_text(canvas, "Digging…", pos, palette.GOLD, anchor="midtop", outline=True)
        vetted = (
            "The solver vets each level: it can be won, and its best route is long and winding. "
            "The same choices always give the same level."
        )
        line = self._problem or self.controls.help_line or vetted
        draw_paragraph(canvas, line, self._help, palette.BAD if self._problem else palette.TEXT_DIM)

    def _field(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        def write(value: Any) -> None:
            self._choices = self._choices._replace(**{name: value})
            self._generate()

        return lambda: getattr(self._choices, name), write

    def _another(self) -> None:
        self._field("seed")[1](random.randrange(SEEDS))

    def _generate(self) -> None:
        self.removed()
        self._level, self._problem, self._taken = None, "", False
        self._job = Job(partial(generate_level, *self._choices))

    def _take(self) -> Transition:
        return self._accept(LevelEntry(self._level)) if self._level else None
