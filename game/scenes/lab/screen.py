"""What the training and watch screens share: boards, overlays, the side panel and the speed."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from game.learn.solver import Solution
from game.learn.trainer import Trainer
from game.learn.training.brain import Brain
from game.play.lab.agent_view import AgentView
from game.play.lab.explanation import explain
from game.play.lab.pace import FLAT_OUT, SPEEDS, next_speed, speed_name
from game.play.lab.session import TrainingSession
from game.play.lab.watching import Watching
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.lab.board.boards import Boards
from game.scenes.lab.files import actions
from game.scenes.lab.files.opening import open_brain, pick_brain
from game.scenes.lab.frame_budget import FrameBudget
from game.scenes.lab.panels import inspector
from game.scenes.lab.panels.hints import HELP
from game.scenes.lab.panels.side import Page, SidePanel
from game.scenes.lab.panels.step_card import draw_explanation
from game.scenes.lab.viewpoint import LAYERS, Layer, Viewpoint
from game.store.brains import SUFFIX
from game.store.levels import LevelEntry
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.input.events import DIRECTIONS, STEPS, Command, InputEvent, Pointer, Press, clicked
from game.ui.layout import BODY, GAP, STAGE, columns, rows
from game.ui.scene import Pop, Push, Replace, Scene, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls, Widget
from game.ui.widgets.key_bar import cap_of
from game.ui.widgets.menu import PAGE_STEPS
from game.ui.widgets.panels import clear, draw_title_bar
from game.ui.widgets.rows import Item, Slider, Toggle

SIDE_WIDTH, TRANSPORT_HEIGHT = 224, 19
_SPEED_KEYS = {"-": -1, "+": 1, "=": 1}
_SLICE_KEYS = (
    ("[", "Previous slice", -1),
    ("]", "Next slice", 1),
    ("home", "Slice follows the hero, or stays", 0),
)


class LabScreen(Scene):
    mode = ""
    home_page = ""
    layers: tuple[Layer, ...] = tuple(LAYERS)
    strip_height = 0
    """Room above the boards that a subclass wants for itself, as `strip`."""

    def __init__(
        self,
        context: Context,
        entry: LevelEntry,
        playback: TrainingSession | Watching,
        viewpoint: Viewpoint | None,
    ) -> None:
        self.context, self.entry, self.playback = context, entry, playback
        self.viewpoint = viewpoint or Viewpoint()
        self.tune = entry.level.theme
        main, self._transport = rows(BODY, None, TRANSPORT_HEIGHT, gap=0)
        left, right = columns(main, None, SIDE_WIDTH, gap=0)
        self.strip, area = rows(left, self.strip_height, None, gap=0)
        self.boards = Boards(area, self.viewpoint, context.sound)
        self.side = SidePanel(right, self.home_page, self.pages(), self.open_page)
        *buttons, self._speed_label, speed, self.spare = columns(
            self._transport.inflate(-GAP, -3), 44, 36, 50, 36, 196, None, gap=2
        )
        self._pause = Button("Pause", playback.toggle_pause, buttons[0])
        self.transport: list[Widget] = [
            self._pause,
            Button("Step", self._step, buttons[1]),
            Button("Episode", playback.finish_episode, buttons[2]),
            Slider(
                "",
                range(len(SPEEDS)),
                lambda: SPEEDS.index(next_speed(playback.rate + 0.01, -1)),
                lambda place: playback.set_speed(SPEEDS[int(place)]),
                show=lambda place: speed_name(playback.rate),
                rect=speed,
            ),
        ]
        self.controls = Controls(context.sound, [], optional=True)
        self.rota = FrameBudget()

    def performances(self) -> list[AgentView]:
        raise NotImplementedError

    def pages(self) -> dict[str, Page]:
        raise NotImplementedError

    def draw_home(self, canvas: Surface, rect: Rect) -> None:
        raise NotImplementedError

    def draw_spare_detail(self, canvas: Surface, rect: Rect) -> None:
        """The lower part of the side panel, while there is nothing to inspect or explain."""
        raise NotImplementedError

    def with_trainer(self, entry: LevelEntry, trainer: Trainer, solution: Solution) -> Transition:
        """Gives way to a screen of this kind for a brain that was loaded."""
        raise NotImplementedError

    @property
    def corner(self) -> Rect:
        """Where the board goes while the table is showing."""
        raise NotImplementedError

    @property
    def note(self) -> str:
        """A line under the board on what the keys do now."""
        return ""

    @property
    def shown(self) -> AgentView:
        """Of the chosen agent, as it is at this instant."""
        every = self.performances()
        return every[min(self.viewpoint.chosen, len(every) - 1)]

    @property
    def brain(self) -> Brain:
        return self.shown.brain

    def open_page(self, page: str) -> None:
        self.side.open(page)
        menu = [self.side.menu] if self.side.menu else []
        self.controls.widgets = [*self.transport, self.side.tabs, *menu]
        if self.controls.focused is not self.side.tabs:
            self.controls.focus(self.side.menu)

    def page_key(self, key: str, page: str, help: str) -> Shortcut:
        def toggle() -> None:
            self.controls.focus(None)
            self.open_page(self.side.home if self.side.page == page else page)

        return Shortcut(key, page, toggle, help=help, lit=self.side.page == page)

    def view_rows(self) -> list[Widget]:
        def row(layer: Layer) -> Widget:
            get, show = lambda: layer in self.viewpoint.layers, partial(self.viewpoint.show, layer)
            return Toggle(LAYERS[layer].label, get, show, help=LAYERS[layer].help)

        zoom_help = "The whole board, and then closer. The wheel zooms too, and a drag pans."
        return [*map(row, self.layers), Item("Zoom", self.boards.cycle_zoom, help=zoom_help)]

    def more_keys(self) -> list[Shortcut]:
        """Each is also a row of the last tab."""
        context = self.context
        key = partial(Shortcut, bar=False)
        return [
            key(Command.RACE, "Race this brain", lambda: actions.race(context, self.brain)),
            key("ctrl+s", "Save the brain", self.save),
            key("ctrl+o", "Load a brain", lambda: pick_brain(context, self.entry, self._load)),
            key("ctrl+e", "Export as CSV", self.export),
            key("f12", "Export a picture", self._export_picture),
            key(Command.EDIT, "Edit the level", partial(self.leave, self._edit)),
        ]

    def more_rows(self) -> list[Widget]:
        bindings = self.context.input.bindings
        return [
            Item(key.label, key.action, detail=cap_of(key, bindings, pad=False), help=HELP[key.key])
            for key in self.more_keys()
            if key.action
        ]

    def shortcuts(self) -> list[Shortcut]:
        playback, boards = self.playback, self.boards
        keys = [
            Shortcut(Command.PAUSE, self._pause.label, playback.toggle_pause, help="Pause or run"),
            Shortcut(Command.WAIT, "Step", self._step, repeat=True, help="One step, explained"),
            Shortcut("n", "Episode", playback.finish_episode, bar=False, help="Finish the episode"),
            Shortcut(("-", "+"), "Speed", help="Slower or faster (or PgUp, PgDn)"),
        ]
        for layer in self.layers:
            key, label, _ = LAYERS[layer]
            toggle, lit = partial(self.viewpoint.toggle, layer), layer in self.viewpoint.layers
            keys.append(Shortcut(key, label, toggle, lit=lit, bar=not key.isdigit()))
        keys.append(Shortcut("z", "Zoom", boards.cycle_zoom, bar=False))
        if boards.pane.has_slices:
            for name, label, step in _SLICE_KEYS:
                turn = partial(boards.turn_slice, step)
                keys.append(Shortcut(name, label, turn, bar=False, repeat=bool(step)))
        return [*keys, Shortcut(DIRECTIONS, "Inspect", help="Inspect a cell", bar=False)]

    def handle(self, event: InputEvent) -> Transition:
        self.rota.hurry()
        if isinstance(event, Press) and event.key in _SPEED_KEYS:
            self._change_speed(_SPEED_KEYS[event.key])
        elif isinstance(event, Press) and event.command in PAGE_STEPS and not self.controls.focused:
            if self.boards.card:
                self.boards.card.turn(PAGE_STEPS[event.command])
            else:
                self._change_speed(PAGE_STEPS[event.command])
        elif self.controls.wants(event):
            if isinstance(event, Pointer):
                self.viewpoint.cursor = self.boards.pointed_row = None
            return self.controls.handle(event)
        elif isinstance(event, Press) and event.command in STEPS:
            self.boards.move_cursor(STEPS[event.command])
        else:
            self.handle_board(event)
        return None

    def handle_board(self, event: InputEvent) -> None:
        if isinstance(event, Pointer):
            self.boards.point(event)
        if clicked(event) or (isinstance(event, Press) and event.command is Command.CONFIRM):
            self.boards.toggle_item()

    def back(self) -> Transition:
        if self.side.menu:
            self.controls.focus(None)
            self.open_page(self.side.home)
            return None
        return self.leave(Pop)

    def leave(self, then: Callable[[], Transition]) -> Transition:
        return then()

    def dropped(self, path: Path) -> Transition:
        return self._load(path) if path.suffix.lower() == SUFFIX else None

    def save(self) -> Transition:
        return actions.save(self.context, self.brain)

    def export(self) -> Transition:
        return actions.export(self.context, self.shown, [])

    def update(self, dt: float) -> Transition:
        if self.playback.rate < FLAT_OUT:
            self.playback.update(dt, self.rota.budget)
            self.refresh(dt)
            return None
        # Flat out, the picture goes first, and learning gets what that leaves of the frame.
        began = time.perf_counter()
        self.refresh(dt)
        self.playback.update(dt, self.rota.budget_after(time.perf_counter() - began))
        return None

    @property
    def idle(self) -> bool:
        return not self.playback.is_running

    def refresh(self, dt: float) -> None:
        """Brings the picture into line with the agents."""
        playback = self.playback
        self._pause.label = "Pause" if playback.is_running else "Run"
        corner = self.corner if "table" in self.viewpoint.layers and not self.side.menu else None
        self.boards.update(
            self.performances(), dt, playback.rate if playback.is_running else 0, corner
        )
        changed = any(pane.has_changed for pane in self.boards.panes)
        self.rota.plan(dt, is_running=playback.is_running, boards_changed=changed)

    def draw(self, canvas: Surface) -> None:
        self.rota.draw_panels(canvas, self._paint_panels)
        self.boards.draw(canvas)

    def _paint_panels(self, canvas: Surface) -> None:
        clear(canvas)
        draw_title_bar(canvas, f"{self.mode}: {self.entry.title}", f"seed {self.playback.seed}")
        self.side.draw(canvas)
        if not self.side.menu:
            self.draw_home(canvas, self.side.upper)
        self.boards.draw_legend(canvas, self.note)
        self._draw_detail(canvas, self.side.detail)
        canvas.fill(palette.PANEL, self._transport)
        draw_text(canvas, "Speed", self._speed_label.midright, palette.TEXT_DIM, anchor="midright")
        self.controls.draw(canvas)

    def _draw_detail(self, canvas: Surface, rect: Rect) -> None:
        pane, state, cursor = self.boards.pane, self.boards.inspected, self.viewpoint.cursor
        if state is not None:
            inspector.draw_state(canvas, rect, pane, state)
        elif cursor:
            inspector.draw_cell(canvas, rect, pane.view.level, cursor)
        elif pane.is_explaining and (explanation := explain(pane.shown)):
            draw_explanation(canvas, rect, explanation)
        else:
            self.draw_spare_detail(canvas, rect)

    def _step(self) -> None:
        self.viewpoint.cursor = self.boards.pointed_row = None
        self.playback.step()

    def _change_speed(self, step: int) -> None:
        self.playback.set_speed(next_speed(self.playback.rate, step))

    def _edit(self) -> Transition:
        return Replace(routes.open_level(self.context, "edit", self.entry))

    def _load(self, path: Path) -> Transition:
        return Push(open_brain(self.context, self.entry, path, self.with_trainer))

    def _export_picture(self) -> None:
        page = self.side.page
        self.open_page(self.side.home)
        self.refresh(0)
        picture = Surface(STAGE.size)
        self.draw(picture)
        self.open_page(page)
        actions.export_picture(self.context, self.brain, picture)
