import time
from functools import cache
from typing import get_args

import numpy as np
import pygame
import pytest

from game.ui.audio.notes import Instrument, Sheet, arrange, effect_sheets, tune_sheet
from game.ui.audio.sound import EFFECT_CEILING, EFFECT_CHANNELS, TUNE_CEILING, Effect, Sound, Tune
from game.ui.audio.synth import loudness, render, tone

RATE = 22050


@cache
def tune_samples(name):
    return render(arrange(tune_sheet(name)), RATE, loop=True, ceiling=TUNE_CEILING)


def settled(sound):
    if sound.work:
        sound.work.result()
    return sound


def playing():
    clips = [pygame.mixer.Channel(index).get_sound() for index in range(8)]
    return [clip for clip in clips if clip]


@pytest.fixture
def dummy_device(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.quit()


@pytest.mark.parametrize("wave", ["pulse", "triangle", "sine"])
@pytest.mark.parametrize(("pitch", "hertz"), [(45, 110), (60, 261.63), (69, 440), (93, 1760)])
def test_notes_are_in_tune(wave, pitch, hertz):
    spectrum = abs(np.fft.rfft(tone(Instrument(wave), (pitch,), 2, RATE)))
    assert spectrum.argmax() / 2 == pytest.approx(hertz, abs=0.5)


def test_notation():
    score = arrange(Sheet(0.5, {"blip": "C#4 - . Bb3+A4", "pluck": "1 3"}, chords="Am | F"))
    assert [(note.pitches, note.start, note.seconds) for note in score.notes] == [
        ((61,), 0, 1),
        ((58, 69), 1.5, 0.5),
        ((57,), 0, 0.5),
        ((60,), 0.5, 0.5),
        ((65,), 1, 0.5),
        ((69,), 1.5, 0.5),
    ]


def test_a_miscounted_part_is_refused():
    with pytest.raises(ValueError, match="2 steps of bass"):
        arrange(Sheet(0.1, {"blip": "C4 D4 E4", "bass": "C2 ."}))


def test_everything_at_once_cannot_clip():
    assert TUNE_CEILING + EFFECT_CHANNELS * EFFECT_CEILING <= 1


def test_every_effect_exists_and_is_clean_and_near_its_loudness():
    sheets = effect_sheets()
    assert set(sheets) == set(get_args(Effect))
    for name, sheet in sheets.items():
        samples = render(arrange(sheet), RATE, loop=False, ceiling=EFFECT_CEILING)
        assert abs(samples).max() <= EFFECT_CEILING + 1e-6, name
        assert abs(samples[[0, -1]]).max() < 1e-3, name
        assert loudness(samples, RATE) == pytest.approx(sheet.loudness, abs=3), name


@pytest.mark.parametrize("name", get_args(Tune))
def test_tunes_have_whole_bars_and_no_note_clicks(name):
    sheet = tune_sheet(name)
    bars = len(sheet.chords.replace("|", " ").split())
    steps = round(arrange(sheet).seconds / sheet.step)
    assert bars >= 16
    for part in sheet.parts.values():
        written = part.strip().replace("\n", "|").split("|")
        assert {len(bar.split()) for bar in written} == {steps / bars}
    for voice in {(n.instrument, n.pitches, n.seconds) for n in arrange(sheet).notes}:
        assert not tone(*voice, RATE)[[0, -1]].any()


@pytest.mark.parametrize("name", get_args(Tune))
def test_tunes_loop_without_a_click_and_are_about_equally_loud(name):
    samples = tune_samples(name)
    assert abs(samples).max() <= TUNE_CEILING + 1e-6
    assert abs(samples[0] - samples[-1]) <= abs(np.diff(samples[-200:])).max() + 1e-4
    assert -26 < loudness(samples, RATE) < -21


def test_an_echo_past_the_end_is_heard_at_the_start():
    score = arrange(Sheet(0.2, {"bell": ". . . A5"}))
    assert render(score, RATE, loop=True, ceiling=1)[: RATE // 2].any()
    assert not render(score, RATE, loop=False, ceiling=1)[: RATE // 2].any()


@pytest.mark.parametrize("opened", [(44100, -16, 2), (48000, 32, 6), (11025, 8, 1)])
def test_it_plays_in_whatever_format_the_mixer_has(dummy_device, opened):
    pygame.mixer.init(*opened, allowedchanges=0)
    settled(Sound()).play("win")
    [clip] = playing()
    assert clip.get_length() == pytest.approx(1.8, abs=0.01)
    assert np.ptp(pygame.sndarray.array(clip)) > 0


def test_the_last_tune_asked_for_plays_at_the_volume_set(dummy_device):
    sound = Sound()
    sound.music("title")
    sound.music("lake")
    settled(sound).set_volumes(0, 0.5)
    sound.play("win")
    [clip] = playing()
    assert clip.get_length() == pytest.approx(arrange(tune_sheet("lake")).seconds, abs=0.01)
    assert clip.get_volume() == 0.5


def test_a_burst_of_one_effect_plays_once(dummy_device, monkeypatch):
    sound = settled(Sound())
    monkeypatch.setattr(time, "monotonic", lambda: 5.0)
    for _ in range(10):
        sound.play("win")
    assert len(playing()) == 1


def test_quitting_during_synthesis_is_harmless(dummy_device):
    sound = Sound()
    sound.music("lab")
    pygame.quit()
    settled(sound).play("win")
    assert pygame.mixer.get_init() is None


def test_with_no_device_it_is_silent(dummy_device, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    sound = Sound()
    sound.set_volumes(1, 1)
    sound.music("title")
    sound.play("win")
    assert sound.work is None
    assert pygame.mixer.get_init() is None
