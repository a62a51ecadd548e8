import random

import pytest

from game.world.numerals import short, signed


@pytest.mark.parametrize(
    ("number", "digits", "text"),
    [
        (0, 3, "0"),
        (-0.0, 3, "0"),
        (100, 3, "100"),
        (-0.04, 3, "-0.04"),
        (0.7456, 3, "0.746"),
        (0.7456, 2, "0.75"),
        (123, 2, "123"),
        (996, 2, "996"),
        (999.7, 2, "1k"),
        (12_345, 3, "12.3k"),
        (999_999, 3, "1M"),
        (1_200_000, 3, "1.2M"),
        (3e-7, 3, "3e-7"),
        (1.5e300, 3, "1.5e300"),
        (float("-inf"), 3, "-inf"),
        (float("nan"), 3, "?"),
        (None, 3, "?"),
    ],
)
def test_short(number, digits, text):
    assert short(number, digits) == text


def test_it_reads_back_close_to_the_number():
    rng = random.Random(0)
    for _ in range(2000):
        number = rng.choice([-1, 1]) * 10 ** rng.uniform(-9, 18)
        text = short(number)
        read = float(text.translate({ord(s): f"e{3 * n}" for n, s in enumerate("kMGT", 1)}))
        assert read == pytest.approx(number, rel=0.005, abs=0.0005)
        assert read != 0 and len(text) <= 8


def test_signed_never_shows_a_negative_zero():
    assert [signed(number) for number in (0.984, -1, -0.001)] == ["+0.98", "-1.00", "0.00"]
