"""Small scenes drawn over another. Each closes first, and then runs the action that was chosen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect, Surface

from game.scenes.context import Context
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, text_width, wrap
from game.ui.input.events import Command, InputEvent, clicked, command_of
from game.ui.layout import GAP, ROW_HEIGHT, STAGE, centred, columns, rows
from game.ui.scene import Action, Pop, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls, ControlScene, Widget
from game.ui.widgets.fields import TextField, TypedText
from game.ui.widgets.menu import Menu
from game.ui.widgets.panels import HEADING_HEIGHT, PADDING, dim, draw_panel, panel_inside
from game.ui.widgets.rows import Item

WIDTH = 340
BUTTON_HEIGHT, NARROWEST_BUTTON = 18, 64
MOST_LINES = 16
HELP_HEIGHT = 2 * LINE_HEIGHT
FRAME_HEIGHT = HEADING_HEIGHT + 2 * PADDING + GAP


def _button_width(label: str) -> int:
    return max(NARROWEST_BUTTON, text_width(label) + 2 * PADDING)


class Dialog(ControlScene):
    """A titled panel with a paragraph, and below it a `body` for the subclass's `controls`."""

    overlay = True
    idle = True

    def __init__(self, context: Context, title: str, text: str, width: int, height: int) -> None:
        """`height` is what the body would like; it gets less if the screen is too small."""
        self.context, self.title, self.text = context, title, text
        lines = min(len(wrap(text, width - 2 * PADDING - 2 * GAP)), MOST_LINES)
        text_height = lines * LINE_HEIGHT + 2 * GAP if lines else 0
        self.rect = centred(width, min(FRAME_HEIGHT + text_height + height, STAGE.h - 2 * GAP))
        inside = panel_inside(self.rect, titled=True).inflate(-2 * GAP, -GAP)
        self._text_rect, self.body = rows(inside, text_height, None, gap=0)
        self.controls = Controls(context.sound, [])

    def button_row(self, rect: Rect, choices: Mapping[str, Action | None]) -> list[Widget]:
        """Buttons along the foot of `rect`, each of which closes the dialog."""
        widths = list(map(_button_width, choices))
        row = Rect(0, 0, sum(widths) + GAP * (len(widths) - 1), BUTTON_HEIGHT)
        row.midbottom = rect.midbottom
        return [
            Button(label, partial(self.close, action), place)
            for (label, action), place in zip(choices.items(), columns(row, *widths), strict=True)
        ]

    def close(self, then: Action | None = None) -> Transition:
        return Pop(then)

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(Command.CONFIRM, "Choose")]

    def handle(self, event: InputEvent) -> Transition:
        if (pos := clicked(event)) and not self.rect.collidepoint(pos) and not self.typing:
            return self.back()
        return super().handle(event)

    def draw(self, canvas: Surface) -> None:
        dim(canvas)
        draw_panel(canvas, self.rect, self.title or " ")
        draw_paragraph(canvas, self.text, self._text_rect)
        self.controls.draw(canvas)


class Confirm(Dialog):
    """A question. The first choice starts selected, and Esc chooses nothing."""

    def __init__(
        self, context: Context, title: str, text: str, choices: Mapping[str, Action | None]
    ) -> None:
        width = max(WIDTH, sum(map(_button_width, choices)) + GAP * len(choices) + 4 * PADDING)
        super().__init__(context, title, text, width, BUTTON_HEIGHT)
        self.controls = Controls(context.sound, self.button_row(self.body, choices))


class Message(Confirm):
    def __init__(self, context: Context, title: str, text: str) -> None:
        super().__init__(context, title, text, {"OK": None})


class Prompt(Dialog):
    """Asks for one line, and gives it to `accept` unless it is blank."""

    def __init__(
        self,
        context: Context,
        title: str,
        text: str,
        accept: Callable[[str], Transition],
        *,
        initial: str = "",
    ) -> None:
        super().__init__(context, title, text, WIDTH, ROW_HEIGHT + 2 * GAP + BUTTON_HEIGHT)
        self._answer, self._accept = initial, accept
        place = self.body.move_to(h=ROW_HEIGHT)
        self._field = TextField("", lambda: self._answer, self._keep, rect=place)
        self._field.typed = TypedText(initial, self._field.limit, selected=True)
        buttons = self.button_row(self.body, {"OK": self._submit, "Cancel": None})
        self.controls = Controls(context.sound, [self._field, *buttons])

    def _keep(self, answer: str) -> None:
        self._answer = answer

    def _submit(self) -> Transition:
        return self._accept(self._answer)

    def close(self, then: Action | None = None) -> Transition:
        self._field.blur()
        if then and not self._answer:
            self.context.sound.play("error")
            self.controls.focus(self._field)
            return None
        return Pop(then)

    def handle(self, event: InputEvent) -> Transition:
        if command_of(event) is Command.CONFIRM and self.typing:
            return self.close(self._submit)
        return super().handle(event)


class Form(Dialog):
    """Rows whose changes apply at once, the selected row's help line, and closing buttons."""

    def __init__(
        self,
        context: Context,
        title: str,
        form_rows: Sequence[Widget],
        *,
        text: str = "",
        buttons: Mapping[str, Action | None] | None = None,
        width: int = WIDTH,
    ) -> None:
        help_height = HELP_HEIGHT * any(row.help for row in form_rows)
        foot = help_height + BUTTON_HEIGHT + 2 * GAP
        super().__init__(context, title, text, width, len(form_rows) * ROW_HEIGHT + foot)
        place, self._help_rect, _ = rows(self.body, None, help_height, BUTTON_HEIGHT)
        self.menu = Menu(place, form_rows)
        closers = self.button_row(self.body, buttons or {"Done": None})
        self.controls = Controls(context.sound, [self.menu, *closers] if form_rows else closers)

    def close(self, then: Action | None = None) -> Transition:
        self.menu.blur()
        return Pop(then)

    def back(self) -> Transition:
        return self.close()

    def save_work(self) -> None:
        self.menu.blur()

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        if self._help_rect.h:
            draw_paragraph(canvas, self.controls.help_line, self._help_rect, palette.TEXT_DIM)


class Pick(Form):
    """A list to choose from. It closes before the chosen item's action runs."""

    def __init__(
        self,
        context: Context,
        title: str,
        items: Sequence[Item],
        *,
        text: str = "",
        selected: int = 0,
        width: int = WIDTH,
    ) -> None:
        for item in items:
            item.action = partial(Pop, item.action)
        super().__init__(context, title, items, text=text, buttons={"Cancel": None}, width=width)
        if items:
            self.menu.select(selected)
