"""A small chip: turns a score into samples."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.ui.audio.notes import Instrument, Score

Samples = NDArray[np.float32]

_CYCLE = 2048
_ARPEGGIO_RATE = 30
_VIBRATO_RATE = 6
_RELEASE = 0.008
# Harmonics above this are shrill, and past half the sample rate they fold back out of tune.
_BRIGHTEST = 7000
_ECHO_VOLUME = 0.3


def frequency(pitch: float) -> float:
    return 440 * math.pow(2, (pitch - 69) / 12)


@cache
def _cycle(wave: str, duty: float, harmonics: int) -> Samples:
    phase = np.arange(_CYCLE) / _CYCLE
    shapes = {
        "pulse": np.where(phase < duty, 1.0, -1.0),
        # Sixteen levels, like the consoles' bass: its buzz carries on small speakers.
        "triangle": np.round(15 * abs(2 * phase - 1)) / 7.5 - 1,
        "sine": np.sin(2 * np.pi * phase),
    }
    spectrum = np.fft.rfft(shapes[wave])
    spectrum[0] = spectrum[harmonics + 1 :] = 0
    return np.fft.irfft(spectrum).astype(np.float32)


def tone(instrument: Instrument, pitches: tuple[int, ...], seconds: float, rate: int) -> Samples:
    """One note, from silence to silence. Several pitches take rapid turns, as a chord."""
    time = np.linspace(0, seconds, round(seconds * rate), dtype=np.float32)
    bend = instrument.slide / seconds * time
    if instrument.vibrato:
        bend += instrument.vibrato * np.sin(2 * np.pi * _VIBRATO_RATE * time)
    turn = (time * _ARPEGGIO_RATE).astype(np.intp) % len(pitches)
    hertz = np.array([frequency(pitch) for pitch in pitches])[turn] * np.exp2(bend / 12)
    cycles = np.cumsum(hertz / rate)
    if instrument.wave == "noise":
        levels = np.random.default_rng(0).uniform(-1, 1, int(4 * cycles[-1]) + 2)
        wave = np.interp(4 * cycles, np.arange(len(levels)), levels).astype(np.float32)
    else:
        harmonics = max(1, int(min(_BRIGHTEST, rate / 2) / hertz.max()))
        cycle = _cycle(instrument.wave, instrument.duty, harmonics)
        wave = cycle[(cycles * _CYCLE).astype(np.intp) % _CYCLE]
    edges = np.minimum(time / instrument.attack, time[::-1] / _RELEASE).clip(max=1)
    samples: Samples = wave * edges * np.exp2(-time / instrument.half_life) * instrument.volume
    return samples


def loudness(samples: Samples, rate: int) -> float:
    """Decibels below full scale of the louder moments, so that rests and tails do not count."""
    block = rate // 50
    blocks = samples[: len(samples) // block * block].reshape(-1, block)
    power = np.einsum("ij,ij->i", blocks, blocks) / block
    return 10 * math.log10(np.quantile(power, 0.9))


def render(score: Score, rate: int, *, loop: bool, ceiling: float) -> Samples:
    """Mono, at about the score's loudness, and never above `ceiling`."""
    play = cache(tone)
    sounds = []
    for note in score.notes:
        sound = play(note.instrument, note.pitches, note.seconds, rate)
        sounds.append((round(note.start * rate), sound, 1.0))
        if note.instrument.echo:
            sounds.append((round((note.start + note.instrument.echo) * rate), sound, _ECHO_VOLUME))
    length = round(score.seconds * rate)
    mix = np.zeros(max(length, *(start + len(sound) for start, sound, _ in sounds)), np.float32)
    for start, sound, volume in sounds:
        mix[start : start + len(sound)] += sound * volume
    if loop:
        # What rings on past the last bar is heard over the first.
        mix[: len(mix) - length] += mix[length:]
        mix = mix[:length]
    mix *= math.pow(10, (score.loudness - loudness(mix, rate)) / 20)
    # A soft limiter: it rounds off the peaks and leaves the rest alone.
    for second in np.array_split(mix, len(mix) // rate + 1):
        second /= np.sqrt(np.sqrt(1 + np.square(np.square(second / ceiling))))
    return mix
