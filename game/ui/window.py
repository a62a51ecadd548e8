"""The window: a small canvas, scaled up by a whole number."""

import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import pygame
from pygame._sdl2 import Renderer

from game.ui.layout import HEIGHT, SCREEN, WIDTH

TITLE = "Trick or ReTreat"
SCANLINE_LIGHT = (200, 200, 210)
INVISIBLE_DRIVERS = ("dummy", "offscreen")
SESSION_VARIABLES = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
GRAPHICS_CARDS = ("/dev/dri", "/dev/dxg", "/dev/nvidia0")
NO_DISPLAY = (
    "There is no display to open the game on. These commands need none: "
    "levels, check, solve, train, compare, generate, tictactoe, four-in-a-row and shot."
)
PLAIN_PYGAME = (
    "Plain pygame is installed over pygame-ce. To cure it, run: "
    "pip uninstall -y pygame pygame-ce, then: pip install pygame-ce"
)


class Window:
    """Scenes draw on `canvas`. Raises a one-line OSError where the game cannot open."""

    def __init__(self, *, headless: bool = False) -> None:
        if not getattr(pygame, "IS_CE", False):
            raise OSError(PLAIN_PYGAME)
        if headless:
            os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
        # Asked to look, Wayland's library would print a complaint of its own.
        if sys.platform == "linux" and not any(map(os.environ.get, SESSION_VARIABLES)):
            raise OSError(NO_DISPLAY)
        try:
            pygame.display.init()
        except pygame.error as error:
            raise OSError(NO_DISPLAY) from error
        self._visible = pygame.display.get_driver() not in INVISIBLE_DRIVERS
        # With no display, SDL quietly falls back on a driver that shows nothing.
        if not self._visible and not os.environ.get("SDL_VIDEODRIVER"):
            raise OSError(NO_DISPLAY)
        pygame.display.set_caption(TITLE)
        self._screen = _open_scaled() if self._visible else pygame.display.set_mode(SCREEN.size)
        self.canvas = self._screen.copy()
        self._scanlines: pygame.Surface | None = None
        self._fullscreen = False
        self._shown = b""

    def configure(self, *, fullscreen: bool, scanlines: bool) -> None:
        # A window that the desktop made fullscreen stays so when some other setting changes.
        changed, self._fullscreen = fullscreen != self._fullscreen, fullscreen
        if self._visible and changed and fullscreen != pygame.display.is_fullscreen():
            # Some window systems have no fullscreen, and others warn that it takes a new window.
            with suppress(pygame.error), warnings.catch_warnings(action="ignore"):
                pygame.display.toggle_fullscreen()
        self._scanlines = _scanlines() if scanlines else None
        self.expose()

    def expose(self) -> None:
        """The window needs painting even if the picture is the same."""
        self._shown = b""
        if self._visible:
            _scale_by_a_whole_number()

    def present(self) -> None:
        # Scaling up can cost far more than noticing that nothing moved.
        pixels = self.canvas.get_buffer().raw
        if pixels == self._shown:
            return
        self._shown = pixels
        self._screen.blit(self.canvas)
        if self._scanlines:
            self._screen.blit(self._scanlines, special_flags=pygame.BLEND_RGB_MULT)
        pygame.display.flip()


def _open_scaled() -> pygame.Surface:
    flags = pygame.SCALED | pygame.RESIZABLE
    on_x11 = pygame.display.get_driver() == "x11"
    no_card = on_x11 and not any(Path(device).exists() for device in GRAPHICS_CARDS)
    if no_card:
        # Emulated OpenGL takes three times the processor, and 90 MB more, than plain scaling.
        os.environ.setdefault("SDL_RENDER_DRIVER", "software")
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    with warnings.catch_warnings(action="ignore"):  # pygame warns of a software renderer.
        try:
            return pygame.display.set_mode(SCREEN.size, flags, vsync=int(not no_card))
        except pygame.error:
            return pygame.display.set_mode(SCREEN.size, flags)


def _scale_by_a_whole_number() -> None:
    """pygame does so only until the window is maximised or fullscreen."""
    with warnings.catch_warnings(action="ignore"):  # Deprecated, but the only way to the renderer.
        window = pygame.Window.from_display_module()
    renderer, (width, height) = Renderer.from_window(window), window.size
    if scale := min(width // WIDTH, height // HEIGHT):
        renderer.scale = (scale, scale)
        renderer.set_viewport(SCREEN.move_to(center=(width // scale // 2, height // scale // 2)))


def _scanlines() -> pygame.Surface:
    lines = pygame.Surface(SCREEN.size)
    lines.fill("white")
    for y in range(1, HEIGHT, 2):
        lines.fill(SCANLINE_LIGHT, (0, y, WIDTH, 1))
    return lines
