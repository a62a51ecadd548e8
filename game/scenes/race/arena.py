"""The board with both racers on it, acting out whatever their logs gain."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from game.play.race.controllers import Paced
from game.play.race.race import Race
from game.play.race.racer import Racer
from game.ui import palette
from game.ui.actor import Actor
from game.ui.board import BoardView
from game.ui.font import draw_text, text_width
from game.ui.layout import STAGE
from game.ui.palette import Colour
from game.ui.panels import draw_chevron, fill_rounded
from game.ui.sound import Sound
from game.world.episode import Move
from game.world.table import OFFSETS, Event
from game.world.tiles import Kind

BOARD = Rect(0, 38, STAGE.w, 288)
_RIVAL_ALPHA = 170
_LONGEST_STRIDE_BEATS = 2
_JOLT_SECONDS, _JOLT_PIXELS = 0.25, 3
_HURTS = Event.GHOST | Event.PATROL | Event.PIT | Event.CLIFF | Event.MESS_BAD
_TAG_HEIGHT = 9


class Arena:
    """It shows the player's copy of the level. With no `sound` it is silent."""

    def __init__(
        self, race: Race, rival_name: str, sound: Sound | None, area: Rect = BOARD
    ) -> None:
        course = race.course
        self.view = BoardView(course.level, area)
        self.you = Actor(course.table, course.start, sound, outline=palette.YOU)
        self.rival = Actor(
            course.table,
            course.start,
            outline=palette.RIVAL,
            tint=palette.RIVAL,
            alpha=_RIVAL_ALPHA,
        )
        self.your_tag = "YOU"
        self._rival_name = rival_name
        self._jolt = 0.0
        self.show(race)

    def show(self, race: Race) -> None:
        """Jumps to this race as it stands."""
        self.race = race
        self._shown = {}
        for actor, racer in self._cast():
            actor.place(racer.log[-1].state if racer.out else racer.state)
            actor.effects.clear()
            self._shown[actor] = len(racer.log) - racer.out
        self.view.camera.centre_on(self.you.position)

    def update(self, dt: float, beat_seconds: float) -> None:
        for actor, racer in self._cast():
            if self._shown[actor] < len(racer.log):
                self._shown[actor] = len(racer.log)
                actor.play(racer.move(-1), beat_seconds * _beats_of_stride(racer))
                actor.on_arrival = partial(self._arrived, actor, racer, len(racer.log) - 1)
            actor.update(dt)
            if racer.done and not racer.finished and not actor.busy and actor.pose != "frozen":
                actor.freeze()
        self._jolt = max(0.0, self._jolt - dt)
        self.view.camera.follow(self.you.position, dt)

    def draw(
        self, canvas: Surface, overlay: Callable[[], None] = lambda: None, *, shake: bool = False
    ) -> None:
        """`overlay` draws over the items and under the racers."""
        view = self.view
        view.draw_terrain(canvas)
        self.you.draw_world(canvas, view)
        overlay()
        self.rival.draw(canvas, view)
        self.you.draw(canvas, view)
        with view.clipped(canvas):
            if math.dist(self.you.position, self.rival.position) > 1.2:
                self._draw_tag(canvas, self.rival, self._rival_name, palette.RIVAL)
            self._draw_tag(canvas, self.you, self.your_tag, palette.YOU)
        markers = [(self.you.position, palette.YOU), (self.rival.position, palette.RIVAL)]
        view.draw_minimap(canvas, markers, self.you.situation.taken)
        if shake and self._jolt:
            self._draw_jolt(canvas)

    def _cast(self) -> tuple[tuple[Actor, Racer], ...]:
        return (self.you, self.race.player), (self.rival, self.race.rival)

    def _arrived(self, actor: Actor, racer: Racer, index: int, move: Move) -> None:
        if racer.restarted(index) or move.events & Event.CLIFF:
            actor.effects.burst("puff", actor.position)
        if racer.log[index].froze and racer.course.level.theme == "lake":
            actor.effects.burst("elf_frozen", move.landing, 1.2)
        if actor is not self.you:
            return
        if racer.log[index].froze and actor.sound:
            actor.sound.play("freeze")
        if move.events & _HURTS or racer.restarted(index):
            self._jolt = _JOLT_SECONDS
        if remark := _remark(racer, index, move):
            x, y = move.landing
            # Clear of the points, which rise from the same cell.
            actor.effects.say(
                remark[0], (x, y + (0.9 if y == 0 else -0.55 if move.reward else -0.1)), remark[1]
            )

    def _draw_tag(self, canvas: Surface, actor: Actor, words: str, colour: Colour) -> None:
        """Under the feet, which leaves the air above for points."""
        camera = self.view.camera
        cell = camera.rect_of(actor.position)
        if not cell.colliderect(camera.area):
            return
        tag = Rect(0, 0, text_width(words, tiny=True) + 6, _TAG_HEIGHT)
        tag.midtop = (cell.centerx, cell.bottom + 2)
        above = tag.bottom > camera.area.bottom
        if above:
            tag.bottom = cell.top - 3
        tag.clamp_ip(camera.area)
        tip = (cell.centerx, tag.bottom if above else tag.top - 1)
        fill_rounded(canvas, tag.inflate(2, 2), palette.INK)
        draw_chevron(canvas, tip, (0, 1 if above else -1), colour)
        fill_rounded(canvas, tag, colour)
        draw_text(canvas, words, tag.center, palette.INK, anchor="center", tiny=True)

    def _draw_jolt(self, canvas: Surface) -> None:
        area, share = self.view.camera.area, self._jolt / _JOLT_SECONDS
        swing = _JOLT_PIXELS * share
        canvas.subsurface(area).scroll(
            round(swing * math.cos(self._jolt * 90)), round(swing * math.sin(self._jolt * 70))
        )
        pygame.draw.rect(canvas, palette.BAD, area, math.ceil(3 * share))


def _beats_of_stride(racer: Racer) -> int:
    """A slow rival strolls into its next move, rather than darting and stopping."""
    if isinstance(racer.controller, Paced) and not racer.done:
        beats = racer.controller.beat_of(len(racer.log)) - racer.log[-1].beat
        return max(1, min(beats, _LONGEST_STRIDE_BEATS))
    return 1


def _remark(racer: Racer, index: int, move: Move) -> tuple[str, Colour] | None:
    """A word for whatever might otherwise look like a fault in the game."""
    level, events = racer.course.level, move.events
    if racer.log[index].froze:
        return ("Frozen!" if level.theme == "lake" else "Out of moves!"), palette.FROST
    if racer.restarted(index):
        lost = racer.course.table.situation_of(move.state).taken
        fall = "Splash!" if level.theme == "lake" else "Down you go!"
        return ("Treats lost!" if lost else fall if events & Event.PIT else "Trapped!"), palette.BAD
    dog = level.theme == "yard"
    remarks: dict[Event, tuple[str, Colour]] = {
        Event.MESS_OK: ("Good dog!" if dog else "Well done!", palette.GOOD),
        Event.MESS_BAD: ("Bad dog!" if dog else "What a mess!", palette.BAD),
        Event.GHOST | Event.PATROL: ("Boo!", palette.WHITE),
        Event.KEY: ("Key!", palette.GOLD),
        Event.SLIPPED: ("Slip!", palette.FROST),
        Event.BLOWN: ("Whoosh!", palette.FROST),
    }
    found = next((remark for event, remark in remarks.items() if events & event), None)
    return found or (_why_shut(racer, move) if events & Event.BUMPED else None)


def _why_shut(racer: Racer, move: Move) -> tuple[str, Colour] | None:
    level = racer.course.level
    (x, y), (dx, dy) = move.origin, OFFSETS[move.heading]
    kind = level.tile_at((x + dx, y + dy)).tile if level.contains((x + dx, y + dy)) else None
    if kind == Kind.EXIT:
        short_by = level.treats_needed - len(racer.course.table.situation_of(move.state).taken)
        return f"Need {short_by} more", palette.GOLD
    return ("Need the key", palette.GOLD) if kind == Kind.DOOR else None
