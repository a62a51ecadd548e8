"""The bar below the boards: pausing, stepping, the speed and, in training, the timeline."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from game.play.lab.pace import SPEEDS, next_speed, speed_name
from game.play.lab.session import TrainingSession
from game.play.lab.watching import Watching
from game.scenes.lab.panels.side import BAR
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.input.events import Command
from game.ui.layout import GAP, columns
from game.ui.scene import Shortcut
from game.ui.widgets.controls import Button, Widget
from game.ui.widgets.rows import Slider
from game.world.numerals import short

Playback = TrainingSession | Watching

_PAUSE, _STEP, _EPISODE, _SPEED_LABEL, _SPEED, _AUTO, _TIMELINE_LABEL, _TIMELINE = columns(
    BAR.inflate(-GAP, -3), 44, 36, 50, 36, 196, 34, 46, None, gap=2
)


class PlaybackBar:
    def __init__(self, playback: Playback, before_step: Callable[[], None]) -> None:
        self._playback, self._before_step = playback, before_step
        self._pause = Button("", playback.toggle_pause, _PAUSE)
        self.speed = Slider(
            "",
            range(len(SPEEDS)),
            lambda: SPEEDS.index(next_speed(playback.rate + 0.01, -1)),
            lambda place: playback.set_speed(SPEEDS[int(place)]),
            show=lambda place: speed_name(playback.rate),
            rect=_SPEED,
        )
        self.widgets: list[Widget] = [
            self._pause,
            Button("Step", self._step, _STEP),
            Button("Episode", playback.finish_episode, _EPISODE),
            self.speed,
        ]
        if isinstance(playback, TrainingSession):
            automatic = partial(playback.set_speed, None)
            auto = Button("Auto", automatic, _AUTO, lit=lambda: not playback.speed)
            self.widgets += [auto, _Timeline(playback)]

    def shortcuts(self) -> list[Shortcut]:
        playback, hidden = self._playback, partial(Shortcut, bar=False)
        keys = [
            Shortcut(Command.PAUSE, self._pause_label, playback.toggle_pause, help="Pause or run"),
            Shortcut(Command.WAIT, "Step", self._step, repeat=True, help="One step, explained"),
            hidden("n", "Episode", playback.finish_episode, help="Finish the episode"),
            Shortcut(("-", "+"), "Speed", help="Slower or faster (or PgUp, PgDn)"),
        ]
        if isinstance(playback, TrainingSession):
            keys += [
                hidden("0", "Automatic speed", partial(playback.set_speed, None)),
                hidden(",", "Back in time", partial(playback.scrub_by, -1), repeat=True),
                hidden(".", "Forward in time", partial(playback.scrub_by, 1), repeat=True),
            ]
        return keys

    def change_speed(self, step: int) -> None:
        self._playback.set_speed(next_speed(self._playback.rate, step))

    def draw(self, canvas: Surface) -> None:
        """All but its `widgets`."""
        self._pause.label = self._pause_label
        canvas.fill(palette.PANEL, BAR)
        draw_text(canvas, "Speed", _SPEED_LABEL.midright, palette.TEXT_DIM, anchor="midright")

    @property
    def _pause_label(self) -> str:
        return "Pause" if self._playback.is_running and not self._playback.driving else "Run"

    def _step(self) -> None:
        self._before_step()
        self._playback.step()


class _Timeline(Slider):
    """Its stops are the timeline's as last drawn, evenly spread. The last one is the present."""

    def __init__(self, session: TrainingSession) -> None:
        self._session, self._steps = session, [0]
        super().__init__("", [0], self._place, self._go_to, show=self._name, rect=_TIMELINE)

    def draw(self, canvas: Surface, focused: bool) -> None:
        self._steps = self._session.stops
        self._stops = range(len(self._steps))
        draw_text(canvas, "Timeline", _TIMELINE_LABEL.midright, palette.TEXT_DIM, anchor="midright")
        super().draw(canvas, focused)

    def _place(self) -> float:
        return self._session.place_among(self._steps)

    def _go_to(self, place: float) -> None:
        self._session.scrub(self._steps[int(place)] if place < len(self._steps) - 1 else None)

    def _name(self, place: float) -> str:
        return "now" if self._session.past is None else short(self._session.past)
