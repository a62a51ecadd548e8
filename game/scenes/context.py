"""What every scene shares."""

import random
from pathlib import Path

from msgspec.structs import replace

from game.play.race.results import Result, Standing
from game.store.levels import LevelEntry, UserLevels
from game.store.preferences import Preferences
from game.store.progress import CampaignProgress, next_in_campaign, stored_progress
from game.store.records import Stored
from game.ui.audio.sound import Sound
from game.ui.input.bindings import Bindings
from game.ui.input.events import Command
from game.ui.input.translator import Input
from game.ui.widgets.toasts import Toasts
from game.ui.window import Window

SEEDS = 1_000_000


class Context:
    def __init__(self, window: Window, folder: Path, seed: int | None = None) -> None:
        self.window = window
        self.folder = folder
        self.seed = seed
        self.toasts = Toasts()
        self.sound = Sound()
        self.levels = UserLevels(folder)
        self._settings = Stored(folder / "settings.json", Preferences, self.toast)
        self._progress = stored_progress(folder, self.toast)
        self.input = Input(Bindings({}, {}))
        self._apply_settings()

    @property
    def settings(self) -> Preferences:
        return self._settings.value

    def change_settings(self, **changes: object) -> None:
        self._settings.change(lambda settings: replace(settings, **changes))
        self._apply_settings()

    @property
    def progress(self) -> CampaignProgress:
        return self._progress.value

    def record(self, entry: LevelEntry, result: Result) -> None:
        """Keeps whatever is a new best. A level that is in no file keeps nothing."""
        if entry.path:
            self._progress.change(lambda progress: progress.with_result(entry, result))

    def is_open(self, entry: LevelEntry) -> bool:
        return self.settings.unlock_all or self.progress.is_open(entry)

    def standing(self, entry: LevelEntry) -> Standing:
        following, progress = next_in_campaign(entry), self.progress
        locked = following is not None and not self.is_open(following)
        return Standing(progress.best(entry.level).run, locked, progress.worlds_left)

    def toast(self, message: str) -> None:
        self.toasts.add(message)

    def visit_seed(self) -> int:
        """The seed for one visit to a level: the one asked for, or else a fresh one."""
        return random.randrange(SEEDS) if self.seed is None else self.seed

    def key_name(self, command: Command) -> str:
        """What to call the command's key in a sentence, on the device in the player's hands."""
        labels = self.input.bindings.labels
        return (labels(command, pad=self.input.on_pad) or labels(command, pad=False))[0]

    def _apply_settings(self) -> None:
        settings = self.settings
        on = not settings.mute
        self.sound.set_volumes(settings.effects_volume * on, settings.music_volume * on)
        self.window.configure(fullscreen=settings.fullscreen, scanlines=settings.scanlines)
        self.input.bindings = Bindings(settings.keys, settings.buttons)
