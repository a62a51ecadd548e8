"""The board with both racers on it, acting out whatever their logs gain."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from game.play.race.controllers import Paced
from game.play.race.race import Race
from game.play.race.racer import Racer
from game.scenes.race.remarks import remark_on, warning
from game.scenes.race.tags import draw_tag
from game.ui import palette
from game.ui.art.sprites import Style
from game.ui.audio.sound import Sound
from game.ui.board.actor import Actor
from game.ui.board.view import BoardView
from game.ui.layout import STAGE
from game.world.episode import Move
from game.world.tiles import MoveEvent

BOARD = Rect(0, 38, STAGE.w, 288)
RIVAL_STYLE = Style(outline=palette.RIVAL, tint=palette.RIVAL, alpha=200)
_LONGEST_MOVE_BEATS = 2
_JOLT_SECONDS, _JOLT_PIXELS = 0.25, 3
_HURTS = MoveEvent.GHOST | MoveEvent.PATROL | MoveEvent.PIT | MoveEvent.CLIFF | MoveEvent.MESS_BAD
_CROWDED = 1.2


class Arena:
    """It shows the player's copy of the level. With no `sound` it is silent."""

    def __init__(
        self, race: Race, rival_name: str, sound: Sound | None, area: Rect = BOARD
    ) -> None:
        course = race.course
        self.view = BoardView(course.level, area)
        self.you = Actor(course.world, course.start, sound, outline=palette.YOU)
        self.rival = Actor(course.world, course.start, **RIVAL_STYLE)
        self.your_tag = "YOU"
        """With none, nobody is tagged."""
        self._rival_name = rival_name
        self._jolt = 0.0
        self.show(race)

    def show(self, race: Race) -> None:
        """Jumps to this race as it stands."""
        self.race = race
        self._shown = {}
        for actor, racer in self._racers():
            actor.place(racer.log[-1].state if racer.out else racer.state)
            actor.effects.clear()
            self._shown[actor] = len(racer.log) - racer.out
        self.view.camera.centre_on(self.you.position)

    def update(self, dt: float, beat_seconds: float) -> None:
        for actor, racer in self._racers():
            arrived = partial(self._arrived, actor, racer)
            if self._shown[actor] < len(racer.log):
                actor.play(racer.move(-1), beat_seconds * _beats_of_move(racer), arrived)
                self._shown[actor] = len(racer.log)
            actor.update(dt, arrived)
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

    def _racers(self) -> tuple[tuple[Actor, Racer], ...]:
        return (self.you, self.race.player), (self.rival, self.race.rival)

    def _arrived(self, actor: Actor, racer: Racer, move: Move) -> None:
        index = self._shown[actor] - 1
        if racer.restarted(index) or move.events & MoveEvent.CLIFF:
            actor.effects.burst("puff", actor.position)
        if racer.log[index].froze and racer.course.level.theme == "lake":
            actor.effects.burst("elf_frozen", move.landing, 1.2)
        if actor is not self.you:
            return
        if racer.log[index].froze and actor.sound:
            actor.sound.play("freeze")
        if move.events & _HURTS or racer.restarted(index):
            self._jolt = _JOLT_SECONDS
        if remark := remark_on(racer, index, move):
            actor.effects.say(remark[0], move.landing, remark[1])

    def _draw_tags(self, canvas: Surface) -> None:
        """The player's eyes are on the hero, so whatever is urgent is said there too."""
        view, you = self.view, self.you
        if self._apart:
            draw_tag(canvas, view, self.rival.position, self._rival_name, palette.RIVAL, tiny=True)
        yours = draw_tag(canvas, view, you.position, self.your_tag, palette.YOU, tiny=True)
        if urgent := warning(self.race.player, you.situation):
            draw_tag(canvas, view, you.position, *urgent, (-1, 0), avoid=[yours])

    def _draw_jolt(self, canvas: Surface) -> None:
        area, share = self.view.camera.area, self._jolt / _JOLT_SECONDS
        swing = _JOLT_PIXELS * share
        canvas.subsurface(area).scroll(
            round(swing * math.cos(self._jolt * 90)), round(swing * math.sin(self._jolt * 70))
        )
        pygame.draw.rect(canvas, palette.BAD, area, math.ceil(3 * share))


def _beats_of_move(racer: Racer) -> int:
    """A slow rival strolls into its next move, rather than darting and stopping."""
    if isinstance(racer.controller, Paced) and not racer.done:
        beats = racer.controller.beat_of(len(racer.log)) - racer.log[-1].beat
        return max(1, min(beats, _LONGEST_MOVE_BEATS))
    return 1
