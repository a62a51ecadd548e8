"""The rules and the high scores. A run is played over this screen, and ends by returning to it."""

from pygame import Rect, Surface

from game.play.endless import (
    FIRST_STAGES,
    LIVES,
    POINTS_A_MARGIN,
    POINTS_A_MEDAL,
    POINTS_A_STAGE,
)
from game.play.race.rivals import CHARACTERS
from game.scenes.context import Context
from game.scenes.endless.game_over import GameOver
from game.scenes.endless.panels import backdrop, draw_lives
from game.scenes.endless.session import EndlessSession
from game.scenes.endless.stage import next_stage
from game.scenes.endless.table import draw_table
from game.scenes.race.hud import PORTRAIT, portrait
from game.store.high_scores import FILE_NAME, HighScores
from game.store.records import Stored
from game.ui import palette
from game.ui.art.font import draw_paragraph, draw_text
from game.ui.input.events import Command
from game.ui.layout import STAGE, centred, columns, rows
from game.ui.scene import Push, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls, ControlScene
from game.ui.widgets.panels import draw_panel, draw_well, panel_inside

_RULES, _TABLE = columns(centred(592, 268).move_to(bottom=STAGE.bottom - 12), None, 272, gap=12)
_WORDS, _RIVALS, _POINTS, _START = rows(
    panel_inside(_RULES, titled=True).inflate(-8, -6), 44, 72, None, 24, gap=8
)
_PITCH = (
    "One new maze after another, each bigger and faster than the last. "
    "Your rival learns each one before your eyes, in the countdown. "
    "Get out with the higher score to win. "
    f"A lost race costs one of your {LIVES} lives, and there are no retries."
)
_PRIZES = (
    ("A win", f"{POINTS_A_STAGE} × the stage"),
    ("Each point that you win by", f"{POINTS_A_MARGIN}"),
    ("Bronze, silver, gold", ", ".join(str(POINTS_A_MEDAL * medal) for medal in (1, 2, 3))),
)


class Intro(ControlScene):
    tune = "title"
    idle = True
    about = f"{_PITCH} Your total is saved after each win, so leaving early loses none of it."

    def __init__(self, context: Context) -> None:
        self._context = context
        self._table = Stored(context.folder / FILE_NAME, HighScores, context.toast)
        self._session = EndlessSession(context, self._table)
        self._playing = False
        self._last_run = ""
        self.controls = Controls(context.sound, [Button("START", self._start, _START)])

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(Command.CONFIRM, "Start")]

    def _start(self) -> Transition:
        self._playing = True
        return Push(next_stage(self._session))

    def update(self, dt: float) -> Transition:
        if not self._playing:
            return None
        self._playing, ended = False, self._session
        ended.end()
        self._session, self._last_run = EndlessSession(self._context, self._table), ended.id
        return Push(GameOver(ended)) if ended.run.raced else None

    def removed(self) -> None:
        self._session.coming.cancel()

    @property
    def hidden(self) -> bool:
        return self._playing

    def draw(self, canvas: Surface) -> None:
        canvas.blit(backdrop())
        pos = (STAGE.centerx, _RULES.y // 2 + 3)
        title = draw_text(
            canvas, "ENDLESS", pos, palette.ACCENT, anchor="center", scale=4, outline=True
        )
        for x in (title.left - 60, title.right + 60):
            draw_lives(canvas, (x, title.centery - 3), LIVES, scale=2)
        draw_panel(canvas, _RULES, "How far can you get?")
        draw_paragraph(canvas, _PITCH, _WORDS)
        _draw_rivals(canvas)
        _draw_prizes(canvas, draw_well(canvas, _POINTS).inflate(-16, -10))
        self.controls.draw(canvas)
        draw_table(canvas, _TABLE, self._table.value, self._last_run)


def _draw_rivals(canvas: Surface) -> None:
    places = columns(_RIVALS, *[None] * len(CHARACTERS))
    for character, first_stage, place in zip(CHARACTERS, FIRST_STAGES, places, strict=True):
        frame = Rect(0, 0, PORTRAIT + 6, PORTRAIT + 6).move_to(midtop=(place.centerx, place.y + 4))
        draw_well(canvas, frame)
        canvas.blit(portrait(character.portrait), frame.inflate(-6, -6))
        x, y = frame.midbottom
        draw_text(canvas, character.name, (x, y + 3), palette.RIVAL, anchor="midtop")
        draw_text(canvas, f"Stage {first_stage}", (x, y + 14), palette.TEXT_DIM, anchor="midtop")


def _draw_prizes(canvas: Surface, rect: Rect) -> None:
    head, *lines = rows(rect, *[None] * (1 + len(_PRIZES)), gap=0)
    draw_text(canvas, "POINTS", head.center, palette.TEXT_DIM, anchor="center")
    for (deed, points), line in zip(_PRIZES, lines, strict=True):
        draw_text(canvas, deed, line.midleft, anchor="midleft")
        draw_text(canvas, points, line.midright, palette.GOLD, anchor="midright")
