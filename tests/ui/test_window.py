import pygame
import pytest
from pygame._sdl2 import Renderer

from game.ui import window


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(("size", "scale"), [((1366, 768), 2), ((900, 600), 1)])
def test_the_picture_is_centred_at_a_whole_scale_when_maximised(monkeypatch, size, scale):
    monkeypatch.setattr(window, "INVISIBLE_DRIVERS", ())
    shown = window.Window(headless=True)
    frame = pygame.Window.from_display_module()
    frame.size = size
    renderer = Renderer.from_window(frame)
    renderer.scale = (size[1] / 360,) * 2  # As pygame leaves a maximised window.
    shown.expose()
    assert renderer.scale == (scale, scale)
    assert renderer.get_viewport().center == (size[0] // scale // 2, size[1] // scale // 2)
    pygame.display.quit()
