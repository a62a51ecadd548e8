"""A level as a short code that survives chat and mail."""

import base64
import re
import zlib
from itertools import pairwise

import msgspec

from game.world.files.writing import level_fields
from game.world.level import Level, LevelError
from game.world.reading import MAX_FILE_BYTES, parse_level

CODE_FORMAT = 1
MAX_CODE_CHARS = 2 * MAX_FILE_BYTES
MOST_CODES = 50

_NOT_CODE = r"[^A-Za-z0-9+/:]+"
# zlib's header, "eP" in base64, tells a code from a heading such as "TRACTOR 2:" before it.
_SOUND_START = f"TOR{CODE_FORMAT}:eP"
# A line may break anywhere in a sound start. A newer or damaged one has to look like a code.
_ANY_START = " ?".join(_SOUND_START) + r"|\bTOR[0-9]{1,4}:[^ :]{16}"

# Words that most levels hold, so that codes need not. Codes of format 1 need these exact bytes.
_COMMON_WORDS = (
    b'"author":"hint":"legend":{"tile":"reward":"wind":"strength":"random_walls":"max_steps":'
    b'"random_start":true,"wait":true,"mess_every":"mess_ok":"mess_bad":"treats_needed":'
    b'"patrols":[[["slip":0."discount":0.9"],"rewards":{"step":"exit":"pit":"treat":"ghost":'
    b'{"format":1,"name":"","theme":"lake"yard"lab","grid":["S........","########'
)


def share_code(level: Level) -> str:
    """`TOR1:` and then base64 of the level's deflated JSON, which ends with zlib's checksum."""
    packer = zlib.compressobj(9, zdict=_COMMON_WORDS)
    packed = packer.compress(msgspec.json.encode(level_fields(level))) + packer.flush()
    return f"TOR{CODE_FORMAT}:{base64.b64encode(packed).decode().rstrip('=')}"


def level_from_code(text: str) -> Level:
    """Ignores the message around the code, and the spaces, line breaks and quote marks in it."""
    try:
        return parse_level(_unpack(text), "Shared level")
    except LevelError as error:
        raise error.within("share code") from None


def levels_from_codes(text: str) -> list[Level | LevelError]:
    """For each different code in the text, its level or what is wrong with it."""
    codes = _split(text) if len(text) <= MAX_CODE_CHARS else [text]
    if len(codes) > MOST_CODES:
        return [LevelError(f"that is over the limit of {MOST_CODES} share codes; copy fewer")]
    found: list[Level | LevelError] = []
    for code in codes:
        try:
            if (level := level_from_code(code)) not in found:
                found.append(level)
        except LevelError as error:
            found.append(error)
    return found


def holds_code(text: str) -> bool:
    """Whether the text has what is meant for a code, sound or not."""
    return _find_code(text[:MAX_CODE_CHARS]) is not None


def _split(text: str) -> list[str]:
    """Cuts the text before each code but the first."""
    words = re.sub(_NOT_CODE, " ", text)
    starts = [found.start() for found in re.finditer(_ANY_START, words)]
    return [words[start:end] for start, end in pairwise([0, *starts[1:], len(words)])]


def _find_code(text: str) -> re.Match[str] | None:
    letters = re.sub(_NOT_CODE, "", text)
    start = letters.find(_SOUND_START)
    return re.search(r"TOR([0-9]{1,4}):(.*)", letters[max(start, 0) :])


def _unpack(text: str) -> bytes:
    if len(text) > MAX_CODE_CHARS:
        raise LevelError("the text is over the limit of 2 MB; copy the code alone")
    if (count := len(_split(text))) > 1:
        raise LevelError(f"the text holds {count} codes; copy one at a time")
    found = _find_code(text)
    if not found:
        raise LevelError(f"none found; copy one, which starts with TOR{CODE_FORMAT}:")
    if int(found[1]) > CODE_FORMAT:
        raise LevelError(f"format {found[1]} is newer than this game's; update the game")
    unpacker = zlib.decompressobj(zdict=_COMMON_WORDS)
    letters = found[2].replace(":", "")
    try:
        # Filler completes the last group of four; whatever follows the checksum is not read.
        packed = base64.b64decode(letters + "A" * (-len(letters) % 4))
        raw = unpacker.decompress(packed, MAX_FILE_BYTES + 1)
    except zlib.error:
        raise LevelError("it is damaged, and fails its checksum; copy all of it again") from None
    if len(raw) > MAX_FILE_BYTES:
        raise LevelError("it unpacks to over the limit of 1 MB; ask for a smaller level")
    if not unpacker.eof:
        raise LevelError("it is damaged or cut short; copy all of it again")
    return raw
