"""Plays effects and tunes, which are synthesised in the background. Silent with no device."""

import io
import time
import wave
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import Literal

import numpy as np
import pygame

from game.ui.audio.notes import arrange, effect_sheets, tune_sheet
from game.ui.audio.synth import Samples, render

# fmt: off
Effect = Literal[
    "move", "select", "back", "error", "paint", "erase", "save",
    "step", "bump", "treat", "key", "door", "ghost", "splash", "fall", "skid", "wind",
    "bed", "praise", "disgrace", "freeze", "teleport", "learned",
    "count", "go", "lead_gained", "lead_lost", "exit", "tally", "win", "lose", "medal", "life_lost",
]
# fmt: on
Tune = Literal["title", "mansion", "lake", "yard", "lab"]

# A tune and every effect channel at their peaks still add up to less than 1, so nothing clips.
EFFECT_CHANNELS = 3
EFFECT_CEILING = 0.22
TUNE_CEILING = 0.33
# Mono at this rate holds all that the synthesiser makes, in a quarter of the usual memory.
_SAMPLE_RATE = 22_050
_TUNE_CHANNELS = 2
_FADE_MS = 350
# An agent at full speed takes a treat every frame, and that many would be a buzz.
_REPEAT_GAP = 0.05


def _clip(samples: Samples, rate: int) -> pygame.mixer.Sound:
    """By way of a WAV file, which the mixer converts to whatever format it opened in."""
    file, whole = io.BytesIO(), np.empty(len(samples), np.int16)
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, len(samples), "NONE", ""))
        writer.writeframes(np.multiply(samples, 32767, out=whole, casting="unsafe").data)
    file.seek(0)
    return pygame.mixer.Sound(file=file)


class Sound:
    """The game's one speaker. No call waits for synthesis."""

    def __init__(self) -> None:
        with suppress(pygame.error):
            pygame.mixer.init(_SAMPLE_RATE, channels=1, allowedchanges=0)
        self._effects: dict[str, pygame.mixer.Sound] = {}
        self._tunes: dict[Tune, pygame.mixer.Sound] = {}
        self._effect_volume = self._music_volume = 1.0
        self._tune: Tune | None = None
        self._last_played: dict[Effect, float] = {}
        self._busy_until = [0.0] * EFFECT_CHANNELS
        self._tune_channel = 0
        # One thread for all: each thread has a heap, which keeps the megabytes that a tune takes.
        self._synth = ThreadPoolExecutor(max_workers=1)
        self.work: Future[None] | None = None
        """The last thing asked of that thread."""
        # It holds this while it uses the mixer, so that the mixer is never shut beneath it.
        self._mixer_lock = Lock()
        opened = pygame.mixer.get_init()
        self._open = opened is not None
        if opened:
            self._rate = opened[0]
            pygame.register_quit(self._close)
            self.work = self._synth.submit(self._make_effects)

    def play(self, effect: Effect) -> None:
        clip, now = self._effects.get(effect), time.monotonic()
        if not (self._open and clip and self._effect_volume):
            return
        if now < self._last_played.get(effect, -_REPEAT_GAP) + _REPEAT_GAP:
            return
        self._last_played[effect] = now
        # With every channel busy, this cuts off the least.
        channel = self._busy_until.index(min(self._busy_until))
        self._busy_until[channel] = now + clip.get_length()
        clip.set_volume(self._effect_volume)
        pygame.mixer.Channel(_TUNE_CHANNELS + channel).play(clip)

    def music(self, tune: Tune | None) -> None:
        """Fade over to `tune` and loop it. Asking for the one that is playing changes nothing."""
        if self._open and tune != self._tune:
            self._tune = tune
            self.work = self._synth.submit(self._switch_to, tune)

    def set_volumes(self, effects: float, music: float) -> None:
        """Each from 0 to 1."""
        self._effect_volume, self._music_volume = effects, music
        if self._open:
            for clip in list(self._tunes.values()):
                clip.set_volume(music)

    def _close(self) -> None:
        with self._mixer_lock:
            self._open = False
        self._synth.shutdown(wait=False)

    def _make_effects(self) -> None:
        for name, sheet in effect_sheets().items():
            samples = render(arrange(sheet), self._rate, loop=False, ceiling=EFFECT_CEILING)
            with self._mixer_lock:
                if not self._open:
                    return
                self._effects[name] = _clip(samples, self._rate)

    def _switch_to(self, tune: Tune | None) -> None:
        if self._open and tune and tune not in self._tunes:
            samples = render(arrange(tune_sheet(tune)), self._rate, loop=True, ceiling=TUNE_CEILING)
            with self._mixer_lock:
                if self._open:
                    self._tunes[tune] = _clip(samples, self._rate)
        with self._mixer_lock:
            if not self._open or tune != self._tune:
                return
            pygame.mixer.Channel(self._tune_channel).fadeout(_FADE_MS)
            if tune:
                self._tune_channel = (self._tune_channel + 1) % _TUNE_CHANNELS
                clip = self._tunes[tune]
                clip.set_volume(self._music_volume)
                pygame.mixer.Channel(self._tune_channel).play(clip, loops=-1, fade_ms=_FADE_MS)
