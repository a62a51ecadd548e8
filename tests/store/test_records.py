import errno
import json
import os
import random
import subprocess
import sys
import time

import pytest
from msgspec.structs import replace

from game.store.files import SaveError, write_atomic
from game.store.preferences import Preferences
from game.store.progress import CampaignProgress
from game.store.records import Stored

DAMAGED = [
    b"",
    b'{"format": 1, "mute": tr',
    b"\xff\x00\xfe",
    b"[]",
    b'{"speed": NaN}',
    b'{"speed": 99}',
    b'{"mute": "yes"}',
    b'{"format": "one"}',
    b'{"keys": {"retry": "\\ud800"}}',
    b"[" * 100_000,
]
ADD_MEDALS = """
import sys
from pathlib import Path
from msgspec.structs import replace
from game.store.progress import CampaignProgress
from game.play.race.results import Result
from game.store.records import Stored
progress = Stored(Path(sys.argv[1]), CampaignProgress, print)
input()
for number in range(40):
    medal = {f"{sys.argv[2]}{number}": Result(medal=3)}
    progress.change(lambda old: replace(old, results=old.results | medal))
"""
SAVE_FOR_EVER = """
import sys
from pathlib import Path
from game.store.files import write_atomic
print(flush=True)
while True:
    for letter in b"ab":
        write_atomic(Path(sys.argv[1]), bytes([letter]) * 200_000)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


def mute(settings):
    return replace(settings, mute=True)


def fill_disk(monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


@pytest.mark.parametrize("content", DAMAGED, ids=range(len(DAMAGED)))
def test_a_damaged_file_is_set_aside_and_never_overwritten(path, content):
    warnings = []
    for _ in range(2):
        path.write_bytes(content)
        stored = Stored(path, Preferences, warnings.append)
        assert stored.value == Preferences()
        stored.change(mute)
    kept = list(path.parent.glob("*.bak"))
    assert [file.read_bytes() for file in kept] == [content, content]
    assert all(any(file.name in warning for warning in warnings) for file in kept)
    assert Stored(path, Preferences, pytest.fail).value.mute


def test_damage_while_the_game_runs_loses_nothing_that_it_knew(path):
    stored = Stored(path, Preferences, lambda warning: None)
    stored.change(mute)
    path.write_text("{")
    stored.change(lambda settings: replace(settings, speed=0.5))
    assert Stored(path, Preferences, pytest.fail).value == Preferences(mute=True, speed=0.5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_loads(path, encoding):
    path.write_text('{"format": 1,\r\n"mute": true}', encoding=encoding)
    assert Stored(path, Preferences, pytest.fail).value.mute


def test_a_newer_format_is_left_untouched(path):
    path.write_text(newer := '{"format": 2, "mute": "sometimes"}')
    warnings = []
    stored = Stored(path, Preferences, warnings.append)
    stored.change(mute)
    assert stored.value.mute
    assert path.read_text() == newer
    assert "newer version" in warnings[-1]


def test_a_full_disk_harms_nothing_and_the_change_is_saved_later(path, monkeypatch):
    path.write_text(old := '{"speed": 0.5}')
    warnings = []
    stored = Stored(path, Preferences, warnings.append)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        stored.change(mute)
    assert stored.value.mute
    assert warnings[0].startswith("Cannot save settings.json")
    assert path.read_text() == old
    assert not list(path.parent.glob("*.tmp"))

    stored.change(lambda settings: replace(settings, scanlines=True))
    assert Stored(path, Preferences, pytest.fail).value == Preferences(
        speed=0.5, mute=True, scanlines=True
    )


def test_a_read_only_folder_still_loads(path):
    path.write_text(old := '{"speed": 0.5}')
    path.parent.chmod(0o555)
    try:
        if os.access(path.parent, os.W_OK):
            pytest.skip("this account can write to a read-only folder")
        warnings = []
        stored = Stored(path, Preferences, warnings.append)
        stored.change(mute)
    finally:
        path.parent.chmod(0o755)
    assert stored.value == Preferences(speed=0.5, mute=True)
    assert len(warnings) == 1
    assert path.read_text() == old


def test_a_folder_that_cannot_be_made_is_one_line(path):
    path.write_text("a file, where the folder should be")
    with pytest.raises(SaveError, match=r"^Cannot save level\.json in .*\.$"):
        write_atomic(path / "level.json", "{}")


def test_two_games_at_once_lose_no_medal(tmp_path):
    path = tmp_path / "progress.json"
    games = [
        subprocess.Popen([sys.executable, "-c", ADD_MEDALS, path, name], stdin=subprocess.PIPE)
        for name in "ab"
    ]
    for game in games:
        game.stdin.write(b"\n")
        game.stdin.close()
    assert [game.wait(60) for game in games] == [0, 0]
    assert len(Stored(path, CampaignProgress, pytest.fail).value.results) == 80
    assert json.loads(path.read_bytes())["format"] == 1


def test_killed_at_100_random_moments_the_file_is_whole(path):
    dice, seen = random.Random(0), set()
    path.write_bytes(b"a" * 200_000)
    for _ in range(100):
        command = [sys.executable, "-c", SAVE_FOR_EVER, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as game:
            assert game.stdout.readline()
            time.sleep(dice.uniform(0, 0.008))
            game.kill()
        seen.add(path.read_bytes())
    assert seen == {b"a" * 200_000, b"b" * 200_000}
