"""The sums counted up, who won and why, the medal, and what to do next."""

from collections.abc import Mapping, Sequence

from pygame import Rect, Surface

from game.play.race.race import Race
from game.play.race.racer import Source
from game.play.race.results import MEDALS
from game.play.race.setup import Face
from game.play.race.verdict import verdict
from game.scenes.context import Context
from game.scenes.race.arena import Arena
from game.scenes.race.hud import medal_sprite, portrait
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_text, scale_to_fit, wrap
from game.ui.art.heroes import Pose, hero_sprite
from game.ui.art.sprites import looped, sprite
from game.ui.input.events import Command, InputEvent, clicked, command_of
from game.ui.layout import GAP, STAGE, centred, columns, rows
from game.ui.scene import Action, Shortcut, Transition
from game.ui.widgets.controls import Button, Controls, ControlScene
from game.ui.widgets.panels import dim, draw_panel, draw_well, panel_inside

_WIDTH, _MEDAL_WIDTH = 480, 150
_HEAD, _ROW, _WHY, _BUTTONS = 40, 12, 18, 20
_NAMES, _TOTAL, _COLUMN = 14, 26, 108
_LEAST_ROWS = 5
_LINE_SECONDS, _MEDAL_SECONDS = 0.28, 0.7


class ResultScene(ControlScene):
    """The first of the `choices` starts selected. `news` goes under the medal."""

    def __init__(
        self,
        context: Context,
        race: Race,
        rival: Face,
        choices: Mapping[str, Action],
        *,
        news: Sequence[str] = (),
        shortcuts: Sequence[Shortcut] = (),
    ) -> None:
        self._context, self.race, self._rival = context, race, rival
        self._news, self._shortcuts = news, shortcuts
        self._why = verdict(race, rival.name)
        yours, theirs = race.player.sums(), race.rival.sums()
        self._lines = [(s, yours[s], theirs[s]) for s in Source if yours[s] or theirs[s]]
        self._backdrop = _backdrop(race, rival)
        least_rows = _LEAST_ROWS + bool(race.course.found)  # The medal has a line more.
        table_height = _NAMES + max(len(self._lines), least_rows) * _ROW + _TOTAL + 2 * GAP
        self._rect = centred(_WIDTH, _HEAD + _WHY + table_height + _BUTTONS + 8 * GAP)
        inside = panel_inside(self._rect).inflate(-GAP, -GAP)
        self._head, self._why_rect, middle, foot = rows(inside, _HEAD, _WHY, None, _BUTTONS)
        self._table, self._medal = columns(middle, None, _MEDAL_WIDTH)
        places = columns(foot, *[None] * len(choices))
        buttons = [
            Button(*choice, place) for choice, place in zip(choices.items(), places, strict=True)
        ]
        self.controls = Controls(context.sound, buttons)
        self._clock = 0.0
        self._counted_at = len(self._lines) * _LINE_SECONDS

    @property
    def counted(self) -> bool:
        return self._clock > self._counted_at

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut(Command.CONFIRM, "Choose" if self.counted else "Skip"), *self._shortcuts]

    def handle(self, event: InputEvent) -> Transition:
        if self.counted:
            return super().handle(event)
        if clicked(event) or command_of(event) is Command.CONFIRM:
            self.update(self._counted_at + 1e-6 - self._clock)
        return None

    def update(self, dt: float) -> None:
        before, sound = self._clock, self._context.sound
        self._clock += dt
        if not self.counted:
            sound.play("tally")
        elif before <= self._counted_at:
            sound.play("win" if self.race.won else "lose")
        elif self.race.medal and before <= self._counted_at + _MEDAL_SECONDS < self._clock:
            sound.play("medal")

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self._backdrop)
        won = self.race.won
        edge = (palette.GOLD if won else palette.RIVAL) if self.counted else palette.EDGE
        draw_panel(canvas, self._rect, edge=edge)
        self._draw_head(canvas)
        self._draw_sums(canvas, draw_well(canvas, self._table).inflate(-4 * GAP, -2 * GAP))
        medal = draw_well(canvas, self._medal)
        if self.counted:
            draw_text(canvas, self._why, self._why_rect.center, palette.CREAM, anchor="center")
            self._draw_medal(canvas, medal)
            self.controls.draw(canvas)

    def _draw_head(self, canvas: Surface) -> None:
        race, head = self.race, self._head
        words, colour = "AND THE WINNER IS…", palette.TEXT_DIM
        pose: Pose = "stand"
        if self.counted and race.won:
            words, colour, pose = "YOU WIN!", palette.GOLD, "cheer"
        elif self.counted:
            words = f"{self._rival.name.upper()} WINS" if race.rival.finished else "TIME UP"
            colour, pose = palette.RIVAL, "hurt"
        scale = 3 if self.counted else 2
        draw_text(canvas, words, head.center, colour, anchor="center", scale=scale, shadow=True)
        hero = hero_sprite(race.course.level.theme, pose=pose, clock=self._clock, scale=2)
        canvas.blit(hero, hero.get_rect(midleft=head.move(12, 0).midleft))
        picture = portrait(self._rival.portrait)
        hop = 3 * (self.counted and not race.won and int(self._clock * 5) % 2)
        canvas.blit(picture, picture.get_rect(midright=head.move(-12, -hop).midright))

    def _draw_sums(self, canvas: Surface, rect: Rect) -> None:
        race, show = self.race, self.race.course.show
        edges = (rect.right - _COLUMN, rect.right)
        names = (("YOU", palette.YOU), (self._rival.name.upper(), palette.RIVAL))
        totals = [0.0, 0.0]
        for number, (source, *points) in enumerate(self._lines):
            share = min(self._clock / _LINE_SECONDS - number, 1)
            if share <= 0:
                break
            y = rect.y + _NAMES + number * _ROW
            draw_text(canvas, source.value, (rect.x, y), palette.TEXT_DIM)
            for side, x in enumerate(edges):
                so_far = points[side] * share
                totals[side] += so_far
                plain = source is Source.BONUS or not points[side]
                ink = palette.TEXT if plain else palette.GOOD if so_far > 0 else palette.BAD
                text = show(so_far, signed=source is not Source.BONUS)
                draw_text(canvas, text, (x, y), ink, anchor="topright")
        foot = rect.bottom - _TOTAL + GAP
        canvas.fill(palette.PANEL_LIGHT, (rect.x, foot - 1, rect.w, 1))
        draw_text(canvas, "Total", (rect.x, foot + 8))
        racers = (race.player, race.rival)
        for x, (name, colour), total, racer in zip(edges, names, totals, racers, strict=True):
            draw_text(canvas, name, (x, rect.y), colour, anchor="topright")
            text = show(total)
            if self.counted:
                text = show(racer.score) if racer.finished else "Time up"
            pos, scale = (x, foot + 13), scale_to_fit(text, _COLUMN - 2 * GAP)
            draw_text(canvas, text, pos, colour, anchor="midright", scale=scale, shadow=True)

    def _draw_medal(self, canvas: Surface, rect: Rect) -> None:
        race, course = self.race, self.race.course
        medal, (x, y) = race.medal, rect.midtop
        age = self._clock - self._counted_at
        drop = round(14 * max(0.0, 1 - age / 0.25) ** 2)
        picture = medal_sprite(medal, 2)
        place = canvas.blit(picture, picture.get_rect(midtop=(x, y + 6 - drop)))
        for side in (-1, 1) if medal else ():
            sparkle = sprite(looped("sparkle", self._clock + side / 5))
            canvas.blit(sparkle, sparkle.get_rect(center=(x + 30 * side, place.centery)))
        title = f"{MEDALS[medal].capitalize()} medal" if medal else "No medal"
        lines = [(title, palette.GOLD if medal else palette.TEXT)]
        if medal < len(course.medals):
            needs = f"{MEDALS[medal + 1].capitalize()} needs {course.show(course.medals[medal])}"
            lines.append((needs, palette.TEXT_DIM))
        elif course.found:
            beaten = round(race.player.score - course.best, course.digits) > 0
            lines += [("You beat the best found!", palette.GOLD)] * beaten
        if course.found:
            lines.append((f"{course.best_name} {course.show(course.best)}", palette.TEXT_DIM))
        lines += [(line, palette.GOOD) for news in self._news for line in wrap(news, rect.w - GAP)]
        for number, (line, colour) in enumerate(lines):
            draw_text(
                canvas, line, (x, y + 42 + number * (LINE_HEIGHT + 2)), colour, anchor="midtop"
            )


def _backdrop(race: Race, rival: Face) -> Surface:
    backdrop = Surface(STAGE.size)
    arena = Arena(race, rival.name, None, STAGE)
    arena.view.draw_terrain(backdrop)
    arena.you.draw_world(backdrop, arena.view)
    dim(backdrop)
    return backdrop
