"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from game.cli.main import main
from game.learn.solver import solve_level
from game.store.brains import load_brain
from game.world.reading import parse_level

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_source_path_exists(page):
    text = page.read_text("utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    sources = [ROOT / path for path in re.findall(r"`((?:game|tests|assets)/[\w/.]+)`", text)]
    modules = re.findall(r"-m ((?:tests|benchmarks)[\w.]+)", text)
    scripts = [ROOT / f"{name.replace('.', '/')}.py" for name in modules if "NAME" not in name]
    assert [path for path in [*links, *sources, *scripts] if not path.exists()] == []


def test_the_commands_run_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (commands,) = blocks(ROOT / "docs/command-line.md", "sh")
    for line in commands.splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    assert {"cliff.csv", "cliff.png", "pond.png"} <= {path.name for path in tmp_path.iterdir()}


def test_the_python_examples_run_as_written(capsys):
    pytest.importorskip("gymnasium")
    for page in ("gymnasium.md", "command-line.md"):
        for example in blocks(ROOT / "docs" / page, "python"):
            exec(example, {})
    printed = capsys.readouterr().out
    assert printed.startswith("(1, 0) 5.0\n0.801398\n")
    assert "\nUpdate(" in printed


def test_the_page_on_writing_an_agent_leads_to_a_race_against_sarsa(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs/your-own-agent.md"
    (sarsa,) = blocks(page, "python")
    for commands in blocks(page, "sh"):
        for line in commands.splitlines():
            words = shlex.split(line)[1:]
            # The same screen, without a window that would wait to be closed.
            words = ["shot", *words[1:], "--out", "a.png"] if words[0] == "play" else words
            assert main(words) == 0, line
        Path("mine.py").write_text(sarsa)
    assert -20 < load_brain(Path("mine.brain")).greedy_value() < -13, "it keeps off the edge"


@pytest.mark.parametrize("language", ["json", "text"])
def test_the_example_level_can_be_won(language):
    (example,) = blocks(ROOT / "docs/levels.md", language)
    assert solve_level(parse_level(example.encode())).start_value > 0
