"""Commands in a shell's pipelines, with real pipes and closed streams."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the shell is POSIX's")


@pytest.fixture
def shell(tmp_path):
    """Runs a line that starts with one of our commands."""

    def run(line, **streams):
        return subprocess.run(
            f"{shlex.quote(sys.executable)} -m game {line}",
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
            timeout=60,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        )

    return run


@pytest.fixture
def unread_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_changes_no_status(shell, unread_pipe, monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    assert shell("check dog missing.json", stdout=unread_pipe, stderr=unread_pipe).returncode == 1
    for line in ("solve dog", "--help", "generate --out /dev/stdout"):
        result = shell(line, stdout=unread_pipe)
        assert (result.returncode, b"Error" in result.stderr) == (0, False)


def test_a_closed_stream_is_no_error(shell):
    result = shell("solve dog >&-")
    assert (result.returncode, result.stderr) == (0, b"")
    result = shell("check dog missing.json --json 2>&-")
    assert (result.returncode, json.loads(result.stdout)["ok"]) == (1, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="only Linux has it")
def test_output_lost_to_a_full_disk_is_a_failure(shell):
    result = shell("levels > /dev/full")
    assert (result.returncode, result.stderr) == (1, b"No space left on device\n")


def test_standard_output_gets_the_file_and_nothing_else(shell, tmp_path):
    level = shell("generate").stdout
    assert shell("generate --out /dev/stdout | cat").stdout == level
    (tmp_path / "log").write_bytes(b"before\n")
    shell("generate --out /dev/stdout >> log")
    assert (tmp_path / "log").read_bytes() == b"before\n" + level
    picture = shell("shot dog --out /dev/stdout").stdout
    assert (picture[:4], picture[-8:-4]) == (b"\x89PNG", b"IEND")
    assert shell("generate --json --out /dev/stdout").returncode == 2
    assert shell("generate --json --out /dev/null > /dev/null").returncode == 0


def test_a_named_pipe_is_written_to_and_stays_a_pipe(shell, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert json.loads(shell("generate --out pipe > /dev/null & cat pipe; wait").stdout)["grid"]
    assert (tmp_path / "pipe").is_fifo()
