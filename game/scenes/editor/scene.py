"""The editor's screen: it lays the panels out, and says which key does what."""

from functools import partial
from pathlib import Path

from pygame import Surface

from game.play.editor.background_solver import BackgroundSolver
from game.play.editor.edits import EDGES, Edge
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.dialogs import Message
from game.scenes.editor.bars import draw_help_line, draw_title, menu_buttons
from game.scenes.editor.board_input import ERASE_KEYS, BoardInput
from game.scenes.editor.board_panel import BoardPanel
from game.scenes.editor.generator import GeneratorDialog
from game.scenes.editor.library import Library
from game.scenes.editor.recovery import offer_draft
from game.scenes.editor.session import EditorSession
from game.scenes.editor.settings import LevelSettings
from game.scenes.editor.sharing import Sharing
from game.scenes.editor.tile_form import TileForm
from game.scenes.editor.toolbox import CUSTOM_KEY, TILE_KEYS, TOOLS, Toolbox, resize_buttons
from game.scenes.editor.verdict_panel import VerdictPanel
from game.store.levels import LevelEntry
from game.ui import palette
from game.ui.input.events import DIRECTIONS, Command, FocusLost, InputEvent, Pointer, Press
from game.ui.layout import STAGE
from game.ui.scene import Pop, Push, Quit, Scene, Shortcut, Transition
from game.ui.widgets.controls import TAB_STEPS, Controls

ARROW_KEYS = dict(zip(("up", "right", "down", "left"), EDGES, strict=True))


class Playtest(LevelEntry):
    """A level on its way from the editor to another screen, and perhaps back."""


class Editor(Scene):
    tune = "lab"
    about = (
        "Left button paints, right button erases, the wheel zooms and the middle button pans. "
        "From the keyboard, hold Space while you move, or tap it at each end of a box or a patrol."
    )

    def __init__(self, context: Context, entry: LevelEntry | None) -> None:
        self.context = context
        self.session = EditorSession(context, entry, self._changed)
        self.tools = self.session.tools
        self.solver = BackgroundSolver(context.seed or 0)
        self.board = BoardPanel(self.tools)
        self._input = BoardInput(self.tools, self.board.view, context.sound)
        self._library = Library(self.session)
        self._sharing = Sharing(context, self.tools, self._library.open)
        self._toolbox = Toolbox(self.tools, self._customise, self._new_tile)
        self._panel = VerdictPanel(self.solver, self._input.show, self._play)
        self._controls = Controls(context.sound, [], optional=True)
        menus = menu_buttons(context, self._library, self._sharing, self._settings, self._generate)
        self._fixed_widgets = [*menus, *resize_buttons(self._resize)]
        self._laid_out: tuple[object, ...] = ()
        self._opened = self.tools.document
        self._tabbed = False
        self._changed()

    def shortcuts(self) -> list[Shortcut]:
        tools, board = self.tools, self.board
        key = partial(Shortcut, bar=False)
        report = self.solver.shown
        staged = board.arrows and report is not None and len(report.stages) > 1
        return [
            Shortcut(DIRECTIONS, "Cursor", help="Move the cursor; with Shift, five cells"),
            Shortcut(Command.WAIT, "Draw", help="Use the tool (Enter does too)"),
            Shortcut(ERASE_KEYS[0], "Erase", help="Erase, or clear the selection"),
            Shortcut("ctrl+z", "Undo", tools.undo, repeat=True),
            key("ctrl+y", "Redo", tools.redo, repeat=True),
            Shortcut(Command.RACE, "Race", partial(self._play, "race")),
            key(Command.TRAIN, "Train", partial(self._play, "train")),
            key(Command.WATCH, "Watch", partial(self._play, "watch")),
            Shortcut(Command.ARROWS, "Arrows", self._toggle_arrows, lit=board.arrows),
            Shortcut(
                ".", "Next treat", self._next_stage, bar=staged, help="Arrows after the next treat"
            ),
            *self._library.keys,
            *self._sharing.keys,
            *(key(f.key, f.name, partial(tools.take_tool, tool)) for tool, f in TOOLS.items()),
            key(tuple("1234567890"), "Take up a tile; C, X, Y, U and N do too"),
            key(Command.NEXT_PAGE, "Next tile", partial(self._toolbox.step, 1), repeat=True),
            key(Command.PREVIOUS_PAGE, "Tile before", partial(self._toolbox.step, -1), repeat=True),
            key("t", "Change what this tile does", self._customise),
            key("ctrl+t", "Make a new tile", self._new_tile),
            key("f3", "Settings: name, theme, rules, rewards", self._settings),
            key("f4", "Generate a level", self._generate),
            key("ctrl+a", "Select all", tools.select_all),
            key("ctrl+c", "Copy the selection", self._sharing.copy),
            key("ctrl+x", "Cut the selection", self._sharing.cut),
            key("ctrl+v", "Paste, or open a share code", self._paste),
            key("ctrl+arrow", "Add a row or column; with Shift, cut one"),
            key("z", "Zoom in, and at last show all again", partial(self._input.zoom, 1)),
            key("shift+z", "Zoom out", partial(self._input.zoom, -1)),
            key("home", "Show the whole level", board.view.camera.show_all),
            key("q", "Show the best route", self._toggle_route, lit=board.route),
        ]

    def handle(self, event: InputEvent) -> Transition:
        controls = self._controls
        if isinstance(event, FocusLost):
            self._input.let_go()
        elif isinstance(event, Pointer):
            self._tabbed = False
        elif isinstance(event, Press):
            # The pointer resting on a button must not take the arrow keys from the board.
            self._tabbed |= event.command in TAB_STEPS
            if not self._tabbed:
                controls.focus(None)
            if self._use_key(event.key):
                return None
        if self._input.busy or not controls.wants(event):
            self._input.handle(event)
            return None
        self._input.cursor_shown = False
        in_hand = self.tools.tool, self.tools.char
        transition = controls.handle(event)
        if self._tabbed and in_hand != (self.tools.tool, self.tools.char):
            self._leave_controls()
        return transition

    def update(self, dt: float) -> Transition:
        self._input.update(dt)
        self._refresh(dt)
        if self.session.may_offer_drafts:
            self.session.may_offer_drafts = False
            return offer_draft(self.context, self.session.recover_after_asking)
        return self.session.update(dt)

    def draw(self, canvas: Surface) -> None:
        canvas.fill(palette.PANEL, STAGE)
        self.board.draw(canvas, self._input.cursor_shown)
        draw_title(canvas, self.tools)
        self._toolbox.draw(canvas)
        advice = f"{TOOLS[self.tools.tool].line}\n\n{self.board.advice}"
        self._panel.draw(canvas, self.tools.document.level, advice)
        self._controls.draw(canvas)
        problem = "" if self._controls.help_line else self.session.file_problem
        draw_help_line(canvas, self._help_line(), problem)

    def back(self) -> Transition:
        if self._tabbed and self._controls.focused:
            self._leave_controls()
        elif not self.tools.cancel():
            return self.session.leave(Pop)
        return None

    def closing(self) -> Transition:
        self.tools.put_down()
        return self.session.leave(Quit) if self.tools.document.unsaved else None

    def dropped(self, path: Path) -> Transition:
        return self._library.open_path(path)

    def resumed(self) -> None:
        self._input.let_go()

    def removed(self) -> None:
        self.solver.rest()
        self.session.close()

    def release(self) -> None:
        """Nearly every part calls back into it."""
        vars(self).clear()

    def save_work(self) -> None:
        self.session.save_work()

    @property
    def idle(self) -> bool:
        return not self.tools.stroke

    @property
    def ready(self) -> bool:
        return not self.solver.thinking

    def _changed(self) -> None:
        """Also runs under a dialog, when `update` does not."""
        self.solver.consider(self.tools.document.level)
        self._refresh(0)
        if self._opened is not self.tools.document:
            self._opened = self.tools.document
            self.board.view.camera.show_all()

    def _refresh(self, dt: float) -> None:
        self.solver.update(dt)
        report, document, controls = self.solver.shown, self.tools.document, self._controls
        self.board.update(dt, self.solver.report)
        state = (document.level, document.undo_label, document.redo_label, self.tools.char, report)
        if state != self._laid_out:
            self._laid_out, place = state, controls.focused and controls.focused.rect
            controls.widgets = self._toolbox.widgets() + self._fixed_widgets + self._panel.widgets()
            controls.focus(next((w for w in controls.widgets if w.rect == place), None))

    def _use_key(self, key: str) -> bool:
        """The keys that the help sheet lists as a family, or that have a second spelling."""
        arrow = key.removeprefix("ctrl+").removeprefix("shift+")
        if key.startswith("ctrl+") and arrow in ARROW_KEYS:
            self._resize(ARROW_KEYS[arrow], -1 if "shift+" in key else 1)
        elif key in TILE_KEYS or key == CUSTOM_KEY:
            self._toolbox.take_key(key)
        elif key == "ctrl+shift+z":
            self.tools.redo()
        else:
            return False
        return True

    def _leave_controls(self) -> None:
        self._tabbed = False
        self._controls.focus(None)
        self._input.show(self.tools.cursor)

    def _help_line(self) -> str:
        tools, tool = self.tools, TOOLS[self.tools.tool]
        if self._controls.help_line:
            return self._controls.help_line
        if tools.pasting:
            return "Click or press Space to put it down. Esc cancels."
        if tools.stroke and tools.stroke.stretches:
            return f"{tool.name}: {tools.stroke.extent}. Esc cancels."
        if self._input.cursor_shown:
            return self.board.describe_cursor()
        return "Point at anything to see what it does. Tab reaches the panels from the keyboard."

    def _play(self, mode: str) -> Transition:
        self.tools.put_down()
        document, report = self.tools.document, self.solver.report
        if report and not report.playable:
            self.context.sound.play("error")
            return Push(Message(self.context, "Not playable yet", report.findings[0].message))
        self.solver.rest()
        entry = Playtest(document.level, None if document.unsaved else document.path)
        return Push(routes.open_level(self.context, mode, entry))

    def _resize(self, edge: Edge, change: int) -> None:
        if not self.tools.resize(edge, change):
            self.context.sound.play("error")
            self.context.toast("A level has from 1 to 100 rows, and from 1 to 100 columns.")

    def _paste(self) -> Transition:
        self._input.show(self.tools.cursor)
        return self._sharing.paste()

    def _toggle_arrows(self) -> None:
        self.board.arrows, self.board.stage = not self.board.arrows, 0

    def _next_stage(self) -> None:
        self.board.arrows, self.board.stage = True, self.board.stage + 1

    def _toggle_route(self) -> None:
        self.board.route = not self.board.route

    def _settings(self) -> Transition:
        return Push(LevelSettings(self.context, self.tools, self._refresh))

    def _customise(self) -> Transition:
        return Push(TileForm(self.context, self.tools, self._refresh))

    def _new_tile(self) -> Transition:
        self.tools.make_tile()
        return self._customise()

    def _generate(self) -> Transition:
        theme = self.tools.document.level.theme
        return Push(GeneratorDialog(self.context, theme, self._library.open))
