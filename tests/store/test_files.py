"""An atomic save treats what it replaces as a plain write would."""

import os

import pytest

from game.store.files import SaveError, remove_abandoned_saves, write_atomic


def test_a_read_only_file_or_a_folder_is_refused(tmp_path):
    path = tmp_path / "level.json"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(SaveError, match="read-only"):
        write_atomic(path, "new")
    with pytest.raises(SaveError, match="a folder"):
        write_atomic(tmp_path, "new")
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name == "nt", reason="links and permissions are POSIX's")
def test_a_link_is_followed_and_a_private_file_stays_private(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomic(link, "new")
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)


def test_what_a_killed_save_left_goes_and_a_running_save_is_left_alone(tmp_path):
    killed, running, mine, deep = paths = [
        tmp_path / name
        for name in (f".{'a' * 16}.tmp", f".{'b' * 16}.tmp", ".notes.tmp", f"a/b/.{'c' * 16}.tmp")
    ]
    deep.parent.mkdir(parents=True)
    for path in paths:
        path.write_text("half")
        if path != running:
            os.utime(path, (1e9, 1e9))
    write_atomic(tmp_path / "level.json", "new")
    assert [path for path in paths if not path.exists()] == [killed]
    remove_abandoned_saves(tmp_path, depth=2)
    assert [path for path in paths if path.exists()] == [running, mine]
