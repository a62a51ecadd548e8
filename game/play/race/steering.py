"""The player's controller: taps are queued, and a held key repeats."""

from collections import deque

from game.play.race.racer import Racer

# Longer than a tap lasts, and shorter than a beat so that holding loses none.
_HOLD_SECONDS, _HOLD_BEATS = 0.18, 0.9
# A move made late in a beat is not followed at once by another: the rhythm catches up gently.
_LEAST_GAP_BEATS = 0.8


class Steering:
    def __init__(self) -> None:
        self._taps: deque[int] = deque()
        self._repeat: int | None = None
        self._since_press = self._since_move = 1.0

    def press(self, action: int) -> None:
        self._taps.append(action)
        self._since_press = 0.0

    def update(self, dt: float, held: int | None, beat_seconds: float) -> None:
        """Lets time pass with this action's key down, if any is."""
        self._since_press += dt
        self._since_move += dt
        is_a_hold = self._since_press >= max(_HOLD_SECONDS, _HOLD_BEATS * beat_seconds)
        is_due = self._since_move >= _LEAST_GAP_BEATS * beat_seconds
        self._repeat = held if is_a_hold and is_due else None

    def forget_taps(self) -> None:
        self._taps.clear()

    @property
    def wants_to_move(self) -> bool:
        return bool(self._taps) or self._repeat is not None

    def choose(self, racer: Racer) -> int | None:
        action = self._taps.popleft() if self._taps else self._repeat
        if action is not None:
            self._since_move, self._repeat = 0.0, None
        return action
