"""The level select: the three campaign worlds, the classics and the player's own levels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Surface

from game.play.race.results import MEDALS
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.deleting import ask_to_delete, undelete
from game.scenes.dialogs import Prompt
from game.scenes.editor.words import THEME_NAMES, brief
from game.scenes.level_cards import CardGrid, LevelCard, Pictures, draw_details
from game.scenes.loading import Refusal
from game.store.levels import BrokenLevel, LevelEntry, Listing, built_in_entry
from game.store.progress import WORLDS, campaign
from game.ui import palette
from game.ui.art.font import draw_paragraph, draw_text
from game.ui.input.events import DIRECTIONS, Command, InputEvent
from game.ui.layout import BODY, GAP, columns, grid, inset, rows
from game.ui.scene import Push, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls, ControlScene, Tabs, activates
from game.ui.widgets.panels import clear, draw_panel, draw_title_bar, panel_inside
from game.world.catalogue import BuiltIn, built_in_levels
from game.world.jobs import Job
from game.world.level import LevelError
from game.world.numerals import counted

CLASSICS, MINE = "classics", "mine"
TABS: dict[str, str] = {world: THEME_NAMES[world] for world in WORLDS}
TABS |= {CLASSICS: "Classics", MINE: "My levels"}
TITLES = {
    "race": "Choose a race",
    "train": "Choose a level to train on",
    "watch": "Choose a level to watch",
}
# Leaves room on a card for the title.
LONGEST_FOLDER = 10


def _built_in_tabs() -> dict[str, list[LevelEntry]]:
    """Read once, as the screen opens, so that changing tabs never waits for a file."""
    tabs: dict[str, list[BuiltIn]] = {world: campaign(world) for world in WORLDS}
    tabs[CLASSICS] = [level for level in built_in_levels() if level.pack == CLASSICS]
    return {tab: [built_in_entry(level) for level in levels] for tab, levels in tabs.items()}


class LevelSelect(ControlScene):
    """Enter opens a level in `mode`; the other modes are a key or a button away."""

    tune = "title"
    about = (
        "Win a race or earn a medal to open the next level of its world. "
        "The classics and your own levels are always open."
    )

    def __init__(self, context: Context, mode: str) -> None:
        self._context, self._mode = context, mode
        self._pictures = Pictures()
        self._listing: Job[Listing] | None = None
        self._reselect: Path | None = None
        self._cleared = context.progress.cleared

        tabs, below = rows(inset(BODY, GAP), 18, None)
        cards, self._panel = columns(below, None, 200, gap=2)
        picture, self._details, buttons = rows(
            panel_inside(self._panel, titled=True), 132, None, 18
        )
        self._picture = inset(picture, 1)
        self._grid = CardGrid(cards, self._pictures, partial(self._open, mode))
        self._tabs = Tabs(tabs, TABS, lambda: self.tab, self._show)
        self._buttons = [
            Button(label, partial(self._open, name), place)
            for (name, label), place in zip(
                routes.MODES.items(), grid(buttons, 4, 1, 2), strict=True
            )
        ]
        self.controls = Controls(context.sound, [self._grid, *self._buttons, self._tabs])
        self._built_in = _built_in_tabs()
        self._cards: dict[str, list[LevelCard]] = {}
        self._just_turned = False
        unfinished = (level.name for level in campaign(*WORLDS) if level.name not in self._cleared)
        world = next(unfinished, CLASSICS).partition("-")[0]
        self._show(world if mode == "race" else CLASSICS)

    @property
    def selected(self) -> LevelEntry | BrokenLevel | None:
        return self._grid.selected.entry if self._grid.selected else None

    def _show(self, tab: str) -> None:
        self.tab, self._just_turned = tab, True
        self._grid.cards, self._pictures.complete = [], False
        self._grid.select(0)
        self._refresh()
        self._select_next_to_clear()

    def _refresh(self) -> None:
        self.removed()
        if self.tab == MINE:
            self._listing = Job(self._context.levels.all)
            return
        if self.tab not in self._cards:
            entries = self._built_in[self.tab]
            self._cards[self.tab] = [LevelCard(self._context, entry) for entry in entries]
        self._grid.cards = self._cards[self.tab]

    def _fill(self, listing: Listing) -> None:
        """The selection follows its file, which a new name may have moved."""
        wanted = self._reselect or (self.selected.path if self.selected else None)
        paths = [entry.path for entry in listing]
        self._reselect = None
        self._grid.cards = [LevelCard(self._context, entry) for entry in listing]
        for card in self._grid.cards:
            if folder := card.entry.folder.rpartition("/")[2]:
                short = folder if len(folder) <= LONGEST_FOLDER else f"{folder[:6]}…{folder[-3:]}"
                card.label = f"{short}/{card.label}"
        self._grid.select(paths.index(wanted) if wanted in paths else self._grid.index)

    def _select_next_to_clear(self) -> None:
        self._cleared = self._context.progress.cleared
        names = [entry.built_in for entry in self._built_in[self.tab]] if self.tab in WORLDS else []
        if waiting := [n for n, name in enumerate(names) if name not in self._cleared]:
            self._grid.select(waiting[0])

    def resumed(self) -> None:
        self._cards.clear()
        self._refresh()
        if self._cleared != self._context.progress.cleared:
            self._select_next_to_clear()

    def removed(self) -> None:
        if self._listing:
            self._listing.cancel()
        self._listing = None

    def _open(self, mode: str) -> Transition:
        card, context = self._grid.selected, self._context
        if card is None:
            return None if self._listing else self._new()
        if isinstance(card.entry, BrokenLevel):
            return Push(Refusal(context, card.entry.problem))
        if card.locked:
            context.sound.play("error")
            context.toast("Clear the level before it first, or unlock everything in Settings.")
            return None
        context.sound.play("select")
        return Push(routes.open_level(context, mode, card.entry))

    def _new(self) -> Transition:
        return Push(routes.open_level(self._context, "edit", None))

    def _turn(self, step: int) -> None:
        self._context.sound.play("move")
        self._tabs.turn(step)
        self.controls.focus(self._grid)

    def _change_files(self, change: Callable[[], Path | None]) -> None:
        try:
            self._reselect = change()
        except (LevelError, OSError) as error:
            self._context.toast(str(error))
        self._refresh()

    def _rename(self, path: Path, name: str) -> Transition:
        def accept(new_name: str) -> None:
            self._change_files(lambda: self._context.levels.rename(path, new_name).path)

        return Push(Prompt(self._context, "Rename", "", accept, initial=name))

    def _delete(self, path: Path, name: str) -> Transition:
        delete = partial(self._change_files, partial(self._context.levels.delete, path))
        return ask_to_delete(self._context, name, delete)

    def _undelete(self) -> Transition:
        return undelete(self._context, lambda path: self._change_files(lambda: path))

    def shortcuts(self) -> list[Shortcut]:
        on_cards, mine = self.controls.focused is self._grid, self.tab == MINE
        enter = routes.MODES[self._mode] if self.selected else "Build"
        keys = [
            Shortcut(DIRECTIONS, "Select", bar=not mine),
            Shortcut(Command.CONFIRM, enter if on_cards else "Choose"),
            Shortcut(Command.PREVIOUS_PAGE, "Previous tab", partial(self._turn, -1), bar=False),
            Shortcut(Command.NEXT_PAGE, "Next tab", partial(self._turn, 1)),
        ]
        if mine:
            keys.append(Shortcut("ctrl+n", "New", self._new, help="Build a new level"))
            if (entry := self.selected) and entry.path:
                file = entry.path, entry.title
                keys.append(Shortcut("f2", "Rename", partial(self._rename, *file)))
                keys.append(Shortcut("delete", "Delete", partial(self._delete, *file)))
            keys.append(Shortcut("ctrl+u", "Undelete", self._undelete))
        return keys + [
            Shortcut(
                Command(mode), label, partial(self._open, mode), bar=not mine and mode != self._mode
            )
            for mode, label in routes.MODES.items()
        ]

    def handle(self, event: InputEvent) -> Transition:
        transition = super().handle(event)
        if self.controls.focused is self._tabs and activates(event):
            self.controls.focus(self._grid)
        return transition

    def update(self, dt: float) -> None:
        if self._listing and self._listing.done:
            listing, self._listing = self._listing.result(), None
            self._fill(listing)
        card = self._grid.selected
        large = [(card, self._picture)] if card else []
        # A new tab's cards are a frame's work without a picture as well.
        if not self._just_turned:
            self._pictures.make(large + self._grid.picture_places())
        self._just_turned = False
        for button in self._buttons:
            button.enabled = card is not None and card.playable

    @property
    def ready(self) -> bool:
        return self._listing is None and self._pictures.complete

    @property
    def idle(self) -> bool:
        return self.ready

    def draw(self, canvas: Surface) -> None:
        clear(canvas)
        draw_title_bar(canvas, TITLES[self._mode], self._tally())
        card = self._grid.selected
        draw_panel(canvas, self._panel, card.entry.title if card else TABS[self.tab])
        if card:
            self._pictures.draw(canvas, card, self._picture)
            draw_details(canvas, card, self._details)
        else:
            self._draw_empty_tab(canvas)
        self.controls.draw(canvas)

    def _tally(self) -> str:
        cards = self._grid.cards
        if self.tab == MINE:
            total = counted(len(cards), "level")
            if folder := self.selected and self.selected.folder:
                inside = sum(card.entry.folder == folder for card in cards)
                return f"{inside} in {brief(folder)} · {total}"
            return total
        medals = [card.best.medal for card in cards if card.best.medal]
        return f"Medals {len(medals)} of {len(cards)} · Gold {medals.count(MEDALS.index('gold'))}"

    def _draw_empty_tab(self, canvas: Surface) -> None:
        x, y = self._grid.rect.center
        if self._listing:
            draw_text(canvas, "Reading your levels…", (x, y), palette.TEXT_DIM, anchor="center")
            return
        draw_text(canvas, "No levels yet", (x, y - 16), palette.GOLD, anchor="center", scale=2)
        invitation = f"Press {self._context.key_name(Command.CONFIRM)} or click here to build one."
        draw_text(canvas, invitation, (x, y + 8), anchor="center")
        where = (
            "Drop a level file on the window to play it.\n\n"
            f"Files in and under this folder are listed here:\n{self._context.levels.folder}"
        )
        draw_paragraph(canvas, where, self._picture.union(self._details), palette.TEXT_DIM)
