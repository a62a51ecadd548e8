"""The board with both racers on it, acting out whatever their logs gain."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from game.play.race.controllers import Paced
from game.play.race.race import Race
from game.play.race.racer import Racer
from game.scenes.race.tags import draw_tag
from game.ui import palette
from game.ui.actor import Actor
from game.ui.board import BoardView
from game.ui.hero_status import ticks_to_mess
from game.ui.layout import STAGE
from game.ui.palette import Colour
from game.ui.sound import Sound
from game.world.episode import Move
from game.world.table import OFFSETS, Event
from game.world.tiles import Kind

BOARD = Rect(0, 38, STAGE.w, 288)
RIVAL_ALPHA = 200
_LONGEST_STRIDE_BEATS = 2
_JOLT_SECONDS, _JOLT_PIXELS = 0.25, 3
_HURTS = Event.GHOST | Event.PATROL | Event.PIT | Event.CLIFF | Event.MESS_BAD
_CROWDED = 1.2
_URGENT, _COLD = 3, 9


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
            alpha=RIVAL_ALPHA,
        )
        self.your_tag = "YOU"
        """With none, nobody is tagged."""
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
        for actor in (self.rival, self.you):
            actor.draw_hero(canvas, view)
        if self._apart:
            self.rival.effects.draw(canvas, view)
        self.you.effects.draw(canvas, view)
        if self.your_tag:
            self._draw_tags(canvas)
        markers = [(self.you.position, palette.YOU), (self.rival.position, palette.RIVAL)]
        view.draw_minimap(canvas, markers, self.you.situation.taken)
        if shake and self._jolt:
            self._draw_jolt(canvas)

    @property
    def _apart(self) -> bool:
        """Whether the rival's tag and points would stay clear of the player's."""
        return math.dist(self.you.position, self.rival.position) > _CROWDED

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
            actor.effects.say(remark[0], move.landing, remark[1])

    def _draw_tags(self, canvas: Surface) -> None:
        """The player's eyes are on the hero, so whatever is urgent is said there too."""
        view, you, player = self.view, self.you, self.race.player
        if self._apart:
            draw_tag(canvas, view, self.rival.position, self._rival_name, palette.RIVAL, tiny=True)
        draw_tag(canvas, view, you.position, self.your_tag, palette.YOU, tiny=True)
        if player.done:
            return
        if view.level.mess_every:
            ticks = ticks_to_mess(you.table, you.situation)
            words, colour = (
                (f"{ticks}!", palette.BAD) if ticks <= _URGENT else (str(ticks), palette.WHITE)
            )
            draw_tag(canvas, view, you.position, words, colour, (-1, 0))
        elif player.warmth <= _COLD and not player.course.is_shift:
            draw_tag(canvas, view, you.position, f"{player.warmth} left", palette.FROST, (-1, 0))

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
