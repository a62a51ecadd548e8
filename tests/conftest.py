import os

import pytest

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder. No test ever sees the real one."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TRICK_OR_RETREAT_HOME", str(folder))
    return folder


@pytest.fixture
def game(home):
    """The real game on its title screen, with no display."""
    from tests.driver import Driver

    driver = Driver(home)
    yield driver
    driver.stop()
