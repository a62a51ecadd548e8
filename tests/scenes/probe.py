from game.ui.input.events import Press
from game.ui.scene import Scene


class Probe(Scene):
    """A blank scene that notes all that happens to it."""

    def __init__(self, *shortcuts):
        self.events, self.calls, self._shortcuts = [], [], list(shortcuts)

    def shortcuts(self):
        return self._shortcuts

    def handle(self, event):
        self.events.append(event)

    def draw(self, canvas):
        canvas.fill("black")

    def save_work(self):
        self.calls.append("saved")

    def removed(self):
        self.calls.append("removed")

    def pressed(self):
        return [event.command for event in self.events if isinstance(event, Press)]
