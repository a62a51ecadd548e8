"""The stack of scenes, and the loop that runs the top one."""

import gc
import sys
import time
import traceback

import pygame

from game.scenes import routes
from game.scenes.context import Context
from game.scenes.help_sheet import HelpSheet
from game.store.files import SaveError, free_path, write_atomic
from game.ui.input.events import Command, Dropped, InputEvent, Press, Typed, clicked
from game.ui.layout import KEY_BAR
from game.ui.scene import Pop, Push, Quit, Replace, Scene, Shortcut, Transition
from game.ui.widgets.key_bar import KeyBar

FRAME_RATE = 60
# A stall must not play out a burst of beats that the player never saw.
LONGEST_STEP = 0.1
IDLE_AFTER, IDLE_POLL_RATE, IDLE_FRAME = 0.5, 30, 0.095
REPAINT = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWMAXIMIZED,
)


class App:
    """The game ends when its last scene has gone."""

    def __init__(self, context: Context, *scenes: Scene) -> None:
        self.context = context
        self.stack = list(scenes)
        self._since_input = self._since_drawn = 0.0
        self._key_was_spent = False
        self._asking_to_close: Scene | None = None

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    @property
    def _resting(self) -> bool:
        return self.scene.idle and self._since_input > IDLE_AFTER

    def run(self) -> int:
        """Returns the exit status."""
        gc.freeze()  # What launching made is here to stay, so no collection need look through it.
        clock = pygame.Clock()
        try:
            while self.stack:
                rate = IDLE_POLL_RATE if self._resting else FRAME_RATE
                self.frame(min(clock.tick(rate) / 1000, LONGEST_STEP))
        except KeyboardInterrupt:
            self.apply(Quit())
        except Exception:
            print(self._rescue(), file=sys.stderr)
            return 1
        finally:
            pygame.quit()
        return 0

    def frame(self, dt: float) -> None:
        self.step(dt)
        if not self.stack:
            return
        self._since_drawn += dt
        if not self._resting or self._since_drawn >= IDLE_FRAME:
            self._since_drawn = 0
            self.draw()
            self.context.window.present()

    def step(self, dt: float) -> None:
        """A frame's input and time, without its picture."""
        self._since_input += dt
        for raw in pygame.event.get():
            if raw.type == pygame.QUIT:
                self._close()
            elif raw.type in REPAINT:
                self.context.window.expose()
            for event in self.context.input.translate(raw):
                self._dispatch(event)
        for press in self.context.input.update(dt):
            self._dispatch(press)
        self.context.toasts.update(dt)
        if self.stack:
            self.apply(self.scene.update(dt))
        if self.stack and self.scene.tune:
            self.context.sound.music(self.scene.tune)

    def draw(self) -> None:
        if self.scene.hidden:
            return
        canvas = self.context.window.canvas
        shown = [scene for scene in self.stack if not scene.hidden]
        first = max((n for n, scene in enumerate(shown) if not scene.overlay), default=0)
        for scene in shown[first:]:
            scene.draw(canvas)
        self._key_bar().draw(canvas, self.context.input.pointer)
        self.context.toasts.draw(canvas)

    def apply(self, transition: Transition) -> None:
        match transition:
            case None:
                return
            case Push(scene):
                self.stack.append(scene)
            case Replace(scene):
                self._remove_scene()
                self.stack.append(scene)
            case Pop(then):
                self._remove_scene()
                if self.stack:
                    self.scene.resumed()
                    self.apply(then() if then else None)
            case Quit():
                for scene in reversed(self.stack):
                    scene.save_work()
                while self.stack:
                    self._remove_scene()
        self.context.input.stop_repeating()
        self._since_input = 0
        self._key_was_spent = True

    def shortcuts(self) -> list[Shortcut]:
        """The top scene's, and then those that work everywhere."""
        own = self.scene.shortcuts()
        settings = self.context.settings
        everywhere = [
            Shortcut(Command.HELP, "Help", self._help, help="This list of keys"),
            Shortcut(Command.BACK, "Back", self._back),
            Shortcut(Command.MUTE, "Mute", self._mute, bar=False, lit=settings.mute),
            Shortcut(Command.FULLSCREEN, "Fullscreen", self._fullscreen, bar=False),
        ]
        declared = {key for shortcut in own for key in shortcut.keys}
        return own + [shortcut for shortcut in everywhere if shortcut.key not in declared]

    def _remove_scene(self) -> None:
        scene = self.stack.pop()
        scene.removed()
        scene.release()

    def _key_bar(self) -> KeyBar:
        return KeyBar(self.shortcuts(), self.context.input.bindings, pad=self.context.input.on_pad)

    def _dispatch(self, event: InputEvent) -> None:
        if not self.stack:
            return
        self._since_input = 0
        pos = clicked(event)
        if isinstance(event, Press):
            self._press(event)
        elif isinstance(event, Typed):
            # The key that opened a prompt also sends its character, which is not for the prompt.
            if self.scene.typing and not self._key_was_spent:
                self.apply(self.scene.handle(event))
        elif isinstance(event, Dropped):
            self.apply(self.scene.dropped(event.path) or routes.open_file(self.context, event.path))
        elif pos and KEY_BAR.collidepoint(pos):
            if not self.scene.hidden and (shortcut := self._key_bar().shortcut_at(pos)):
                self.apply(self._use(shortcut))
        else:
            self.apply(self.scene.handle(event))

    def _press(self, press: Press) -> None:
        self._key_was_spent = False
        if self.scene.typing and press.types:
            return
        shortcut = next((s for s in self.shortcuts() if s.matches(press)), None)
        if shortcut is None or shortcut.action is None or self.scene.takes_every_key:
            self.apply(self.scene.handle(press))
        elif shortcut.repeat or not press.repeat:
            self._key_was_spent = press.types
            self.apply(shortcut.action())

    def _use(self, shortcut: Shortcut) -> Transition:
        """A click on a shortcut does what its key does."""
        if shortcut.action:
            return shortcut.action()
        if isinstance(shortcut.key, tuple):
            return None
        command = shortcut.key if isinstance(shortcut.key, Command) else None
        return self.scene.handle(Press(command, "" if command else shortcut.key))

    def _back(self) -> Transition:
        self.context.sound.play("back")
        return self.scene.back()

    def _help(self) -> Transition:
        return Push(HelpSheet(self.context, self.scene.about, self.shortcuts(), self._use))

    def _mute(self) -> None:
        self.context.change_settings(mute=not self.context.settings.mute)
        self.context.toast("Sound off" if self.context.settings.mute else "Sound on")

    def _fullscreen(self) -> None:
        self.context.change_settings(fullscreen=not self.context.settings.fullscreen)

    def _close(self) -> None:
        """Closing again while the question is up ends the game, with every draft saved."""
        question = None
        if self._asking_to_close not in self.stack:
            question = next(filter(None, (s.closing() for s in reversed(self.stack))), None)
        self._asking_to_close = question.scene if isinstance(question, Push) else None
        self.apply(question or Quit())

    def _rescue(self) -> str:
        """Saves what can be saved after an unexpected error, and says where its log is."""
        log = traceback.format_exc()
        for scene in reversed(self.stack):
            try:
                scene.save_work()
            except Exception:
                log += f"\nWhile saving {type(scene).__name__}:\n{traceback.format_exc()}"
        path = free_path(self.context.folder, time.strftime("crash-%Y-%m-%d-%H%M%S"), ".log")
        try:
            write_atomic(path, log.encode(errors="backslashreplace"))
        except SaveError:
            return log
        return f"The game hit an unexpected error and closed. The details are in {path}"
