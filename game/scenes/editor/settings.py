"""The dialog that sets every field of a level but its grid."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.play.editor.edits import Edge, resized
from game.play.editor.patrols import with_route
from game.play.editor.tool_state import ToolState
from game.scenes.context import Context
from game.scenes.dialogs import Form
from game.scenes.editor.level_form import LevelForm
from game.scenes.editor.words import THEME_NAMES
from game.ui.input.events import Command
from game.ui.layout import GAP, rows
from game.ui.scene import Shortcut
from game.ui.widgets.controls import Tabs, Widget
from game.ui.widgets.fields import NumberField, TextField
from game.ui.widgets.menu import Menu
from game.ui.widgets.rows import Choice, Heading, Item, Toggle
from game.world.level import MAX_SIDE, MAX_TREATS, place_of
from game.world.numerals import counted
from game.world.tiles import MAX_REWARD

REWARDS = {
    "step": ("Step", "Each move onto a plain tile. In a race, the clock drains by this much."),
    "exit": ("Exit", "Leaving by an exit."),
    "treat": ("Treat", "Taking a treat."),
    "ghost": ("Ghost", "Meeting a ghost, fixed or on patrol."),
    "pit": ("Hole", "Falling into a hole, which ends the episode."),
    "cliff": ("Cliff", "Falling off a cliff, which leads back to the start."),
    "bed": ("Bed", "Each move that ends in bed."),
    "mess_ok": ("Mess in the box", "Being on a mess box when the mess timer runs out."),
    "mess_bad": ("Mess elsewhere", "Being anywhere else when the mess timer runs out."),
}
FIRST_PACES = (0.55, 0.69, 0.83, 0.96)
TAB_HEIGHT, PAGE_ROWS = 18, 11
LONGEST_TEXT = 1000
MOST_STEPS = 1_000_000_000


class LevelSettings(LevelForm):
    def __init__(self, context: Context, tools: ToolState, tick: Callable[[float], None]) -> None:
        super().__init__(tools, tick)
        self._pages: dict[str, Callable[[], list[Widget]]] = {
            "Level": self._about,
            "Rules": self._rules,
            "Rewards": self._rewards,
            "Patrols": self._patrols,
            "Rivals": self._rivals,
        }
        self._page = "Level"
        Form.__init__(self, context, "Settings", self._rewards()[:1] * PAGE_ROWS, width=356)
        tabs, place = rows(self.menu.rect, TAB_HEIGHT, None, gap=GAP)
        names = {name: name for name in self._pages}
        self._tabs = Tabs(tabs, names, lambda: self._page, self._show)
        self.menu = Menu(place, self._about())
        self.controls.widgets[:1] = [self._tabs, self.menu]
        self.controls.focus(self._tabs)

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut(Command.CONFIRM, "Change"),
            Shortcut(Command.NEXT_PAGE, "Next tab", partial(self._tabs.turn, 1)),
            Shortcut(Command.PREVIOUS_PAGE, "Previous tab", partial(self._tabs.turn, -1)),
        ]

    def _show(self, page: str) -> None:
        self.menu.blur()
        if page != self._page:
            self.menu.select(0)
        self._page = page
        self.menu.set_rows(self._pages[page]())

    def _field(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        def write(value: object) -> None:
            if name != "name" or value:
                what = f"the change of {name.replace('_', ' ')}"
                self.change(what, replace(self.level, **{name: value}))

        return lambda: getattr(self.level, name), write

    def _text(self, label: str, name: str, help: str) -> Widget:
        return TextField(label, *self._field(name), limit=LONGEST_TEXT, help=help)

    def _count(self, label: str, name: str, high: int, help: str) -> Widget:
        return NumberField(label, *self._field(name), low=0, high=high, whole=True, help=help)

    def _side(self, label: str, name: str, edge: Edge) -> Widget:
        def write(length: float) -> None:
            # From where the run began, so that one step too few and back again cuts nothing.
            level = self.start_of_run(f"the new {name}")
            self.change(f"the new {name}", resized(level, edge, int(length) - getattr(level, name)))

        line = f"Changes at the {edge}. The + and − round the board work on any edge."
        read = self._field(name)[0]
        return NumberField(label, read, write, low=1, high=MAX_SIDE, whole=True, help=line)

    def _about(self) -> list[Widget]:
        return [
            self._text("Name", "name", "Any text will do."),
            self._text("Author", "author", "Shown with the level in the level select."),
            self._text("Hint", "hint", "A line for whoever plays it."),
            Choice("Theme", THEME_NAMES, *self._field("theme"), help="The hero and the scenery."),
            self._side("Width", "width", "right"),
            self._side("Height", "height", "bottom"),
            self._text("JSON Schema", "schema", "A path or address, for a text editor's hints."),
        ]

    def _rules(self) -> list[Widget]:
        read_limit, write_limit = self._field("max_steps")
        return [
            NumberField(
                "Slip",
                *self._field("slip"),
                low=0,
                high=1,
                step=0.05,
                help="The chance that a move veers sideways, on tiles with no slip of their own.",
            ),
            Toggle("Can wait", *self._field("wait"), help="Standing still is a fifth move."),
            Toggle(
                "Random start", *self._field("random_start"), help="Begin on any floor or start."
            ),
            self._count(
                "Random walls",
                "random_walls",
                MAX_SIDE**2,
                "This many floor cells become walls on each visit, never cutting a cell off.",
            ),
            self._count(
                "Treats needed", "treats_needed", MAX_TREATS, "Exits stay shut until then."
            ),
            self._count(
                "Mess timer",
                "mess_every",
                MOST_STEPS,
                "The hero messes after this many moves, and should be on a mess box. 0 is never.",
            ),
            NumberField(
                "Move limit",
                lambda: read_limit() or 0,
                lambda moves: write_limit(moves or None),
                low=0,
                high=MOST_STEPS,
                step=10,
                whole=True,
                help="Cuts an episode off. 0 allows four moves a cell, and at least 100.",
            ),
            NumberField(
                "Discount",
                *self._field("discount"),
                low=0.001,
                high=1,
                step=0.01,
                help="What a reward one move later is worth to the AI. Lower is less patient.",
            ),
        ]

    def _rewards(self) -> list[Widget]:
        def row(name: str, label: str, line: str) -> Widget:
            def write(value: float) -> None:
                rewards = replace(self.level.rewards, **{name: value})
                self.change(f"the {label.lower()} reward", replace(self.level, rewards=rewards))

            def read() -> float:
                return float(getattr(self.level.rewards, name))

            return NumberField(label, read, write, low=-MAX_REWARD, high=MAX_REWARD, help=line)

        return [row(name, *words) for name, words in REWARDS.items()]

    def _patrols(self) -> list[Widget]:
        def row(number: int, label: str, line: str, edit: Callable[[Any], Any]) -> Widget:
            def act() -> None:
                route = edit(self.level.patrols[number])
                self.tools.apply(with_route(self.level, number, route), "the change of patrol")
                self._run = None
                self._show(self._page)

            return Item(label, act, help=line)

        found: list[Widget] = []
        for number, route in enumerate(self.level.patrols):
            walk = f"{counted(len(route), 'move')} from {place_of(route[0])}"
            found += [
                Heading(f"Patrol {number + 1}: {walk}"),
                row(number, "Start further on", "Shifts its timing.", lambda r: r[1:] + r[:1]),
                row(number, "Reverse", "It walks the other way.", lambda r: r[:1] + r[:0:-1]),
                row(number, "Remove", "Undo brings it back.", lambda r: ()),
            ]
        return found or [Heading("None yet. Draw one on the board with the Patrol tool (G).")]

    def _rivals(self) -> list[Widget]:
        read, write = self._field("rival_paces")

        def switch(by_hand: bool) -> None:
            write(FIRST_PACES if by_hand else None)
            self._show(self._page)

        def row(rank: int) -> Widget:
            return NumberField(
                f"Pace of rival {rank + 1}",
                lambda: read()[rank],
                lambda pace: write((*read()[:rank], pace, *read()[rank + 1 :])),
                low=0.05,
                high=1,
                step=0.01,
                help="Moves a beat. Rival 1 is the clumsiest, and a player's pace is up to 1.",
            )

        line = "When off, the game sets how fast the four rivals move."
        toggle = Toggle("Set paces by hand", lambda: read() is not None, switch, help=line)
        return [toggle, *map(row, range(len(read() or ())))]
