"""What a screen is, how it asks for another, and how it declares its keys."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from pygame import Surface

from game.ui.audio.sound import Tune
from game.ui.input.events import Command, InputEvent, Press


@dataclass(frozen=True)
class Push:
    scene: "Scene"


@dataclass(frozen=True)
class Replace:
    scene: "Scene"


@dataclass(frozen=True)
class Pop:
    then: "Action | None" = None
    """Runs once the scene has gone, so what it returns applies to the scene below."""


@dataclass(frozen=True)
class Quit:
    """Ends the game without asking. Every scene still gets to `save_work`."""


Transition = Push | Replace | Pop | Quit | None
Action = Callable[[], Transition]


@dataclass(frozen=True)
class Shortcut:
    """One declaration gives the handling, a clickable place in the key bar and a line of help."""

    key: Command | str | tuple[Command | str, ...]
    label: str
    action: Action | None = None
    """With none, the press goes on to the scene's `handle`."""
    _: KW_ONLY
    help: str = ""
    """Said on the help sheet in place of the label."""
    bar: bool = True
    repeat: bool = False
    lit: bool = False
    """For a toggle that is on."""

    @property
    def keys(self) -> tuple[Command | str, ...]:
        return self.key if isinstance(self.key, tuple) else (self.key,)

    def matches(self, press: Press) -> bool:
        return any(
            key is press.command if isinstance(key, Command) else key == press.key
            for key in self.keys
        )


class Scene:
    """One screen or dialog. Only the top one is updated and hears events."""

    overlay = False
    """Drawn over the scene below, as a dialog is."""
    tune: Tune | None = None
    """The music while it is on top. None leaves whatever is playing."""
    takes_every_key = False
    """Every press goes to `handle`, even Esc, as when a key is being remapped."""
    about = ""
    """A paragraph for the top of the help sheet."""

    def shortcuts(self) -> list[Shortcut]:
        """Asked every frame. The first match wins; Esc, help, mute and fullscreen are added."""
        return []

    def handle(self, event: InputEvent) -> Transition:
        """Whatever no shortcut's action took."""
        return None

    def update(self, dt: float) -> Transition:
        return None

    def draw(self, canvas: Surface) -> None:
        raise NotImplementedError

    def back(self) -> Transition:
        """Esc."""
        return Pop()

    def closing(self) -> Transition:
        """The window is being closed. Push a dialog that ends in `Quit` to ask first."""
        return None

    def dropped(self, path: Path) -> Transition:
        """A file was dropped on the window. With None, the game opens it as a level."""
        return None

    def posed(self) -> Transition:
        """What `shot` does in the player's place, to reach the screen that it wants."""
        return None

    def resumed(self) -> None:
        """The scene above has gone."""

    def removed(self) -> None:
        """It has left the stack for good, so its jobs can stop."""

    def release(self) -> None:
        """After `removed`, drops whatever refers back to it, so that it is freed at once.

        Python looks for cycles by counting objects, so one that holds a few huge tables can last.
        """

    def save_work(self) -> None:
        """The game is ending, perhaps in a crash."""

    @property
    def typing(self) -> bool:
        """While true, character keys arrive as `Typed` and set off no shortcut."""
        return False

    @property
    def idle(self) -> bool:
        """While true and the player is still, it is drawn less often."""
        return False

    @property
    def hidden(self) -> bool:
        """While true, the last frame stays on screen."""
        return False

    @property
    def ready(self) -> bool:
        """Whether it has something worth a screenshot yet."""
        return True
