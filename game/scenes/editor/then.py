"""What a `Loading` gives way to when there is nothing to show."""

from game.ui.scene import Action, Pop, Scene, Transition


class Then(Scene):
    """It only runs an action."""

    def __init__(self, action: Action | None) -> None:
        self._action = action

    def update(self, dt: float) -> Transition:
        return Pop(self._action)

    @property
    def hidden(self) -> bool:
        return True
