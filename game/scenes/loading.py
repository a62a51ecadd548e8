"""Waits for a job with the window live, and then hands on its result."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pygame import Surface

from game.scenes.context import Context
from game.scenes.dialogs import Message
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.layout import centred
from game.ui.scene import Pop, Replace, Scene, Transition
from game.ui.widgets.panels import clear, draw_panel, draw_well
from game.world.jobs import Job
from game.world.level import LevelError

T = TypeVar("T")
# Work that ends sooner than this never shows a loading screen.
QUIET_SECONDS = 0.3
LAMPS, LAMPS_A_SECOND = 12, 12


class Loading(Scene, Generic[T]):
    """Runs `work` on a job. A `LevelError` or `OSError` from it is shown as its one line.

    `then` gives the scene that takes its place, or a transition for the scene below.
    """

    def __init__(
        self,
        context: Context,
        title: str,
        work: Callable[[], T],
        then: Callable[[T], Scene | Transition],
        *,
        cancellable: bool = True,
    ) -> None:
        self._context, self._title, self._then = context, title, then
        self._cancellable = cancellable
        self._job = Job(work)
        self._waited = 0.0

    def update(self, dt: float) -> Transition:
        self._waited += dt
        if not self._job.done:
            return None
        try:
            outcome = self._then(self._job.result())
        except (LevelError, OSError) as error:
            outcome = Refusal(self._context, str(error))
        return Replace(outcome) if isinstance(outcome, Scene) else Pop(lambda: outcome)

    def back(self) -> Transition:
        return Pop() if self._cancellable else None

    def removed(self) -> None:
        self._job.cancel()

    @property
    def hidden(self) -> bool:
        return self._waited < QUIET_SECONDS

    @property
    def ready(self) -> bool:
        return False

    def draw(self, canvas: Surface) -> None:
        clear(canvas)
        inside = draw_panel(canvas, centred(280, 76))
        x, y = inside.midtop
        draw_text(canvas, "One moment", (x, y + 2), palette.GOLD, anchor="midtop", scale=2)
        draw_text(canvas, self._title, (x, y + 28), anchor="midtop", max_width=inside.w)
        lamps = draw_well(canvas, centred(LAMPS * 12, 10, inside).move_to(bottom=inside.bottom - 6))
        for lamp in range(LAMPS):
            age = (int(self._waited * LAMPS_A_SECOND) - lamp) % LAMPS
            colour = palette.mix(palette.ACCENT, palette.SHADE, min(age / 5, 1))
            canvas.fill(colour, (lamps.x + 12 * lamp + 1, lamps.y + 1, 8, 6))


class Refusal(Message):
    """Why a level or a file cannot be opened."""

    def __init__(self, context: Context, problem: str) -> None:
        super().__init__(context, "That cannot be opened", problem)
        context.sound.play("error")
