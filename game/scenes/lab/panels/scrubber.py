"""The slider that turns a training run back."""

from pygame import Rect, Surface

from game.play.lab.session import TrainingSession
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.layout import columns
from game.ui.widgets.rows import Slider
from game.world.numerals import short


class Scrubber(Slider):
    """Its stops are the timeline's, evenly spread, and its last one is the present."""

    def __init__(self, session: TrainingSession, rect: Rect) -> None:
        self._session = session
        self._steps: list[int] = []
        self._places: list[float] = []
        self._caption, track = columns(rect, 42, None, gap=0)
        super().__init__("", self._places, self._place, self._go_to, show=self._name, rect=track)

    def update(self) -> None:
        run = self._session.runs[0]
        self._steps = sorted({run.trainer.steps, *(stop.steps for stop in run.timeline.stops)})
        self._places[:] = range(len(self._steps))

    def draw(self, canvas: Surface, focused: bool) -> None:
        draw_text(canvas, "Timeline", self._caption.midright, palette.TEXT_DIM, anchor="midright")
        super().draw(canvas, focused)

    def _place(self) -> float:
        past = self._session.past
        return len(self._steps) - 1 if past is None else sum(steps < past for steps in self._steps)

    def _go_to(self, place: float) -> None:
        self._session.scrub(self._steps[int(place)] if place < len(self._steps) - 1 else None)

    def _name(self, place: float) -> str:
        return "now" if self._session.past is None else short(self._session.past)
