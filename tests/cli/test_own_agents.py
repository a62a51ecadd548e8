"""Agent files, as a student writes them, breaks them and hands them to the command line."""

import inspect
import json
import zipfile
from pathlib import Path

import pytest

from game.learn.agents.registry import AGENTS
from game.store.agent_files import agent_files, starter_agent

STARTER = starter_agent().decode()
UPDATE = "self.q[state][action] += self.alpha * (target - self.q[state][action])"


@pytest.fixture(autouse=True)
def in_a_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("TRICK_OR_RETREAT_TURBO", "0")
    monkeypatch.chdir(tmp_path)


def written(text, name="mine.py"):
    Path(name).write_text(text, "utf-8")
    return name


def line_of(text, part):
    return next(n for n, line in enumerate(text.splitlines(), 1) if part in line)


def test_the_starter_is_listed_learns_the_cliff_and_never_replaces_work(cli, train):
    assert cli("new-agent")[0] == cli("new-agent")[0] == 0
    assert [path.name for path in agent_files()] == ["my_agent-2.py", "my_agent.py"]
    result = train("cliff", "--agent", agent_files()[1], "--episodes", 300)
    assert (result["greedy_value"], result["learned"], result["aids"]) == (-13, True, [])
    assert result["values"][3][0] == pytest.approx(-13, abs=0.1)
    assert cli("new-agent", written("work"))[0] == 2
    assert Path("mine.py").read_text() == "work"


@pytest.mark.parametrize("agent", [name for name in AGENTS if not AGENTS[name].traits.planner])
def test_a_copy_of_one_of_our_files_learns_just_as_ours_does(train, agent):
    copy = written(Path(inspect.getfile(AGENTS[agent])).read_text("utf-8"))
    given = "--alpha", 0.3, "--epsilon", 0.2, "--steps", 1500, "--seed", 4
    ours, theirs = (train("russell-norvig", "--agent", each, *given) for each in (agent, copy))
    same = ["episodes", "exits", "greedy_value"] + ["values"] * (AGENTS[agent].traits.keeps == "Q")
    assert [ours[key] for key in same] == [theirs[key] for key in same]


def test_the_smallest_agent_needs_no_import_and_may_print(train):
    text = """
class Helper: pass
class Tiny:
    def __init__(self, task): self.q = [[0.0] * task.n_actions for _ in range(task.n_states)]
    def act(self, state): print("chatter"); return self.q[state].index(max(self.q[state]))
    def learn(self, s, a, r, after, done):
        assert type(s) is type(a) is type(after) is int and type(done) is bool
        self.q[s][a] = r + max(self.q[after])
    def action_values(self, state): return tuple(self.q[state])
"""
    Path("tiny.py").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert train("cliff", "--agent", "tiny.py", "--steps", 6000)["values"][3][0] == -13


def test_the_seed_fixes_an_agent_that_uses_other_generators(train):
    name = written(STARTER.replace("self.rng.random()", "np.random.random()"))
    runs = [train("cliff", "--agent", name, "--steps", 500)["values"] for _ in range(2)]
    assert runs[0] == runs[1]


def test_one_of_several_classes_is_chosen_by_name(cli, train):
    name = written(STARTER + STARTER.replace("MyAgent", "Idle").replace(UPDATE, "pass"))
    status, _, error = cli("train", "cliff", "--agent", name)
    assert (status, "mine.py:MyAgent" in error) == (1, True)
    assert train("cliff", "--agent", "mine.py:Idle", "--steps", 50)["values"][3][0] == 0


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("self.discount * ahead", "self.gamma * ahead", "gamma", "learn() stopped with Attrib"),
        ("target = reward", "target = = reward", "= =", "Python cannot read this line"),
        ("import numpy as np", "import nothing_known", "nothing_known", "ModuleNotFoundError"),
        ("self.rng = task.rng ", "raise SystemExit ", "SystemExit", "__init__() stopped"),
        ("values = self.q[state]", "input()", "input()", "EOFError"),
        ("values = self.q[state]", "return 4", "def act", "gave 4, which is no action"),
        ("values = self.q[state]", "return -1", "def act", "gave -1"),
        ("values = self.q[state]", "return 1.0", "def act", "gave 1.0"),
        ("values = self.q[state]", "return", "def act", "gave nothing"),
        ("target = reward", "target = np.nan + reward", "def learn", "NaN"),
        ("target = reward", "target = np.inf + reward", "def learn", "inf"),
        ("return self.q[state]", "return self.q[state][:2]", "def action_values", "4 numbers"),
        ("return self.q[state]", "return 0.0", "def action_values", "4 numbers"),
        ("return self.q[state]", "return dict.fromkeys(range(4), 0)", "def action_values", "list"),
        ("def action_values", "def values", "class MyAgent", "no action_values method"),
        ("next_state, terminated)", "next_state)", "def learn", "next_state, terminated)"),
    ],
)
def test_a_fault_gives_the_file_the_line_and_one_sentence(cli, old, new, place, words):
    assert old in STARTER
    text = STARTER.replace(old, new)
    status, out, error = cli("train", "cliff", "--agent", written(text), "--json")
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert error.startswith(f"mine.py, line {line_of(text, place)}: ")
    assert words in error


def test_an_agent_that_never_returns_is_stopped_at_its_line(cli):
    text = STARTER.replace("values = self.q[state]", "while True: pass")
    status, _, error = cli("train", "cliff", "--agent", written(text))
    assert status == 1
    assert error.startswith(f"mine.py, line {line_of(text, 'while True')}: act() has not returned")


@pytest.mark.parametrize(
    ("text", "words"),
    [(None, "cannot be read"), ("", "no class"), ("import os; os._exit(3)", "ended")],
)
def test_a_file_with_no_agent_is_named(cli, text, words):
    status, _, error = cli(
        "train", "cliff", "--agent", "mine.py" if text is None else written(text)
    )
    assert (status, error.startswith("mine.py"), words in error) == (1, True, True)


def test_compare_takes_files_and_stops_at_a_broken_one(cli, train):
    options = "--seeds", 2, "--episodes", 40, "--json"
    status, out, _ = cli("compare", "cliff", "--agents", f"{written(STARTER)},sarsa", *options)
    mine, _ = json.loads(out)["agents"]
    alone = train("cliff", "--agent", "mine.py", "--episodes", 40, "--seed", 1)
    assert (status, mine["agent"], mine["greedy_values"][1]) == (
        0,
        "mine.py",
        alone["greedy_value"],
    )
    status, _, error = cli("compare", "cliff", "--agent", written("1 / 0"), *options)
    assert (status, error.count("\n"), "mine.py, line 1" in error) == (1, 1, True)


def test_a_brain_holds_numbers_and_never_runs_the_file(cli, train, tmp_path):
    written(f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{STARTER}")
    first = train("cliff", "--agent", tmp_path / "mine.py", "--episodes", 300, "--save", "b.brain")
    (tmp_path / "ran").unlink()
    with zipfile.ZipFile("b.brain") as archive:
        assert json.loads(archive.read("brain.json"))["settings"] == {"agent": "mine.py"}

    status, _, error = cli("train", "cliff", "--brain", "b.brain")
    assert (status, "a brain holds only numbers" in error) == (1, True)
    for mode in ("watch", "race", "train"):
        assert cli("shot", "cliff", "--brain", "b.brain", "--mode", mode, "--out", "a.png")[0] == 0
    ours = train("cliff", "--brain", "b.brain", "--agent", "sarsa", "--steps", 0)
    assert not (tmp_path / "ran").exists()
    again = train("cliff", "--brain", "b.brain", "--agent", "mine.py", "--steps", 0)
    assert first["values"] == ours["values"] == again["values"]


@pytest.mark.parametrize("agent", [{"agent": "mine.py"}, {"agent": "sarsa", "file": "mine.py"}])
def test_a_lesson_cannot_name_a_file(cli, level_file, agent):
    written("open('ran', 'w').close()")
    page = {"level": "cliff", "agents": [agent], "text": "x", "tasks": [{"say": "x", "steps": 1}]}
    assert cli("check", level_file({"pages": [page]}))[0] == 1
    assert not Path("ran").exists()
