"""The two ways into the game from the command line: playing it, and taking its picture."""

import io
import time
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.scenes import routes
from game.scenes.app import FRAME_RATE, App
from game.scenes.context import Context
from game.scenes.loading import Refusal
from game.scenes.menu import TitleMenu
from game.store.files import data_folder
from game.store.levels import LevelEntry
from game.ui.art.sprites import sprite
from game.ui.window import Window
from game.world.level import LevelError

if TYPE_CHECKING:
    from game.learn.settings import Settings


def start(
    window: Window,
    seed: int | None,
    mode: str,
    entry: LevelEntry | None,
    brain: Path | None = None,
    agent: "Settings | None" = None,
) -> App:
    """The title menu, and on top of it the level's screen if there is a level."""
    pygame.display.set_icon(sprite("icon"))
    context = Context(window, data_folder(), seed)
    app = App(context, TitleMenu(context))
    if entry:
        app.stack.append(routes.open_level(context, mode, entry, brain, agent))
    return app


def take_picture(app: App, scale: int) -> bytes:
    """Runs the game until its screen has something to show, and gives that as a PNG."""
    try:
        while not app.scene.ready:
            app.step(1 / FRAME_RATE)
            app.apply(app.scene.posed())
            time.sleep(0.001)  # The scene may be waiting for a job.
        if isinstance(app.scene, Refusal):
            raise LevelError(app.scene.text)
        app.draw()
        picture = io.BytesIO()
        pygame.image.save(
            pygame.transform.scale_by(app.context.window.canvas, scale), picture, "png"
        )
        return picture.getvalue()
    finally:
        for scene in app.stack:
            scene.removed()
        pygame.quit()
