"""The boards of a lab screen, or its table, and the ways to point at them."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect, Surface

from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.agent_view import AgentView
from game.play.lab.pace import FASTEST_ACTED, STROLL
from game.play.lab.slices import next_situation, with_item_toggled
from game.play.lab.terms import weighted
from game.scenes.lab.board import legend
from game.scenes.lab.board.pane import Pane
from game.scenes.lab.board.q_table_view import QTableView
from game.scenes.lab.viewpoint import LAYERS, Layer, Viewpoint
from game.ui import palette
from game.ui.art.sprites import TILE
from game.ui.audio.sound import Sound
from game.ui.input import events
from game.ui.input.events import DIRECTIONS, Command, InputEvent, Mouse, Point, Pointer, clicked
from game.ui.layout import columns, rows
from game.ui.overlays.scale import Scale
from game.ui.scene import Shortcut
from game.ui.widgets.controls import Widget
from game.ui.widgets.rows import Item, Toggle
from game.world.level import Cell
from game.world.state import Situation

RUN_COLOURS = (palette.ORANGE, palette.SKY)
RUN_LETTERS = "AB"
_LEAST_BESIDE = 160
_EXCLUDES: dict[Layer, Layer] = {"colours": "wedges", "wedges": "colours"}
_SLICE_KEYS = (
    ("[", "Previous slice", -1),
    ("]", "Next slice", 1),
    ("home", "Slice follows the hero, or stays", 0),
)


class Boards:
    def __init__(
        self,
        rect: Rect,
        sound: Sound,
        layers: frozenset[Layer],
        offered: Sequence[Layer] = (*LAYERS,),
    ) -> None:
        self.rect, self.layers, self._offered = rect, layers, offered
        self.pinned: Situation | None = None
        self.cursor: Cell | None = None
        self.chosen = 0
        """Of two agents, the one that the table, the inspector and the settings are about."""
        self.panes: list[Pane] = []
        self.table: QTableView | None = None
        self.pointed_row: int | None = None
        """The state whose row of the table is under the pointer."""
        self.fills_corner = False
        self.shows_weights = True
        self._sound = sound
        self._pointer: Point = (0, 0)
        self._corner: Rect | None = None

    @property
    def pane(self) -> Pane:
        return self.panes[self.chosen]

    @property
    def inspected(self) -> int | None:
        """The state being pointed at."""
        cursor, pane = self.cursor, self.pane
        if cursor is None:
            return self.pointed_row
        return pane.state_at(cursor)

    def shortcuts(self) -> list[Shortcut]:
        keys = []
        for layer in self._offered:
            (key, label, _), lit = LAYERS[layer], layer in self.layers
            toggle = partial(self.show, layer, not lit)
            keys.append(Shortcut(key, label, toggle, lit=lit, bar=not key.isdigit()))
        if self._has_weights:
            lit = self.shows_weights
            toggle = partial(self._show_weights, not lit)
            keys.append(Shortcut("7", "Weights", toggle, lit=lit, bar=False))
        keys.append(Shortcut("z", "Zoom", self.cycle_zoom, bar=False))
        for key, label, step in _SLICE_KEYS * self.pane.has_slices:
            turn = partial(self.turn_slice, step)
            keys.append(Shortcut(key, label, turn, bar=False, repeat=bool(step)))
        return [*keys, Shortcut(DIRECTIONS, "Inspect", help="Inspect a cell", bar=False)]

    def layer_rows(self) -> list[Widget]:
        """The View tab."""

        def row(layer: Layer) -> Widget:
            _, label, help = LAYERS[layer]
            return Toggle(label, lambda: layer in self.layers, partial(self.show, layer), help=help)

        zoom_help = "The whole board, and then closer. The wheel zooms too, and a drag pans."
        help = "A bar for each feature. Without them there is more room for the charts."
        weights = Toggle("Weights", lambda: self.shows_weights, self._show_weights, help=help)
        zoom = Item("Zoom", self.cycle_zoom, help=zoom_help)
        return [*[weights] * self._has_weights, *map(row, self._offered), zoom]

    def show(self, layer: Layer, on: bool) -> None:
        others = self.layers - {layer}
        self.layers = others - {_EXCLUDES.get(layer)} | {layer} if on else others

    def stop_inspecting(self) -> None:
        self.cursor = self.pointed_row = None

    def update(
        self, shown: Sequence[AgentView], dt: float, rate: float, corner: Rect | None
    ) -> None:
        """A wide table takes their place, and the chosen board moves to the `corner`, if any."""
        if len(shown) != len(self.panes):
            sounds = (self._sound, None)
            self.panes = [Pane(each, s) for each, s in zip(shown, sounds, strict=False)]
            self.chosen = 0
        chosen, has_table = shown[self.chosen], "table" in self.layers
        has_table &= chosen.brain.agent.keeps != "nothing"
        has_table &= not isinstance(chosen.brain, FeatureBrain)
        if not (has_table and self.table and self.table.suits(chosen, self.rect)):
            self.table, self.pointed_row = (
                QTableView(chosen, self.rect) if has_table else None,
                None,
            )
        self._corner = None
        if self.table:
            self.table.update(chosen, fast=rate > FASTEST_ACTED, follow=rate <= STROLL)
            beside = columns(self.rect, self.table.rect.w, None, gap=0)[1]
            self._corner = beside if beside.w >= _LEAST_BESIDE else corner
        self.fills_corner = self._corner is corner and corner is not None
        for number, (pane, each) in enumerate(zip(self.panes, shown, strict=True)):
            name = "▶ " * (pane is self.pane) + f"{RUN_LETTERS[number]}: {each.brain.agent.title}"
            pane.name = name if len(shown) > 1 and not self.fills_corner else ""
            pane.update(each, Viewpoint(self.layers, self.pinned, self.cursor), dt, rate)
        for pane, place in zip(self.panes, self._places(), strict=True):
            pane.place(self._corner or place)
            # Preferences are not values, so the two share no scale.
            prefers = pane.shown.brain.agent.gives_preferences
            alike = [p for p in self.panes if p.shown.brain.agent.gives_preferences == prefers]
            lows, highs, leasts = zip(*(each.wanted_scale for each in alike), strict=True)
            pane.scale = Scale(min(lows), max(highs), min(leasts))

    def draw(self, canvas: Surface) -> None:
        if self.table:
            self.table.draw(canvas, self.inspected)
            if self._corner:
                self.pane.draw(canvas, RUN_COLOURS[self.chosen])
            return
        for pane, colour in zip(self.panes, RUN_COLOURS, strict=False):
            pane.draw(canvas, colour)

    def draw_legend(self, canvas: Surface, note: str) -> None:
        if not self.table:
            legend.draw_legend(canvas, self._split()[1], self.pane, note)

    def move_cursor(self, step: Point) -> None:
        """The first press puts it on the hero."""
        level, cursor = self.pane.view.level, self.cursor
        x, y = self.pane.hero.actor.position
        cell = (cursor[0] + step[0], cursor[1] + step[1]) if cursor else (round(x), round(y))
        if level.contains(cell):
            self._inspect(cell)
            for pane in self.panes:
                pane.view.camera.reveal(cell)

    def turn_slice(self, step: int) -> None:
        """0 lets go of the user's pick, or keeps the slice that is showing."""
        pinned, world = self.pinned, self.pane.shown.solution.world
        current = pinned if pinned and world.states_in(pinned) else self.pane.situation
        if step:
            self.pinned = next_situation(world, current, step)
        else:
            self.pinned = None if pinned else current

    def handle(self, event: InputEvent) -> None:
        """A click on a treat or key picks the slice in which it is held, or is not."""
        if isinstance(event, Pointer):
            self.point(event)
        if self.cursor and (clicked(event) or events.command_of(event) is Command.CONFIRM):
            world, situation = self.pane.shown.brain.world, self.pane.situation
            self.pinned = with_item_toggled(world, situation, self.cursor) or self.pinned

    def cycle_zoom(self) -> None:
        """Out to the whole board, then in as far as numbers need, and then as it was."""
        for pane in self.panes:
            camera = pane.view.camera
            if camera.cell_size >= 4 * TILE:
                camera.reset_zoom()
            elif camera.cell_size == TILE and camera.scrolls:
                camera.show_all()
            else:
                camera.set_cell_size(max(2, camera.cell_size // TILE + 1) * TILE)
            camera.centre_on(self.cursor or pane.hero.actor.position)

    def point(self, event: Pointer, *, may_drag: bool = True) -> None:
        if isinstance(event, events.PointerUp):
            return  # It may be the end of a click that closed a dialog.
        previous, self._pointer = self._pointer, event.pos
        self.stop_inspecting()
        if self.table and self.table.rect.collidepoint(event.pos):
            if isinstance(event, events.Wheel):
                self.table.turn(-1 if event.steps > 0 else 1)
            self.pointed_row = self.table.state_at(event.pos)
            return
        showing = self.panes if not self.table else [self.pane] if self._corner else []
        pane = next((pane for pane in showing if pane.rect.collidepoint(event.pos)), None)
        if pane is None:
            return
        self.chosen = self.panes.index(pane)
        if clicked(event) and (step := pane.slice_step_at(event.pos)) is not None:
            self.turn_slice(step)
        held = event.held if isinstance(event, events.PointerMove) else frozenset()
        spot = pane.view.minimap_cell_at(event.pos)
        anchor = (event.pos[0] - pane.rect.x, event.pos[1] - pane.rect.y)
        for each in self.panes:
            camera = each.view.camera
            if spot and (held or isinstance(event, events.PointerDown)):
                camera.centre_on(spot)
            elif isinstance(event, events.Wheel):
                camera.zoom(event.steps, (each.rect.x + anchor[0], each.rect.y + anchor[1]))
            elif held - (frozenset() if may_drag else {Mouse.LEFT}):
                camera.pan(event.pos[0] - previous[0], event.pos[1] - previous[1])
        if not spot and (cell := pane.view.camera.cell_at(event.pos)):
            self._inspect(cell)

    @property
    def _has_weights(self) -> bool:
        return any(weighted(pane.shown.brain) for pane in self.panes)

    def _show_weights(self, on: bool) -> None:
        self.shows_weights = on

    def _inspect(self, cell: Cell) -> None:
        self.cursor, self.pointed_row = cell, None

    def _split(self) -> list[Rect]:
        return rows(self.rect, None, legend.HEIGHT, gap=0)

    def _places(self) -> list[Rect]:
        """Two boards go side by side or one above the other, whichever draws them larger."""
        area, level = self._split()[0], self.panes[0].view.level
        if len(self.panes) == 1:
            return [area]

        def cell_size(places: list[Rect]) -> int:
            width, height = self.panes[0].divide(places[0])[1].size
            return min(width // level.width, height // level.height)

        return max(columns(area, None, None, gap=2), rows(area, None, None, gap=0), key=cell_size)
