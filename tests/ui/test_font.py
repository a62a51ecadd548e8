import random
import string

import pygame
import pytest

from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text, text_width, wrap

SYMBOLS = "←↑→↓×·…±−≈≤≥°✓✗★▶◀▲▼∞αγελδτ‘’“”—"
AWKWARD = [
    "",
    "\0",
    "a\nb\r\t",
    "\ud800",
    "🎃\u200d👻\ufe0f",
    "\u0301",
    "日本",
    "שלום",
    "\xad\uffff",
]


def ink(text, **style):
    canvas = pygame.Surface((400, 60), pygame.SRCALPHA)
    rect = draw_text(canvas, text, (10, 10), **style)
    return canvas, rect


def pixels(text, **style):
    return pygame.image.tobytes(ink(text, **style)[0], "RGBA")


def test_every_character_has_a_picture_of_its_own():
    characters = string.ascii_letters + string.digits + string.punctuation + SYMBOLS + "éÉЖ🎃 "
    assert len({pixels(character) for character in characters}) == len(characters)


def test_tiny_characters_differ():
    characters = string.digits + string.ascii_uppercase + "+-.%ke?"
    assert len({pixels("1" + character, tiny=True) for character in characters}) == len(characters)


def test_digits_are_equally_wide_so_counters_do_not_jitter():
    assert {text_width(digit) for digit in string.digits} == {5}
    assert {text_width(digit, tiny=True) for digit in string.digits} == {3}


@pytest.mark.parametrize("letter", "HxéÉЖ")
def test_own_and_borrowed_letters_share_a_baseline(letter):
    assert ink(letter)[0].get_bounding_rect().bottom == 18


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_the_rectangle_is_as_wide_as_the_ink(scale):
    canvas, rect = ink("Hungry dog", scale=scale)
    assert rect.contains(canvas.get_bounding_rect())
    assert rect.width == canvas.get_bounding_rect().width == text_width("Hungry dog", scale=scale)


def test_anchor_names_the_point_that_is_placed():
    assert ink("Boo", anchor="midright")[1].midright == (10, 10)


def test_an_accent_typed_separately_joins_its_letter():
    assert pixels("e\u0301") == pixels("é")


def test_text_is_cut_only_when_it_must_be():
    width = text_width("Haunted mansion")
    assert pixels("Haunted mansion", max_width=width) == pixels("Haunted mansion")
    assert pixels("Haunted mansion", max_width=text_width("Haunt…")) == pixels("Haunt…")
    for limit in range(width):
        assert ink("Haunted mansion", max_width=limit)[1].width <= limit


@pytest.mark.parametrize("text", [*AWKWARD, "W" * 10**6], ids=lambda text: ascii(text[:9]))
def test_any_string_stays_inside_its_limits(text):
    for tiny in (False, True):
        assert ink(text, max_width=50, tiny=tiny, outline=True, shadow=True)[1].width <= 50
    box = pygame.Rect(5, 5, 80, 30)
    used = draw_paragraph(pygame.Surface((99, 99)), text, box)
    assert used.width <= box.width and used.height <= box.height


def test_wrapping_loses_nothing_and_fits():
    rng = random.Random(0)
    for _ in range(200):
        text = "".join(rng.choices("Wil.  \n", [9, 9, 9, 2, 2, 2, 1], k=rng.randrange(80)))
        width = rng.randrange(7, 90)
        lines = wrap(text, width)
        assert all(text_width(line) <= width for line in lines)
        assert "".join("".join(lines).split()) == "".join(text.split())


def test_wrapping_keeps_words_whole_and_blank_lines():
    assert wrap("one two three\n\nfour", text_width("one two")) == ["one two", "three", "", "four"]
    used = draw_paragraph(pygame.Surface((99, 99)), "a\n\nb", (0, 0, 99, 99))
    assert used.height == 3 * LINE_HEIGHT


def test_borrowed_letters_survive_a_restart_of_pygame():
    text_width("Щ")
    pygame.quit()
    assert text_width("Ю") > 0
