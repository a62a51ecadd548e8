"""Reads the effects and tunes in assets/sound into timed notes.

A part is an instrument's name and its steps, which repeat to the length of the longest part:

    C#4  Bb3   a note             .   a rest               -   hold the note before
    C4+E4+G4   a rippled chord    x   the drum's own note  |   a bar line, for the reader
    1 3 5 8    that degree of the bar's chord, counted up from the instrument's own note
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, TypeVar

import msgspec

from game.world.bundled import bundled

T = TypeVar("T")

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}


class Instrument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Times are in seconds, and bends in semitones."""

    wave: Literal["pulse", "triangle", "sine", "noise"]
    duty: float = 0.5
    volume: float = 1
    attack: float = 0.003
    half_life: float = 10
    gate: float = 1  # the share of its steps that a note sounds for
    slide: float = 0
    vibrato: float = 0
    echo: float = 0
    note: str = "C4"


class Sheet(msgspec.Struct, forbid_unknown_fields=True):
    """A score as it is written."""

    step: float
    parts: dict[str, str]
    loudness: float = -19
    swing: float = 0  # the share of a step by which every second step is late
    chords: str = ""  # one to a bar


class Note(NamedTuple):
    instrument: Instrument
    pitches: tuple[int, ...]  # MIDI numbers
    start: float
    seconds: float


class Score(NamedTuple):
    notes: list[Note]
    seconds: float
    loudness: float


def _read(name: str, shape: type[T]) -> T:
    text = (bundled("assets") / "sound" / f"{name}.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), shape)


@cache
def _instruments() -> dict[str, Instrument]:
    return _read("instruments", dict[str, Instrument])


def _split(name: str) -> tuple[int, str]:
    """A note's or chord's semitones above C, and the rest of its name."""
    [(letter, accidental, rest)] = re.findall(r"^([A-G])([#b]?)(.*)", name)
    return _SEMITONES[letter] + _ACCIDENTALS[accidental], rest


def _pitch(name: str, instrument: Instrument, chord: str) -> int:
    if name.isdigit():
        root, quality = _split(chord)
        lowest = _pitch("x", instrument, chord)
        interval = {"1": 0, "3": 3 if quality == "m" else 4, "5": 7, "8": 12}[name]
        return lowest + (root - lowest) % 12 + interval
    semitone, octave = _split(instrument.note if name == "x" else name)
    return semitone + 12 * (int(octave) + 1)


def _notes(sheet: Sheet, instrument: Instrument, steps: list[str]) -> Iterator[Note]:
    chords = sheet.chords.replace("|", " ").split() or [""]

    def late(index: int) -> float:
        return sheet.swing * (index % 2)

    for index, step in enumerate(steps):
        if step in (".", "-"):
            continue
        end = index + 1
        while end < len(steps) and steps[end] == "-":
            end += 1
        chord = chords[index * len(chords) // len(steps)]
        yield Note(
            instrument,
            tuple(_pitch(name, instrument, chord) for name in step.split("+")),
            (index + late(index)) * sheet.step,
            (end - index + late(end) - late(index)) * sheet.step * instrument.gate,
        )


def arrange(sheet: Sheet) -> Score:
    parts = {name: steps.replace("|", " ").split() for name, steps in sheet.parts.items()}
    length = max(map(len, parts.values()))
    notes: list[Note] = []
    for name, steps in parts.items():
        repeats, left_over = divmod(length, len(steps))
        if left_over:
            raise ValueError(f"the {len(steps)} steps of {name} do not go into {length}")
        notes += _notes(sheet, _instruments()[name], steps * repeats)
    return Score(notes, length * sheet.step, sheet.loudness)


def effect_sheets() -> dict[str, Sheet]:
    return _read("effects", dict[str, Sheet])


def tune_sheet(name: str) -> Sheet:
    return _read(f"tunes/{name}", Sheet)
