"""A state as one whole number, its *code*. No other module knows which bit is which."""

from typing import Any, NamedTuple

from game.world.level import Cell, Level
from game.world.tiles import TileEffect

# One code, which may be longer than 64 bits, or an array of codes that are not.
Code = Any

# Every bit is set, so it stays the same whatever else is added to the code.
ENDED = -1

_CELL_BITS = 14


class Situation(NamedTuple):
    """All of a state but its cell: one slice of the states, which one board can show."""

    taken: frozenset[Cell] = frozenset()
    has_key: bool = False
    tick: int = 0


class StateLayout:
    """From the lowest bit: the cell as `y * width + x`, the tick, the key, and a bit a treat."""

    def __init__(self, level: Level) -> None:
        self.period = level.period
        self.treat_cells = tuple(level.find(TileEffect.GIVES_TREAT))
        self._treat_bits = {cell: 1 << number for number, cell in enumerate(self.treat_cells)}
        tick_bits = (self.period - 1).bit_length()
        self._tick_mask, self._key_shift = (1 << tick_bits) - 1, _CELL_BITS + tick_bits

    def pack(self, cell: Code = 0, tick: Code = 0, key: Code = 0, treats: Code = 0) -> Code:
        """Bit n of `treats` says that the nth of `treat_cells` is taken."""
        return cell | tick << _CELL_BITS | (key | treats << 1) << self._key_shift

    def unpack(self, code: Code) -> tuple[Code, Code, Code, Code]:
        held = code >> self._key_shift
        return self.cell(code), code >> _CELL_BITS & self._tick_mask, held & 1, held >> 1

    @staticmethod
    def cell(code: Code) -> Code:
        return code & (1 << _CELL_BITS) - 1

    def situation_of(self, code: int) -> Situation:
        _, tick, key, treats = self.unpack(code)
        taken = frozenset(cell for cell, bit in self._treat_bits.items() if treats & bit)
        return Situation(taken, bool(key), tick)

    def codes_in(self, situation: Situation) -> range:
        """By cell, the codes of one slice. None, if the level has no such treats or tick."""
        taken, has_key, tick = situation
        if not (taken <= self._treat_bits.keys() and 0 <= tick < self.period):
            return range(0)
        first = self.pack(0, tick, int(has_key), sum(self._treat_bits[cell] for cell in taken))
        return range(first, first + (1 << _CELL_BITS))
