"""The scores and the lead above the board, and the hero's state and the hint below it."""

import math

import pygame
from pygame import Rect, Surface

from game.play.race.live import LiveRace
from game.play.race.racer import Racer
from game.play.race.results import MEDALS
from game.play.race.setup import Face
from game.scenes.race.arena import BOARD, Arena
from game.ui import palette
from game.ui.art.font import draw_text, scale_to_fit
from game.ui.art.heroes import hero_sprite
from game.ui.art.sprites import sprite
from game.ui.board.hero_status import draw_hero_status
from game.ui.layout import GAP, STAGE, columns
from game.ui.palette import Colour
from game.ui.widgets.panels import draw_bevel, draw_well

TOP = Rect(0, 0, STAGE.w, BOARD.top)
FOOT = Rect(0, BOARD.bottom, STAGE.w, STAGE.bottom - BOARD.bottom)
PORTRAIT = 32
_HURRY_BELOW = 0.15
_SLIDE_RATE = 7.0
_FLASH_SECONDS = 0.9


def portrait(name: str) -> Surface:
    return sprite(name, PORTRAIT // sprite(name).width)


def medal_sprite(medal: int, scale: int = 1) -> Surface:
    return sprite(f"medal_{MEDALS[medal] or 'none'}", scale)


def draw_strip(canvas: Surface, rect: Rect) -> None:
    """A bar from one edge of the screen to the other."""
    canvas.set_clip(rect)
    draw_bevel(canvas, rect.inflate(4, 0), palette.NIGHT)
    canvas.set_clip(None)


class Hud:
    def __init__(self, live: LiveRace, arena: Arena, rival: Face, your_name: str = "YOU") -> None:
        self._live, self._arena, self._rival, self._your_name = live, arena, rival, your_name
        self._race, self._course = live.race, live.race.course
        self.foot_reserved = 0
        """Pixels at the right of the foot that are left for someone else to draw in."""
        self._balance = 0.0
        self._flash = 0.0

    def lead_changed(self) -> None:
        self._flash = _FLASH_SECONDS

    def update(self, dt: float) -> None:
        course, lead = self._course, self._race.lead
        close = course.drain * (3 + course.par / 8) or abs(course.best) / 8 or 1
        target = lead / (abs(lead) + close)
        self._balance += (target - self._balance) * (1 - math.exp(-_SLIDE_RATE * dt))
        self._flash = max(0.0, self._flash - dt)

    def draw(self, canvas: Surface, note: str, beat_seconds: float | None, *, flash: bool) -> None:
        """With no `beat_seconds`, the time left is counted in turns."""
        draw_strip(canvas, TOP)
        you, medal, lead, clock, rival = columns(TOP.inflate(-6, -4), 140, 60, None, 60, 140)
        hero = hero_sprite(self._course.level.theme, scale=2)
        self._draw_racer(canvas, you, self._race.player, self._your_name, hero, palette.YOU)
        picture, name = portrait(self._rival.portrait), self._rival.name.upper()
        self._draw_racer(canvas, rival, self._race.rival, name, picture, palette.RIVAL)
        self._draw_medal(canvas, medal)
        self._draw_lead(canvas, lead, flash=flash)
        if not self._course.is_shift:
            self._draw_reach(canvas, lead.move(0, -1))
        self._draw_clock(canvas, clock, beat_seconds)
        self._draw_foot(canvas, note)

    def _draw_racer(
        self, canvas: Surface, rect: Rect, racer: Racer, name: str, face: Surface, colour: Colour
    ) -> None:
        left = racer is self._race.player
        side, way = ("left", 1) if left else ("right", -1)
        frame = Rect(0, rect.y, PORTRAIT + 2, PORTRAIT + 2).move_to(**{side: getattr(rect, side)})
        canvas.blit(face, draw_well(canvas, frame, colour))
        x, anchor = getattr(rect, side) + way * (frame.w + 5), "top" + side
        name += " · DONE" if racer.out else ""
        draw_text(canvas, name, (x, rect.y + 2), colour, anchor=anchor)
        score = self._course.show(racer.score)
        scale = scale_to_fit(score, rect.w - frame.w - 5)
        draw_text(canvas, score, (x, rect.y + 23), anchor="mid" + side, scale=scale, shadow=True)

    def _draw_medal(self, canvas: Surface, rect: Rect) -> None:
        """The best medal that the best play from here would still earn."""
        course, player = self._course, self._race.player
        medal = course.medals.earned_by(round(player.reach, course.digits))
        ahead = "Estimate" if course.found else "In reach"
        caption = "Medal" if course.is_shift or player.done else ahead
        draw_text(canvas, caption, (rect.centerx, rect.y + 2), palette.TEXT_DIM, anchor="midtop")
        picture = medal_sprite(self._race.medal if player.done else medal)
        canvas.blit(picture, picture.get_rect(midtop=(rect.centerx, rect.y + 15)))

    @property
    def _shown_leader(self) -> int:
        """Nobody while the lead is changing hands, or the words would belie the figures."""
        race, leader = self._race, self._live.leader
        gap = round(race.player.reach - race.rival.prospect, self._course.digits)
        return leader if leader * gap > 0 else 0

    def _draw_lead(self, canvas: Surface, rect: Rect, *, flash: bool) -> None:
        you = "YOU LEAD" if self._your_name == "YOU" else f"{self._your_name} LEADS"
        words, colour = {
            1: (f"◀ {you}", palette.YOU),
            0: ("NECK AND NECK", palette.TEXT_DIM),
            -1: (f"{self._rival.name.upper()} LEADS ▶", palette.RIVAL),
        }[self._shown_leader]
        banner = Rect(rect.x, rect.y + 1, rect.w, 11)
        if self._shown_leader and self._flash and not (flash and int(self._flash * 6) % 2):
            draw_bevel(canvas, banner.inflate(0, 2), colour)
            colour = palette.INK
        draw_text(canvas, words, banner.center, colour, anchor="center")

        bar = draw_well(canvas, Rect(rect.x, rect.y + 15, rect.w, 10), palette.EDGE)
        split = bar.centerx + round(self._balance * bar.w / 2)
        for part, ink in (
            (Rect(bar.x, bar.y, split - bar.x, bar.h), palette.YOU),
            (Rect(split, bar.y, bar.right - split, bar.h), palette.RIVAL),
        ):
            canvas.fill(ink, part)
            canvas.fill(palette.mix(ink, palette.WHITE, 0.5), part.move_to(h=2))
            canvas.fill(palette.mix(ink, palette.INK, 0.3), part.move_to(h=2).move(0, bar.h - 2))
        canvas.fill(palette.INK, (bar.centerx, bar.y, 1, bar.h))
        knob = Rect(0, 0, 5, bar.h + 4).move_to(center=(split, bar.centery))
        canvas.fill(palette.WHITE, knob)
        pygame.draw.rect(canvas, palette.INK, knob, 1)

    def _draw_reach(self, canvas: Surface, rect: Rect) -> None:
        """The two figures behind the lead, which the scores so far do not show."""
        course, race = self._course, self._race
        for racer, reach, colour, corner in (
            (race.player, race.player.reach, palette.YOU, "bottomleft"),
            (race.rival, race.rival.prospect, palette.RIVAL, "bottomright"),
        ):
            words = f"{'ESTIMATE' if course.found else 'CAN STILL GET'} {course.show(reach)}"
            if racer.done:
                words = f"GOT {course.show(racer.score)}" if racer.finished else "OUT OF TIME"
            draw_text(canvas, words, getattr(rect, corner), colour, anchor=corner, tiny=True)

    def _draw_clock(self, canvas: Surface, rect: Rect, beat_seconds: float | None) -> None:
        limit = self._course.limit
        left = limit - self._race.player.beat
        caption, number = ("Time", left * beat_seconds) if beat_seconds else ("Turns", left)
        colour = palette.BAD if left < _HURRY_BELOW * limit else palette.TEXT
        x = rect.centerx
        draw_text(canvas, caption, (x, rect.y + 2), palette.TEXT_DIM, anchor="midtop")
        shown = str(math.ceil(number - 1e-9))
        draw_text(canvas, shown, (x, rect.y + 13), colour, anchor="midtop", scale=2, shadow=True)

    def _draw_foot(self, canvas: Surface, note: str) -> None:
        course, player = self._course, self._race.player
        draw_strip(canvas, FOOT)
        inside = FOOT.inflate(-2 * GAP, -2)
        inside.w -= self.foot_reserved
        # Billy freezes at the beat limit too.
        warmth = min(course.warmth, course.limit)
        spent = warmth - min(player.warmth, course.limit - player.beat)
        shows_warmth = not course.is_shift and (
            course.level.theme == "lake" or warmth < course.limit
        )
        end = draw_hero_status(
            canvas,
            inside,
            course.world,
            self._arena.you.situation,
            spent if shows_warmth else None,
            player.log[-1].action if player.log else None,
            move_limit=warmth,
        )
        room = max(inside.right - end, 0)
        pos, anchor = (
            (inside.center, "center") if end == inside.x else (inside.midright, "midright")
        )
        draw_text(canvas, note, pos, palette.CREAM, anchor=anchor, max_width=room)
