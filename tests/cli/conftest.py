import json

import pytest

from game.cli.main import main


@pytest.fixture
def cli(capsys):
    """Runs a command, and gives its exit status, stdout and stderr."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def train(cli):
    """Runs a `train` command that must succeed, and gives its report."""

    def run(*words):
        status, out, error = cli("train", *words, "--json")
        assert status == 0, error
        return json.loads(out)

    return run


@pytest.fixture
def level_file(tmp_path):
    """Saves bytes, text or fields as a level file."""

    def save(content, name="level.json"):
        if isinstance(content, dict):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
