"""The end of a run, and the initials if it has made the table."""

from pygame import Surface

from game.play.endless import recipe_of
from game.scenes.endless.initials import InitialsPad
from game.scenes.endless.panels import backdrop
from game.scenes.endless.session import EndlessSession
from game.store.high_scores import PLACES
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.heroes import Pose, hero_sprite
from game.ui.input.events import DIRECTIONS, Command, InputEvent, Typed
from game.ui.layout import STAGE, centred, rows
from game.ui.scene import Pop, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls, ControlScene
from game.ui.widgets.panels import draw_panel, panel_inside
from game.world.numerals import counted

_WIDTH, _TITLE, _SUMMARY, _NEWS, _PAD, _BUTTON, _GAP = 340, 56, 56, 14, 138, 20, 6


class GameOver(ControlScene):
    tune = "title"
    idle = True
    about = "Type up to three initials, or pick them from the board. They go beside your total."

    def __init__(self, session: EndlessSession) -> None:
        self._session, self._place = session, session.place
        self._clock = 0.0
        sound, foot_height = session.context.sound, _PAD if self._place else _BUTTON
        height = _SUMMARY + _NEWS + foot_height + 6 * _GAP
        self._rect = centred(_WIDTH, height).move(0, _TITLE // 2)
        inside = panel_inside(self._rect).inflate(-2 * _GAP, -2 * _GAP)
        self._summary, self._news, foot = rows(inside, _SUMMARY, _NEWS, None, gap=_GAP)
        self._pad = None
        if self._place:
            self._pad = InitialsPad(sound, foot, session.table.value.initials, Pop)
            self.controls = self._pad.controls
            sound.play("medal")
        else:
            self.controls = Controls(sound, [Button("High scores", Pop, foot)])

    @property
    def typing(self) -> bool:
        return self._pad is not None

    def shortcuts(self) -> list[Shortcut]:
        if not self._pad:
            return [Shortcut(Command.CONFIRM, "High scores")]
        return [
            Shortcut(DIRECTIONS, "Select"),
            Shortcut(Command.CONFIRM, "Choose"),
            Shortcut(("backspace", "pad x"), "Rub out", self._pad.rub_out),
            Shortcut(Command.BACK, "Done", Pop),
        ]

    def handle(self, event: InputEvent) -> Transition:
        if self._pad and isinstance(event, Typed):
            self._pad.type(event.text)
            return None
        return super().handle(event)

    def update(self, dt: float) -> None:
        self._clock += dt

    def removed(self) -> None:
        if self._pad:
            self._session.save(self._pad.initials)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(backdrop())
        pos = (STAGE.centerx, self._rect.y - _TITLE // 2 + 3)
        draw_text(canvas, "GAME OVER", pos, palette.BAD, anchor="center", scale=4, outline=True)
        draw_panel(canvas, self._rect, edge=palette.GOLD if self._place else palette.EDGE)
        self._draw_summary(canvas)
        ink = palette.GOOD if self._place else palette.TEXT_DIM
        draw_text(canvas, self._verdict(), self._news.center, ink, anchor="center")
        (self._pad or self.controls).draw(canvas)

    def _draw_summary(self, canvas: Surface) -> None:
        run, rect = self._session.run, self._summary
        total, (x, y) = f"{run.points:,}", rect.midtop
        draw_text(canvas, total, (x, y), palette.GOLD, anchor="midtop", scale=4, shadow=True)
        record = f"{counted(run.cleared, 'win')} in {counted(run.raced, 'stage')}"
        draw_text(canvas, record, rect.midbottom, anchor="midbottom")
        pose: Pose = "cheer" if self._place else "hurt"
        hero = hero_sprite(recipe_of(run.raced).theme, pose=pose, clock=self._clock, scale=3)
        canvas.blit(hero, hero.get_rect(midleft=rect.midleft))
        canvas.blit(hero, hero.get_rect(midright=rect.midright))

    def _verdict(self) -> str:
        table = self._session.table.value.rows
        if self._place:
            news = "A new record!" if self._place == 1 else f"Number {self._place} on the table!"
            return f"{news} Type or pick your initials."
        if len(table) < PLACES:
            return "Win one race to get on the table."
        return f"Beat {table[-1].points:,} to get on the table."
