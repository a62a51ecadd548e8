import gzip
import json
import signal
import struct
from pathlib import Path

import numpy as np
import pytest

from game.learn.board_games.four_in_a_row import NTuplePlayer
from game.store.four_in_a_row import load_player

KEPT = Path(__file__).parent.parent / "fixtures" / "brain-1.four"


@pytest.fixture
def four(cli):
    def run(*words):
        status, out, _ = cli("four-in-a-row", "--json", *words)
        assert status == 0
        return json.loads(out)

    return run


def test_a_saved_brain_is_whole_and_plays_the_same(four, tmp_path):
    path, positions = tmp_path / "a.four", ["--position", "-", "33", "010101", "000000"]
    trained = four("--games", 40, "--seed", 5, "--save", path, *positions)
    same = NTuplePlayer(5)
    same.train(40)
    assert np.array_equal(load_player(path).weights, same.weights)
    loaded = four("--brain", path, *positions)
    assert (loaded["moves"], loaded["values"]) == (trained["moves"], trained["values"])
    assert (loaded["games"], loaded["moves"][2], loaded["values"][3][0]) == (40, 0, None)
    assert four("--brain", path, "--games", 2, "--save", path)["games"] == 42
    assert load_player(path).games == 42


def test_a_brain_of_format_1_means_what_it_did(four):
    values = four("--brain", KEPT, "--position", "3324")["values"][0]
    assert values == pytest.approx(
        [0.0491, 0.0494, 0.084, -0.0385, 0.0821, 0.0488, 0.0497], abs=1e-4
    )


def test_the_report_names_the_move_and_a_full_column(cli):
    _, out, _ = cli("four-in-a-row", "--games", 0, "--position", "333333")
    assert out.splitlines()[-1].split() == ["333333", "2", *["0.00"] * 3, "full", *["0.00"] * 3]


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("37", "'7' is no column"),
        ("3,4", "',' is no column"),
        ("٣", "is no column"),
        ("0000000", "column 0 is full at move 7"),
        ("0101010", "over after move 7"),
        ("01010102", "over after move 7"),
    ],
)
def test_a_position_with_no_move_is_refused_before_any_training(cli, position, reason):
    status, _, err = cli("four-in-a-row", "--position", position)
    assert status == 2 and reason in err


def repacked(change):
    return lambda content: gzip.compress(change(gzip.decompress(content)), 1)


DAMAGE = {
    "empty": lambda content: b"",
    "text": lambda content: b"{}",
    "cut short": lambda content: content[:-9],
    "wrong sum": lambda content: content[:-8] + bytes(4) + content[-4:],
    "another gzip": repacked(lambda raw: b"x" + raw[1:]),
    "too few weights": repacked(lambda raw: raw[:-4]),
    "too many weights": repacked(lambda raw: raw + bytes(4)),
    "huge weight": repacked(lambda raw: raw[:-4] + struct.pack("<i", 2**31 - 1)),
    "hugely negative weight": repacked(lambda raw: raw[:-4] + struct.pack("<i", -(2**31))),
    "too many games": repacked(lambda raw: raw[:24] + b"\xff" * 8 + raw[32:]),
    "newer": repacked(lambda raw: raw[:8] + b"\2" + raw[9:]),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_an_unsound_brain_is_refused_in_one_line(cli, tmp_path, damage):
    (path := tmp_path / "a.four").write_bytes(DAMAGE[damage](KEPT.read_bytes()))
    status, out, err = cli("four-in-a-row", "--brain", path, "--position", "-")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert ("too new" if damage == "newer" else "damaged") in err


def test_it_replaces_no_other_kind_of_file(cli, tmp_path):
    (path := tmp_path / "essay.txt").write_text("mine")
    assert cli("four-in-a-row", "--save", path)[0] == 2
    assert path.read_text() == "mine"


def test_ctrl_c_saves_what_was_learned_so_far(four, monkeypatch, tmp_path):
    monkeypatch.setattr("game.learn.engines.turbo._loaded", {})
    monkeypatch.setenv("TRICK_OR_RETREAT_TURBO", "0")
    train = NTuplePlayer.train

    def interrupted(player, games):
        signal.raise_signal(signal.SIGINT)
        train(player, games)

    monkeypatch.setattr(NTuplePlayer, "train", interrupted)
    result = four("--save", tmp_path / "a.four")
    assert result["interrupted"]
    assert load_player(tmp_path / "a.four").games == result["games"] > 0
