"""A race against the wall clock."""

import math

from game.play.race.race import Race

# Once the player is done the rival speeds up and up, so that no race keeps anyone waiting.
_FIRST_HURRY, _DOUBLING_SECONDS, _MOST_HURRY = 2.0, 0.45, 20_000
_LEAD_SETTLES_BEATS = 1.5
SLOW_RIVAL_BEATS = 40  # What fits a frame, for a rival that works out each move.


class LiveRace:
    def __init__(self, race: Race) -> None:
        self.race = race
        self.hurry = 1.0
        """How many times faster than usual the beat is running."""
        self.leader = 0
        """1 for the player, -1 for the rival, and 0 until one of them has led for a moment."""
        self.hurrying = False
        self.most_beats = math.inf
        """In one frame, once the player is done."""
        self._phase = 1.0
        self._challenged = 0.0

    def run(self, dt: float, beat_seconds: float) -> None:
        """Plays the beats that fall in this time. The player may move at any point in one."""
        if self.hurrying:
            self.hurry = min(self.hurry * 2 ** (dt / _DOUBLING_SECONDS), _MOST_HURRY)
        self._phase += dt * self.hurry / beat_seconds
        if self.hurrying:
            self._phase = min(self._phase, self.most_beats)
        while self._phase >= 1:
            self._phase -= 1
            if self.race.player.done and not self.hurrying:
                self.hurrying, self.hurry = True, _FIRST_HURRY
            self.race.next_beat()
        self.race.player.act()
        self._watch_lead(dt / beat_seconds)

    def take_turn(self, dt: float, beat_seconds: float, *, ready: bool) -> None:
        """As `run`, but a beat passes only when the player is ready to move in it."""
        if self.race.player.done:
            self.run(dt, beat_seconds)
            return
        if ready:
            self.race.next_beat()
            self._phase = 0.0
        self._watch_lead(dt / beat_seconds)

    def hurry_fully(self) -> None:
        self.hurry = _MOST_HURRY

    @property
    def over(self) -> bool:
        return self.hurrying and self.race.done

    def _watch_lead(self, beats: float) -> None:
        lead = round(self.race.lead, self.race.course.digits + 1)
        ahead = (lead > 0) - (lead < 0)
        if ahead == self.leader:
            self._challenged = 0.0
        elif ahead:
            self._challenged += beats
        if self._challenged >= _LEAD_SETTLES_BEATS:
            self.leader, self._challenged = ahead, 0.0
