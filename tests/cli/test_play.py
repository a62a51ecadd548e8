import pytest


@pytest.mark.parametrize("mode", ["race", "train", "watch"])
@pytest.mark.parametrize("command", ["play", "shot"])
def test_a_refused_level_is_one_line(cli, level_file, tmp_path, command, mode):
    out = ["--out", tmp_path / "level.png"] * (command == "shot")
    status, _, error = cli(command, level_file({"grid": ["S#E"]}), "--mode", mode, *out)
    assert status == 1
    assert len(error.splitlines()) == 1 and "level.json" in error
    assert not (tmp_path / "level.png").exists()


@pytest.mark.parametrize("words", ["--mode race", "billy --mode edit --brain b", "billy --mode x"])
def test_bad_usage(cli, words):
    assert cli("play", *words.split())[0] == 2
