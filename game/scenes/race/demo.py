"""The race that the title screen plays when it is left alone."""

import random

from pygame import Surface

from game.play.race.controllers import Paced
from game.play.race.course import build_course
from game.play.race.rivals import mistake_rate_of, pace_of
from game.play.race.setup import RaceSetup
from game.play.race.training import RivalTraining
from game.scenes.context import Context
from game.scenes.race.arena import BOARD
from game.scenes.race.scene import RaceScene
from game.store.levels import LevelEntry, built_in_entry, open_entry
from game.store.progress import WORLDS, campaign
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.input.events import Command, InputEvent, PointerDown, Press
from game.ui.layout import GAP, centred
from game.ui.scene import Pop, Shortcut, Transition
from game.ui.widgets.panels import draw_panel
from game.world.compile import compile_level

# The stand-in for the player is as good as this rival, so that the lead changes hands.
_RIVAL = 2
_SKIPPED_OPENERS = ("-01", "-02")


def prepare_demo(seed: int) -> tuple[LevelEntry, RivalTraining]:
    levels = [level for level in campaign(*WORLDS) if not level.name.endswith(_SKIPPED_OPENERS)]
    entry = built_in_entry(random.Random(seed).choice(levels)) if levels else open_entry("mansion")
    return entry, RivalTraining(build_course(compile_level(entry.level)))


class Demo(RaceScene):
    def __init__(
        self, context: Context, entry: LevelEntry, training: RivalTraining, dice: int
    ) -> None:
        course = training.course
        setup = RaceSetup(entry.title, training, _RIVAL, dice)
        pace, mistake_rate = pace_of(course, _RIVAL), mistake_rate_of(course, _RIVAL)
        autopilot = Paced(course.solution.optimal, pace, mistake_rate, dice + 1)
        super().__init__(context, setup, lambda race: Pop(), autopilot=autopilot)

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(Command.CONFIRM, "Play", Pop)]

    def handle(self, event: InputEvent) -> Transition:
        return Pop() if isinstance(event, Press | PointerDown) else None

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        steady = not self.context.settings.shake
        if not self.countdown.running:
            sign = draw_panel(canvas, centred(150, 26).move_to(bottom=BOARD.bottom - GAP))
            colour = palette.GOLD if steady or self.arena.you.clock % 1 < 0.6 else palette.RUST
            draw_text(canvas, "DEMO · PRESS ANY KEY", sign.center, colour, anchor="center")
