"""Work on a brain or a file that may be too slow for one frame."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.scenes.context import Context
from game.scenes.loading import Loading, Refusal
from game.ui.scene import Pop, Replace, Transition
from game.world.level import LevelError

T = TypeVar("T")


class Chore(Loading[T]):
    """Unlike its parent it closes when done, and `then` acts on the scene below."""

    heading = "One moment"

    def __init__(
        self,
        context: Context,
        title: str,
        work: Callable[[], T],
        then: Callable[[T], Transition],
        *,
        firm: bool = False,
    ) -> None:
        """Esc cannot cancel a `firm` one, which is changing what the scene below shows."""
        super().__init__(context, title, work, lambda result: self)
        self._finish, self._firm = then, firm

    def back(self) -> Transition:
        return None if self._firm else Pop()

    def update(self, dt: float) -> Transition:
        self._waited += dt
        if not self._job.done:
            return None
        try:
            return Pop(partial(self._finish, self._job.result()))
        except (LevelError, OSError) as error:
            return Replace(Refusal(self._context, str(error)))
