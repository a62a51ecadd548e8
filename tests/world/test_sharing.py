import base64
import json
import random
import textwrap
import zlib
from pathlib import Path

import jsonschema
import pytest
from msgspec.structs import replace

from game.world.catalogue import built_in_levels, find_level
from game.world.files.share import level_from_code, levels_from_codes, share_code
from game.world.level import LevelError
from game.world.reading import read_level
from game.world.schema import schema_text
from tests.plain_rules import random_level

BILLY = read_level(find_level("billy"))
CODE = share_code(BILLY)


def test_any_level_comes_back_from_its_code_inside_a_quoted_mail():
    rng = random.Random(0)
    for _ in range(100):
        level = replace(random_level(rng), name="=南瓜 ../x")
        lines = textwrap.wrap(share_code(level), rng.randint(3, 70))
        mail = "Try this: " + "\u200b\r\n> ".join(lines) + "\n\nSee you: soon"
        assert level_from_code(mail) == level_from_code(share_code(level)) == level


def test_a_changed_or_missing_letter_never_gives_another_level():
    for at in range(len(CODE) - 1):
        for damaged in (CODE[:at], CODE[:at] + CODE[at + 1 :], f"{CODE[:at]}q{CODE[at + 1 :]}"):
            try:
                assert level_from_code(damaged) == BILLY
            except LevelError as error:
                assert str(error).startswith("share code: ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "none found"),
        (CODE[:-9], "cut short|checksum"),
        (CODE.replace("TOR1", "TOR2"), "newer"),
        ("TOR1:" + "A" * 2**21, "limit of 2 MB"),
        ("TOR1:" + base64.b64encode(zlib.compress(b" " * 2**24)).decode(), "limit of 1 MB"),
    ],
    ids=range(5),
)
def test_a_bad_code_is_refused_by_name(text, cause):
    with pytest.raises(LevelError, match=cause):
        level_from_code(text)


def test_the_published_schema_is_the_models_and_accepts_the_built_in_levels():
    published = (Path(__file__).parents[2] / "docs/level.schema.json").read_text("utf-8")
    assert published == schema_text(), "run: python -m game.world.schema > docs/level.schema.json"
    validator = jsonschema.Draft202012Validator(json.loads(published))
    for level in built_in_levels():
        validator.validate(json.loads(level.path.read_bytes()))
    assert not validator.is_valid({"grid": ["SE"], "discout": 1})
    assert not validator.is_valid({"grid": ["SE"], "slip": 2})


def test_every_code_in_a_message_is_found_once():
    rng = random.Random(1)
    for _ in range(50):
        levels = [replace(random_level(rng), name=f"L{n}") for n in range(rng.randint(1, 4))]
        codes = rng.choice(["", " ", "\nand: "]).join(map(share_code, [*levels, levels[0]]))
        mail = "TRACTOR 2: codes start with TOR1: see " + "\n> ".join(
            textwrap.wrap(codes, rng.randint(3, 70))
        )
        assert levels_from_codes(mail) == levels


@pytest.mark.parametrize("bad", [CODE[:40], CODE.replace("TOR1", "TOR2"), CODE.replace(":e", ":")])
def test_a_bad_code_beside_a_good_one_is_reported(bad):
    for step in (1, -1):
        text = "\n".join([CODE, bad][::step])
        good, error = levels_from_codes(text)[::step]
        assert (good, type(error)) == (BILLY, LevelError)
        with pytest.raises(LevelError, match="2 codes"):
            level_from_code(text)


def test_too_many_codes_are_refused():
    (error,) = levels_from_codes(CODE * 51)
    assert "limit of 50" in str(error)
